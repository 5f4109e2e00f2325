/// The web UI: a server of static pages, and of the JSON that they draw. The pages are among the resources.
package dev.vonk.app.ui;
