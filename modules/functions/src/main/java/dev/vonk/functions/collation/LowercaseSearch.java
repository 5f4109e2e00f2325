package dev.vonk.functions.collation;

import dev.vonk.functions.row.Text;

/// UTF8_LCASE, under which each character counts as its small letter, whatever stands around it.
record LowercaseSearch(boolean ignoresTrailingSpaces) implements Search {
    /// The one letter that becomes two: `i` and [#COMBINING_DOT].
    static final int DOTTED_CAPITAL_I = 0x130;

    static final int COMBINING_DOT = 0x307;

    static int fold(int character) {
        return character == 'ς' ? 'σ' : Character.toLowerCase(character);
    }

    @Override
    public int find(Text text, int from, Text part) {
        for (int at = from; at < text.length(); at = text.next(at)) {
            if (endOfMatch(text, at, part) >= 0) {
                return at;
            }
        }
        return part.length() == 0 ? from : -1;
    }

    @Override
    public int endOfMatch(Text text, int start, Text part) {
        int at = start;
        int partAt = 0;
        // Whether the dot of the last character on that side is still to be matched.
        boolean dot = false;
        boolean partDot = false;
        while (partDot || partAt < part.length()) {
            if (!dot && at == text.length()) {
                return -1;
            }
            int found = dot ? COMBINING_DOT : text.codePoint(at);
            int wanted = partDot ? COMBINING_DOT : part.codePoint(partAt);
            if (fold(found) != fold(wanted)) {
                return -1;
            }
            at = dot ? at : text.next(at);
            partAt = partDot ? partAt : part.next(partAt);
            dot = found == DOTTED_CAPITAL_I;
            partDot = wanted == DOTTED_CAPITAL_I;
        }
        return dot ? -1 : at;
    }
}
