package dev.vonk.data.type;

import static java.util.stream.Collectors.joining;

import java.util.List;

/// Writes names and texts as SQL reads them.
public final class Names {
    private Names() {}

    public static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String quote(List<String> parts) {
        return parts.stream().map(Names::quote).collect(joining("."));
    }

    /// Any text, as a string literal.
    public static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    public static String quoteIfNeeded(String name) {
        return name.matches("[A-Za-z_]\\w*") ? name : quote(name);
    }
}
