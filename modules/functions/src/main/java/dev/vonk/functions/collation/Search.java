package dev.vonk.functions.collation;

import dev.vonk.data.type.Collation;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Expression;

/// How one string is found in another under a collation. Positions count bytes. A match may have another length than
/// what was looked for, and is empty only if that is.
public interface Search {
    /// For the collation that a call's strings have agreed on.
    static Search of(Site site) {
        for (Expression argument : site.call().arguments()) {
            if (argument.type() instanceof StringType(Collation collation) && !collation.isBinary()) {
                if (collation.usesIcu()) {
                    return new Icu(collation);
                }
                return collation.ignoresCase()
                        ? new LowercaseSearch(collation.ignoresTrailingSpaces())
                        : new Bytewise(true);
            }
        }
        return new Bytewise(false);
    }

    /// Where the first match from `from` on starts, or -1.
    int find(Text text, int from, Text part);

    /// Where a match that starts at `start` ends, or -1.
    int endOfMatch(Text text, int start, Text part);

    /// Where a match that ends at `end` starts, or -1.
    default int startOfMatch(Text text, int end, Text part) {
        int start = end;
        while (start >= 0 && endOfMatch(text, start, part) != end) {
            start = text.previous(start);
        }
        return start;
    }

    boolean ignoresTrailingSpaces();

    /// Narrows `text` to what the collation looks at.
    default Text significant(Text text) {
        return ignoresTrailingSpaces() ? text.stripTrailingSpaces() : text;
    }

    default boolean equal(Text left, Text right) {
        return endOfMatch(significant(left), 0, significant(right)) == left.length();
    }

    /// Where a match from `start` of the character at the byte `position` of `characters` ends, or -1.
    default int endOfCharacter(Text text, int start, Text characters, int position) {
        int first = characters.start();
        int length = characters.length();
        int end = endOfMatch(text, start, characters.narrow(position, characters.next(position)));
        var _ = characters.moveTo(first, length);
        return end;
    }

    /// Which of `characters` is the first to have the longest match from `start`, or -1.
    default int placeOfCharacter(Text text, int start, Text characters) {
        int best = -1;
        for (int at = 0, place = 0, longest = start; at < characters.length(); at = characters.next(at), place++) {
            int end = endOfCharacter(text, start, characters, at);
            if (end > longest) {
                best = place;
                longest = end;
            }
        }
        return best;
    }

    record Bytewise(boolean ignoresTrailingSpaces) implements Search {
        @Override
        public int find(Text text, int from, Text part) {
            return text.indexOf(part, from);
        }

        @Override
        public int endOfMatch(Text text, int start, Text part) {
            return text.hasAt(start, part) ? start + part.length() : -1;
        }

        @Override
        public int startOfMatch(Text text, int end, Text part) {
            return text.hasAt(end - part.length(), part) ? end - part.length() : -1;
        }
    }
}
