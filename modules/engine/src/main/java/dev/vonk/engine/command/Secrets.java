package dev.vonk.engine.command;

import dev.vonk.data.Credentials;
import dev.vonk.syntax.CatalogCommand;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// Keeps credentials among options and properties out of what SHOW and DESCRIBE print.
final class Secrets {
    private Secrets() {}

    /// As [#hide], without the reserved property, which has a clause and a label of its own.
    static Map<String, String> hideInProperties(Map<String, String> properties) {
        Map<String, String> shown = hide(properties);
        shown.remove(CatalogCommand.COLLATION);
        return shown;
    }

    /// A sorted copy.
    static Map<String, String> hide(Map<String, String> properties) {
        Map<String, String> shown = new TreeMap<>(properties);
        shown.replaceAll(
                (key, value) -> (key + " " + value).toLowerCase(Locale.ROOT).contains("url")
                        ? Credentials.HIDDEN
                        : Credentials.shown(key, value));
        return shown;
    }
}
