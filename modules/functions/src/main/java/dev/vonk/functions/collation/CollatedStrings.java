package dev.vonk.functions.collation;

import dev.vonk.data.type.ArrayType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Pieces;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Expression;

/// The forms that `initcap`, `split` and the `trim` family take under a collation. Only binders call them.
final class CollatedStrings {
    private CollatedStrings() {}

    @Scalar(names = "collated_initcap", types = "string -> $1", internal = true)
    static void capitalize(TextWriter out, Text text) {
        out.append(Icu.titleCase(text.toString()));
    }

    @Scalar(names = "collated_split", types = "string, string, int = -1", internal = true)
    static Expression bindSplit(Binding call) {
        return call.declared(new ArrayType(call.type(0), false));
    }

    /// As `split`, with a plain delimiter in the place of the pattern.
    @Scalar(names = "collated_split", types = "string, string, const int -> array", internal = true)
    static Kernel split(Site site) {
        Search search = Search.of(site);
        long limit = (Long) site.constant(2);
        return (arguments, count, scratch) -> {
            Texts texts = new Texts(arguments.get(0));
            Texts delimiters = new Texts(arguments.get(1));
            Pieces out = new Pieces(arguments.get(0), scratch);
            for (int row = 0; row < count; row++) {
                Text text = texts.at(row);
                Text delimiter = search.significant(delimiters.at(row));
                int from = 0;
                for (int parts = 1, found;
                        parts != limit && delimiter.length() > 0 && (found = search.find(text, from, delimiter)) >= 0;
                        parts++) {
                    out.add(text, from, found);
                    from = search.endOfMatch(text, found, delimiter);
                }
                out.add(text, from, text.length());
                out.endRow(row);
            }
            return out.build();
        };
    }

    /// Under RTRIM, trailing spaces are looked past, and stay unless they are among the characters.
    @Scalar(names = "collated_trim", types = "string, string, boolean, boolean -> $1", internal = true)
    static void trim(TextWriter out, Search search, Text text, Text characters, boolean left, boolean right) {
        int from = 0;
        for (int place;
                left && from < text.length() && (place = search.placeOfCharacter(text, from, characters)) >= 0; ) {
            from = search.endOfCharacter(text, from, characters, characters.skip(0, place));
        }
        int end = text.narrow(from, text.length()).length();
        boolean trimsSpaces = characters.indexOf(new Text(new byte[] {' '}), 0) >= 0;
        int spaces = trimsSpaces ? 0 : end - search.significant(text).length();
        while (right && text.length() > 0) {
            int last = text.previous(text.length());
            int start = last > 0 && isOneOf(search, text, text.previous(last), characters) ? text.previous(last) : last;
            if (!isOneOf(search, text, start, characters)) {
                break;
            }
            var _ = text.narrow(0, start);
        }
        out.append(text).append(" ".repeat(spaces));
    }

    /// Whether all of the text from `start` on counts as one of the characters.
    private static boolean isOneOf(Search search, Text text, int start, Text characters) {
        int place = search.placeOfCharacter(text, start, characters);
        return place >= 0 && search.endOfCharacter(text, start, characters, characters.skip(0, place)) == text.length();
    }
}
