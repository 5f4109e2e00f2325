/// The scheduler's back end on Apache Spark Core. Spark places and retries tasks and moves their blocks, and to it
/// both are bytes. Only the package `spark` imports it, behind the interfaces of `carrier`.
package dev.vonk.cluster;
