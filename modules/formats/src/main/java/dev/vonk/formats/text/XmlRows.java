package dev.vonk.formats.text;

import dev.vonk.functions.document.Formats;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Words;

/// Finds the outermost elements of one name, at any depth of a document. Comments, CDATA and the values of attributes
/// may hold what looks like a tag.
final class XmlRows extends Framing {
    private static final Text COMMENT = Formats.textOf("<!--");
    private static final Text COMMENT_END = Formats.textOf("-->");
    private static final Text CDATA = Formats.textOf("<![CDATA[");
    private static final Text CDATA_END = Formats.textOf("]]>");
    private static final Text INSTRUCTION = Formats.textOf("<?");
    private static final Text INSTRUCTION_END = Formats.textOf("?>");
    private static final long OPENERS = Words.repeated('<');

    private final Text name;
    private final boolean dropsNamespaces;

    XmlRows(String name, boolean dropsNamespaces) {
        this.name = Formats.textOf(name);
        this.dropsNamespaces = dropsNamespaces;
    }

    @Override
    boolean find(byte[] data, int from, int to, boolean last) {
        Text text = new Text(data).moveTo(0, to);
        int depth = 0;
        int first = from;
        for (int at = from, after; ; at = after) {
            at = Words.find(data, at, to, OPENERS, OPENERS);
            first = depth == 0 ? at : first;
            after = at == to ? -1 : afterMarkup(text, at);
            if (after < 0) {
                // What is cut short at the end of the file is a malformed record.
                return rest(first, to, last && first < to);
            }
            boolean closes = data[at + 1] == '/';
            if (isRowTag(text, at + (closes ? 2 : 1), after) && (depth > 0 || !closes)) {
                depth += closes ? -1 : data[after - 2] == '/' ? 0 : 1;
                if (depth == 0) {
                    return found(first, after, after);
                }
            }
        }
    }

    /// Where the markup that starts at `at` ends, or -1.
    private static int afterMarkup(Text text, int at) {
        Text end = text.hasAt(at, COMMENT)
                ? COMMENT_END
                : text.hasAt(at, CDATA) ? CDATA_END : text.hasAt(at, INSTRUCTION) ? INSTRUCTION_END : null;
        if (end != null) {
            int found = text.indexOf(end, at + 2);
            return found < 0 ? -1 : found + end.length();
        }
        byte quote = 0;
        for (int i = at + 1; i < text.length(); i++) {
            byte character = text.at(i);
            if (character == '<') {
                // No tag holds one, so a stray quote spoils only its own record.
                return i;
            } else if (quote == 0 && character == '>') {
                return i + 1;
            } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
                quote = quote == 0 ? character : 0;
            }
        }
        return -1;
    }

    private boolean isRowTag(Text text, int from, int to) {
        int local = from;
        int end = from;
        for (; end < to && (text.at(end) & 0xFF) > ' ' && text.at(end) != '>' && text.at(end) != '/'; end++) {
            local = dropsNamespaces && text.at(end) == ':' ? end + 1 : local;
        }
        return (end - from == name.length() && text.hasAt(from, name))
                || (end - local == name.length() && text.hasAt(local, name));
    }
}
