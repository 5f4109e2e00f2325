package dev.vonk.functions.regex;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Pieces;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The functions that take a regular expression. A bad one is an error only once a row reaches it.
final class RegexFunctions {
    private static final DataType STRINGS = new ArrayType(StringType.STRING, false);

    private RegexFunctions() {}

    /// The pattern and the replacement of a call, which are read again only when they change.
    static final class Patterns {
        private final LastRead<Regex> regexes;
        private final boolean constantReplacement;
        private @Nullable Replacement replacement;
        private Text written = new Text(new byte[0]);

        Patterns(Site site) {
            regexes = Regex.reader(site);
            constantReplacement =
                    site.call().arguments().size() > 2 && site.call().argument(2) instanceof Literal;
        }

        Regex search(Text text, Text pattern) {
            return regexes.of(pattern).in(text, 0);
        }

        @SuppressWarnings("ReferenceEquality") // A new pattern is a new object.
        Replacement replacement(Text text, Regex regex) {
            if (replacement == null || replacement.regex() != regex || !(constantReplacement || written.sameAs(text))) {
                replacement = Replacement.parse(text.toString(), regex);
                written = new Text(text.toArray());
            }
            return replacement;
        }
    }

    /// A call can be moved and run over dictionaries if its pattern is known to be valid and to have `groups`.
    private static Call bind(Binding call, DataType type, long groups) {
        List<Expression> arguments = new ArrayList<>(call.arguments());
        arguments.set(1, Constants.tryFold(call.argument(1)));
        boolean valid = arguments.get(1) instanceof Literal(var _, Bytes text)
                && groups >= 0
                && Regex.groupsOf(text.toString()) >= groups;
        return call.with(arguments).declared(type, valid ? Fails.NEVER : Fails.IN_ANY_MODE);
    }

    @Scalar(
            names = {"rlike", "regexp", "regexp_like"},
            types = "string, string",
            about = "Whether some part of the string matches a Java regular expression.",
            example = "'Vonk' RLIKE 'o.k$' => true")
    static Expression bindMatches(Binding call) {
        return bind(call, SimpleType.BOOLEAN, 0);
    }

    @Scalar(
            names = {"rlike", "regexp", "regexp_like"},
            types = "string, string -> boolean",
            fails = Fails.IN_ANY_MODE)
    static boolean matches(Patterns patterns, Text text, Text pattern) {
        return patterns.search(text, pattern).find();
    }

    @Scalar(
            names = "regexp_count",
            types = "string, string -> int",
            fails = Fails.IN_ANY_MODE,
            about = "How often a regular expression matches.",
            example = "regexp_count('banana', 'an') => 2")
    static int count(Patterns patterns, Text text, Text pattern) {
        int count = 0;
        for (Regex regex = patterns.search(text, pattern); regex.find(); ) {
            count++;
        }
        return count;
    }

    /// As in Spark, the group is taken and makes no difference.
    @Scalar(
            names = "regexp_instr",
            types = "string, string, int = 0 -> int",
            fails = Fails.IN_ANY_MODE,
            about = "The position of the first match of a regular expression, or 0.",
            example = "regexp_instr('banana', 'n.') => 3")
    static int position(Patterns patterns, Text text, Text pattern, int unusedGroup) {
        Regex regex = patterns.search(text, pattern);
        return regex.find() ? text.narrow(0, regex.start(0)).toString().length() + 1 : 0;
    }

    @Scalar(
            names = "regexp_substr",
            types = "string, string -> string",
            fails = Fails.IN_ANY_MODE,
            nulls = Nulls.STRICT_AND_MORE,
            about = "The first match of a regular expression, or NULL.",
            example = "regexp_substr('banana', 'n.') => na")
    static Text firstMatch(Row row, Patterns patterns, Text text, Text pattern) {
        if (extract(patterns, text, pattern, 0).length() == 0) {
            var _ = row.returnNull();
        }
        return text;
    }

    @Scalar(
            names = "regexp_extract",
            types = "string, string, int = 1",
            about = "A group of the first match of a regular expression, or an empty string.",
            example = "regexp_extract('ab-12', '-([0-9]+)') => 12")
    static Expression bindExtract(Binding call) {
        return bind(call, StringType.STRING, call.argument(2) instanceof Literal(var _, Long group) ? group : -1);
    }

    @Scalar(names = "regexp_extract", types = "string, string, int -> string", fails = Fails.IN_ANY_MODE)
    static Text extract(Patterns patterns, Text text, Text pattern, int group) {
        Regex regex = patterns.search(text, pattern);
        return regex.find() ? text.narrow(regex.start(checked(group, regex)), regex.end(group)) : text.narrow(0, 0);
    }

    @Scalar(
            names = "regexp_extract_all",
            types = "string, string, int = 1",
            about = "A group of each match of a regular expression.",
            example = "regexp_extract_all('a1 b2', '[a-z](.)') => [1, 2]")
    static Expression bindExtractAll(Binding call) {
        return call.declared(new ArrayType(StringType.STRING, true));
    }

    @Scalar(names = "regexp_extract_all", types = "string, string, int -> array", fails = Fails.IN_ANY_MODE)
    static Kernel extractAll(Site site) {
        return pieces(site, (out, text, regex, group) -> {
            while (regex.find()) {
                out.add(text, regex.start(checked(group, regex)), regex.end(group));
            }
        });
    }

    private static int checked(int group, Regex regex) {
        if (group < 0 || group > regex.groups()) {
            throw new VonkException(
                    Kind.RUNTIME,
                    "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
                    "The pattern '" + regex.pattern() + "' has no group " + group + ". Group 0 is the whole match.");
        }
        return group;
    }

    @Scalar(
            names = "split",
            types = "string, string, int = -1",
            about =
                    "The parts between the matches of a regular expression. A positive limit leaves the rest in the last part.",
            example = "split('a,b,c', ',', 2) => [a, b,c]")
    static Expression bindSplit(Binding call) {
        return bind(call, STRINGS, 0);
    }

    @Scalar(names = "split", types = "string, string, int -> array", fails = Fails.IN_ANY_MODE, readsMode = true)
    static Kernel split(Site site) {
        boolean dropsRest = site.mode().has(Mode.Option.SPLIT_DROPS_REST);
        return pieces(site, (out, text, regex, limit) -> {
            if (limit <= 0 && regex.splitByBytes(out)) {
                return;
            }
            // The empty pattern cuts between characters, and leaves no empty part at the end.
            boolean byCharacter = regex.pattern().pattern().isEmpty();
            boolean whole = !(byCharacter && dropsRest);
            int from = 0;
            int parts = whole ? 1 : 0;
            while ((limit <= 0 || parts < limit) && regex.find()) {
                if (regex.end(0) > 0 && !(byCharacter && (regex.end(0) == from || regex.end(0) == text.length()))) {
                    out.add(text, from, regex.start(0));
                    from = regex.end(0);
                    parts++;
                }
            }
            if (whole || (text.length() > 0 && (limit <= 0 || parts < limit))) {
                out.add(text, from, text.length());
            }
        });
    }

    private interface Cutter {
        void cut(Pieces out, Text text, Regex regex, int number);
    }

    private static Kernel pieces(Site site, Cutter cutter) {
        Patterns patterns = new Patterns(site);
        return (arguments, count, scratch) -> {
            Texts texts = new Texts(arguments.get(0));
            Texts written = new Texts(arguments.get(1));
            long[] numbers = ((LongVector) arguments.get(2).flatten(scratch)).values();
            Pieces out = new Pieces(arguments.get(0), scratch);
            for (int row = 0; row < count; row++) {
                Text text = texts.at(row);
                cutter.cut(out, text, patterns.search(text, written.at(row)), (int) numbers[row]);
                out.endRow(row);
            }
            return out.build();
        };
    }

    @Scalar(
            names = "regexp_replace",
            types = "string, string, string, const int = 1",
            about =
                    "The string with each match of a regular expression replaced, from a position on. `$1` stands for a group.",
            example = "regexp_replace('a1b22', '[0-9]+', '#') => a#b#")
    static Expression bindReplace(Binding call) {
        if (call.constant(3) instanceof Long position && position <= 0) {
            throw call.mismatch("VALUE_OUT_OF_RANGE", "the position must be above zero");
        }
        boolean plain = call.argument(2) instanceof Literal(var _, Bytes text)
                && text.toString().chars().noneMatch(each -> each == '$' || each == '\\');
        return bind(call, StringType.STRING, plain ? 0 : -1);
    }

    @Scalar(names = "regexp_replace", types = "string, string, string, int -> string", fails = Fails.IN_ANY_MODE)
    static void replace(TextWriter out, Patterns patterns, Text text, Text pattern, Text written, int position) {
        int from = text.skip(0, position - 1);
        Regex regex = patterns.regexes.of(pattern).in(text, from);
        int copied = 0;
        if ((position == 1 || from < text.length()) && regex.find()) {
            Replacement replacement = patterns.replacement(written, regex);
            if (replacement.groups().length == 0
                    && regex.replaceAllByBytes(out, replacement.runs()[0])) {
                return;
            }
            do {
                replacement.write(out.append(text, copied, regex.start(0)), text);
                copied = regex.end(0);
            } while (regex.find());
        }
        out.append(text, copied, text.length());
    }
}
