package dev.vonk.syntax;

import dev.vonk.data.error.VonkException;
import java.util.ArrayList;
import java.util.List;

/// Reads the argument of `col`. It is not SQL: any character may stand in a name, and only dots and backticks mean
/// something.
public final class DottedName {
    private DottedName() {}

    public static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        for (int start = 0; ; ) {
            int end;
            if (text.startsWith("`", start)) {
                end = afterClosingBacktick(text, start);
                parts.add(text.substring(start + 1, end - 1).replace("``", "`"));
            } else {
                end = text.indexOf('.', start) < 0 ? text.length() : text.indexOf('.', start);
                parts.add(text.substring(start, end));
                if (parts.getLast().contains("`") || (start == end && !text.isEmpty())) {
                    throw malformed(text);
                }
            }
            if (end == text.length()) {
                return parts;
            }
            if (text.charAt(end) != '.') {
                throw malformed(text);
            }
            start = end + 1;
        }
    }

    private static int afterClosingBacktick(String text, int opening) {
        int at = text.indexOf('`', opening + 1);
        while (at >= 0 && text.startsWith("``", at)) {
            at = text.indexOf('`', at + 2);
        }
        if (at < 0) {
            throw malformed(text);
        }
        return at + 1;
    }

    private static VonkException malformed(String text) {
        return VonkException.analysis(
                "INVALID_ATTRIBUTE_NAME_SYNTAX",
                "The column name " + text
                        + " has a stray dot or backtick. Put a name that holds one between backticks.");
    }
}
