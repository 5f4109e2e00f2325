package dev.vonk.functions.csv;

import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.Text;

/// The characters that give CSV its structure.
///
/// @param quote 0 if values are never quoted
/// @param escape stands before a quote inside a quoted value
/// @param escapeOfEscape stands before `escape` there
public record Dialect(Text separator, byte quote, byte escape, byte escapeOfEscape) {
    public static Dialect of(Options options) {
        String name = options.get("sep") != null ? "sep" : "delimiter";
        String separator;
        try {
            separator = options.get(name, ",").replace("\\u0000", "\\0").translateEscapes();
        } catch (IllegalArgumentException _) {
            throw options.invalid(name, "characters, or escapes such as \\t");
        }
        if (separator.isEmpty()) {
            throw options.invalid(name, "at least one character");
        }
        byte escape = options.character("escape", '\\');
        return new Dialect(
                Formats.textOf(separator),
                options.character("quote", '"'),
                escape,
                options.character("charToEscapeQuoteEscaping", (char) escape));
    }

    static boolean isBlank(byte character) {
        return character >= 0 && character <= ' ';
    }
}
