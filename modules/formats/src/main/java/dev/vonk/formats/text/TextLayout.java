package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.file.DataFile;
import dev.vonk.functions.csv.CsvTokenizer;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.Text;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// How records lie in a file, by the options of a read.
///
/// @param multiLine whether a record may hold line separators
/// @param comment the character that starts a comment line, or 0
record TextLayout(
        TextSyntax syntax,
        Options options,
        Charset charset,
        @Nullable String separator,
        boolean multiLine,
        byte comment) {
    /// In these, a byte below 128 is always that ASCII character, so records can be found before they are decoded.
    private static final List<String> ASCII_BASED = List.of("UTF-8", "US-ASCII", "ISO-8859-1", "windows-1252");

    static TextLayout of(TextSyntax syntax, Options options) {
        boolean multiLine = switch (syntax) {
            case CSV, JSON -> options.flag("multiLine", false);
            case XML -> true;
            case TEXT -> options.flag("wholetext", false);
        };
        TextLayout layout = new TextLayout(
                syntax,
                options,
                syntax == TextSyntax.TEXT ? StandardCharsets.UTF_8 : TextSyntax.charset(options),
                options.lineSeparator(),
                multiLine,
                syntax == TextSyntax.CSV ? options.character("comment", '\0') : 0);
        // A bad option is refused before any file is read.
        var _ = layout.framing();
        return layout;
    }

    Framing framing() {
        if (!multiLine) {
            return separator == null ? new Framing.Lines() : new Framing.Separated(Formats.textOf(separator));
        }
        return switch (syntax) {
            case JSON, TEXT -> new Framing.WholeFile();
            case XML -> new XmlRows(TextSyntax.rowTag(options), options.flag("ignoreNamespace", false));
            case CSV -> {
                String lineEnd = Objects.requireNonNullElse(separator, "");
                if (!lineEnd.matches("\\p{ASCII}?|\r\n")) {
                    throw VonkException.unsupported("multiLine with a lineSep other than CRLF or one ASCII character");
                }
                yield new Framing.QuotedLines(new CsvTokenizer(options), comment, lineEnd);
            }
        };
    }

    /// Whether the whole file must be made UTF-8 before its records can be found.
    boolean transcodes() {
        return !charset.equals(StandardCharsets.UTF_8)
                && (multiLine
                        || !ASCII_BASED.contains(charset.name())
                        || (separator != null && !Formats.textOf(separator).isAscii()));
    }

    /// Whether a reader can start in the middle. It cannot where separators may overlap, as `||` does in `|||`.
    boolean canSplit(DataFile file) {
        return !multiLine
                && !transcodes()
                && (separator == null || separator.indexOf(separator.charAt(0), 1) < 0)
                && Compression.ofFile(file.path()) == Compression.NONE;
    }

    int separatorBytes() {
        return separator == null ? 1 : Formats.textOf(separator).length();
    }

    /// Whether the text is a blank line or a comment of CSV.
    boolean isPassedOver(Text record) {
        if (syntax != TextSyntax.CSV) {
            return false;
        }
        int at = 0;
        while (!multiLine && at < record.length() && (record.at(at) & 0xFF) <= ' ') {
            at++;
        }
        return at == record.length() || (comment != 0 && record.at(0) == comment);
    }
}
