package dev.vonk.functions.collation;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Pieces;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The functions of collations themselves, and the forms that other functions take under one.
public final class Collations {
    static final String COLLATE = "collate";

    private Collations() {}

    /// Whether a string anywhere in the type compares otherwise than by its bytes.
    public static boolean isCollated(DataType type) {
        for (Field member : Types.members(type)) {
            if (isCollated(member.type())) {
                return true;
            }
        }
        return type instanceof StringType string && !string.collation().isBinary();
    }

    /// The type with `replacement` for each string in it.
    static DataType withStrings(DataType type, DataType replacement) {
        return type instanceof StringType
                ? replacement
                : withMembers(
                        type,
                        Types.members(type).stream()
                                .map(member -> withStrings(member.type(), replacement))
                                .toList());
    }

    /// The type with other types for its [Types#members].
    static DataType withMembers(DataType type, List<DataType> members) {
        return switch (type) {
            case ArrayType array -> new ArrayType(members.getFirst(), array.containsNull());
            case MapType map -> new MapType(members.getFirst(), members.getLast(), map.valueContainsNull());
            case StructType struct -> {
                List<Field> fields = new ArrayList<>();
                for (Field field : struct.fields()) {
                    fields.add(new Field(field.name(), members.get(fields.size()), field.nullable(), field.metadata()));
                }
                yield new StructType(fields);
            }
            default -> type;
        };
    }

    /// What to compare in the place of `value`. Comparisons are bound on these keys, so neither the optimizer nor
    /// a scan's statistics ever take a collated string for one in binary order.
    public static Expression keyOf(Expression value) {
        if (!isCollated(value.type())) {
            return value;
        }
        Expression key = new Binding("collation_key", List.of(value), Mode.NEUTRAL)
                .declared(withStrings(value.type(), SimpleType.BINARY));
        return value instanceof Literal ? Constants.fold(key) : key;
    }

    @Scalar(names = "collation_key", types = "any -> any", internal = true)
    static Kernel key(Site site) {
        return (arguments, _, scratch) -> SortKeys.replaceIn(site.type(0), arguments.getFirst(), scratch);
    }

    @Scalar(
            names = COLLATE,
            types = "any, any",
            about = "The string under a collation, which then overrules that of any other string it meets.",
            example = "'a' COLLATE UTF8_LCASE = 'A' => true")
    static Expression bindCollate(Binding call) {
        if (!(call.type(0) instanceof StringType) && call.type(0) != SimpleType.NULL) {
            throw call.unexpectedType(0, "STRING");
        } else if (!(call.type(1) instanceof StringType) || !Constants.isFoldable(call.argument(1))) {
            throw VonkException.analysis("NON_FOLDABLE_ARGUMENT", "The name of a collation must be a constant string.");
        }
        return call.with(call.argument(0))
                .declared(new StringType(Collation.named(
                        String.valueOf(Constants.fold(call.argument(1)).value()))));
    }

    @Scalar(names = COLLATE, types = "string -> string")
    static Kernel collate(Site site) {
        return Kernel.IDENTITY;
    }

    @Scalar(
            names = "collation",
            types = "string",
            about = "The full name of a string's collation.",
            example = "collation('a') => SYSTEM.BUILTIN.UTF8_BINARY")
    static Expression collation(Binding call) {
        Collation collation = ((StringType) call.type(0)).collation();
        return Constants.string(
                (collation.equals(Collation.INDETERMINATE) ? "" : "SYSTEM.BUILTIN.") + collation.name());
    }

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

    /// The rows of the table function `collations`, under these names.
    public static final List<String> COLUMNS = List.of(
            "CATALOG",
            "SCHEMA",
            "NAME",
            "LANGUAGE",
            "COUNTRY",
            "ACCENT_SENSITIVITY",
            "CASE_SENSITIVITY",
            "PAD_ATTRIBUTE",
            "ICU_VERSION");

    /// A row for each collation, with an empty string where it has no value.
    public static List<List<String>> describeAll() {
        List<String> names =
                new ArrayList<>(List.of("UTF8_BINARY", "UTF8_LCASE", "UTF8_BINARY_RTRIM", "UTF8_LCASE_RTRIM"));
        Stream.concat(Stream.of(Collation.UNICODE), Collation.LOCALES.stream())
                .forEach(base -> Stream.of(
                                "", "_AI", "_AI_RTRIM", "_CI", "_CI_AI", "_CI_AI_RTRIM", "_CI_RTRIM", "_RTRIM")
                        .forEach(modifiers -> names.add(base + modifiers)));
        return names.stream()
                .map(Collation::named)
                .map(each -> List.of(
                        "SYSTEM",
                        "BUILTIN",
                        each.name(),
                        each.usesIcu() ? Icu.language(each) : "",
                        each.usesIcu() ? Icu.country(each) : "",
                        each.ignoresAccents() ? "ACCENT_INSENSITIVE" : "ACCENT_SENSITIVE",
                        each.ignoresCase() ? "CASE_INSENSITIVE" : "CASE_SENSITIVE",
                        each.ignoresTrailingSpaces() ? "RTRIM" : "NO_PAD",
                        each.usesIcu() ? Icu.version() : ""))
                .toList();
    }
}
