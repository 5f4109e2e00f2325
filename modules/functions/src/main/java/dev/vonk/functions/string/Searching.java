package dev.vonk.functions.string;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.collation.Search;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.loop.Screen;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;

/// The functions that look for one string in another, under the collation of their arguments.
final class Searching {
    private Searching() {}

    @Scalar(
            names = "startswith",
            types = {"string, string -> boolean", "binary, binary -> boolean"},
            about = "Whether the first value starts with the second.",
            example = "startswith('Vonk', 'Vo') => true")
    static boolean startsWith(Search search, Text text, Text prefix) {
        return search.endOfMatch(search.significant(text), 0, search.significant(prefix)) >= 0;
    }

    @Scalar(
            names = "endswith",
            types = {"string, string -> boolean", "binary, binary -> boolean"},
            about = "Whether the first value ends with the second.",
            example = "endswith('Vonk', 'nk') => true")
    static boolean endsWith(Search search, Text text, Text suffix) {
        return search.startOfMatch(search.significant(text), text.length(), search.significant(suffix)) >= 0;
    }

    /// The search of `contains`, which rules out rows early if it is for constant bytes.
    record Containment(Search search, Needle needle) implements Screen {
        static Containment of(Site site) {
            Search search = Search.of(site);
            byte[] known = search instanceof Search.Bytewise
                            && !search.ignoresTrailingSpaces()
                            && site.call().argument(1) instanceof Literal(var _, Bytes part)
                    ? part.array()
                    : new byte[0];
            return new Containment(search, new Needle(new Text(known)));
        }

        @Override
        public Selection candidates(BytesVector strings, Scratch scratch) {
            return needle.candidates(strings, scratch);
        }
    }

    @Scalar(
            names = "contains",
            types = {"string, string -> boolean", "binary, binary -> boolean"},
            about = "Whether the second value occurs in the first.",
            example = "contains('Vonk', 'on') => true")
    static boolean contains(Containment containment, Text text, Text part) {
        Search search = containment.search;
        return search.find(search.significant(text), 0, search.significant(part)) >= 0;
    }

    @Scalar(
            names = "instr",
            types = "string, string -> int",
            about = "The position of the second string in the first, or 0.",
            example = "instr('Vonk', 'n') => 3")
    static int instr(Search search, Text text, Text part) {
        return locate(search, part, text, 1);
    }

    @Scalar(
            names = {"locate", "position"},
            types = "string, string, int = 1",
            about = "The position of the first string in the second, from a position on, or 0.",
            example = "locate('a', 'banana', 3) => 4")
    static Expression bindLocate(Binding call) {
        return call.argument(2).nullable()
                ? call.call("if", call.call(Call.IS_NULL, call.argument(2)), Constants.integer(0), call.declared())
                : call.declared();
    }

    @Scalar(
            names = {"locate", "position"},
            types = "string, string, int -> int")
    static int locate(Search search, Text part, Text text, int position) {
        if (position < 1 || search.significant(part).length() == 0) {
            return position < 1 ? 0 : 1;
        }
        int found = search.find(text, text.skip(0, position - 1), part);
        return found < 0 ? 0 : text.charactersBefore(found) + 1;
    }

    @Scalar(
            names = "replace",
            types = "string, string, string = '' -> string",
            about = "The string with each occurrence of the second replaced by the third, or removed.",
            example = "replace('banana', 'an', 'o') => booa")
    static void replace(TextWriter out, Search search, Text text, Text part, Text replacement) {
        int copied = 0;
        for (int found = part.length() == 0 ? -1 : search.find(text, 0, part);
                found >= 0;
                found = search.find(text, copied, part)) {
            out.append(text, copied, found).append(replacement);
            copied = search.endOfMatch(text, found, part);
        }
        out.append(text, copied, text.length());
    }

    @Scalar(
            names = "substring_index",
            types = "string, string, int -> string",
            about = "What stands before the n-th delimiter, or after the n-th from the end if n is negative.",
            example = "substring_index('a.b.c', '.', 2) => a.b")
    static Text beforeDelimiter(Search search, Text text, Text delimiter, int count) {
        if (search.significant(delimiter).length() == 0 || count == 0) {
            return text.narrow(0, 0);
        }
        // Delimiters may overlap here.
        int seen = 0;
        if (count > 0) {
            for (int at = search.find(text, 0, delimiter); at >= 0; at = search.find(text, text.next(at), delimiter)) {
                if (++seen == count) {
                    return text.narrow(0, at);
                }
            }
            return text;
        }
        for (int end = text.length(); end > 0; end = text.previous(end)) {
            if (search.startOfMatch(text, end, delimiter) >= 0 && --seen == count) {
                return text.narrow(end, text.length());
            }
        }
        return text;
    }

    @Scalar(
            names = "split_part",
            types = "string, string, int",
            about = "The n-th part between delimiters, counted from the end if n is negative, or an empty string.",
            example = "split_part('a.b.c', '.', -1) => c")
    static Expression bindPart(Binding call) {
        boolean valid = call.argument(2) instanceof Literal(var _, Long number) && number != 0;
        return call.declared(StringType.STRING, valid ? Fails.NEVER : Fails.IN_ANY_MODE);
    }

    @Scalar(names = "split_part", types = "string, string, int -> string", fails = Fails.IN_ANY_MODE)
    static Text part(Search search, Text text, Text delimiter, int number) {
        if (number == 0) {
            throw new VonkException(
                    Kind.RUNTIME, "INVALID_INDEX_OF_ZERO", "The parts of `split_part` count from 1, or from -1.");
        } else if (search.significant(delimiter).length() == 0) {
            return Math.abs(number) == 1 ? text : text.narrow(0, 0);
        }
        int skipped = number > 0 ? number - 1 : number + 1;
        for (int at = number > 0 ? -1 : afterNext(search, text, 0, delimiter);
                at >= 0;
                at = afterNext(search, text, at, delimiter)) {
            skipped++;
        }
        int from = skipped < 0 ? -1 : 0;
        for (int i = 0; i < skipped && from >= 0; i++) {
            from = afterNext(search, text, from, delimiter);
        }
        if (from < 0) {
            return text.narrow(0, 0);
        }
        int to = search.find(text, from, delimiter);
        return text.narrow(from, to < 0 ? text.length() : to);
    }

    private static int afterNext(Search search, Text text, int from, Text delimiter) {
        int found = search.find(text, from, delimiter);
        return found < 0 ? -1 : search.endOfMatch(text, found, delimiter);
    }

    @Scalar(
            names = "find_in_set",
            types = "string, string -> int",
            about = "The place of a string in a list with commas, or 0.",
            example = "find_in_set('b', 'a,b,c') => 2")
    static int findInSet(Search search, Text wanted, Text list) {
        int end = list.start() + list.length();
        for (int place = 1, from = list.start(); from <= end; place++) {
            int to = from;
            while (to < end && list.data()[to] != ',') {
                to++;
            }
            if (search.equal(list.moveTo(from, to - from), wanted)) {
                return place;
            }
            from = to + 1;
        }
        return 0;
    }
}
