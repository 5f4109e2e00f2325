package dev.vonk.functions.cast;

import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting.StorePolicy;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.DeclaredType.Length;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.data.vector.Batch;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Fits a value to a table's column: the casts that an INSERT may make, and the lengths of CHAR and VARCHAR.
public record StoreAssignment(Purpose purpose, StorePolicy policy, ZoneId timeZone) {
    /// On reading, CHAR is padded and nothing is checked, since other programs may have written the files.
    public static final StoreAssignment READING = new StoreAssignment(Purpose.READ, StorePolicy.ANSI, ZoneOffset.UTC);

    private static final String STORE = "store";

    /// The kinds of write differ in how they pair the fields of structs.
    public enum Purpose {
        WRITE_BY_POSITION,
        WRITE_BY_NAME,
        /// By name too, and a field that is given no value is null.
        MERGE_BY_NAME,
        READ
    }

    /// @param column the column's name, for messages
    public Expression bind(Expression value, DeclaredType target, String column) {
        DataType from = value.type();
        DataType to = target.type();
        Mode mode = new Mode(policy != StorePolicy.LEGACY, timeZone);
        if (from == SimpleType.NULL) {
            return new Literal(to, null);
        } else if (from.equals(to) && target.lengths().isEmpty()) {
            return value;
        } else if (Types.isNested(from) && from.getClass() == to.getClass()) {
            var _ = members(from, target, column);
            return store(value, target, column, mode);
        } else if (policy != StorePolicy.LEGACY
                && !(policy == StorePolicy.STRICT ? isLossless(from, to) : isSensible(from, to))) {
            throw incompatible(
                    "CANNOT_SAFELY_CAST",
                    column,
                    "is " + target.sql() + ", and cannot take " + from.sql() + " without a CAST");
        }
        Expression cast = Functions.cast(value, to, mode);
        if (!target.lengths().isEmpty()) {
            return limited(cast, target.lengths().getFirst(), mode);
        }
        return from.isNumeric()
                        && to.isNumeric()
                        && cast instanceof Call call
                        && call.traits().canFail()
                        && !from.equals(to)
                ? store(value, target, column, mode)
                : cast;
    }

    /// Whether every value of one type is a value of the other too.
    public static boolean isLossless(DataType from, DataType to) {
        if (from.equals(to) || from == SimpleType.NULL) {
            return true;
        } else if (Types.isNested(from) || Types.isNested(to)) {
            List<Field> sources = Types.members(from);
            List<Field> targets = Types.members(to);
            return from.getClass() == to.getClass()
                    && sources.size() == targets.size()
                    && IntStream.range(0, sources.size())
                            .allMatch(i -> isLossless(
                                    sources.get(i).type(), targets.get(i).type()));
        } else if (from instanceof DecimalType || to instanceof DecimalType) {
            if (from.isNumeric() && to.isNumeric() && !from.isFloating() && !to.isFloating()) {
                DecimalType source = DecimalTypes.holding(from);
                DecimalType room = DecimalTypes.holding(to);
                return source.scale() <= room.scale()
                        && DecimalTypes.integerDigits(source) + (to.isIntegral() ? 1 : 0)
                                <= DecimalTypes.integerDigits(room);
            }
        } else if (from.isNumeric() && to.isNumeric()) {
            return ((SimpleType) from).compareTo((SimpleType) to) < 0;
        }
        return !to.isNumeric() && to != SimpleType.DATE && isSensible(from, to);
    }

    private static boolean isSensible(DataType from, DataType to) {
        return from.equals(to)
                || (to instanceof StringType && !Types.isNested(from))
                || (from.isNumeric() && to.isNumeric())
                || (Types.isDateTime(from) && Types.isDateTime(to))
                || (from instanceof TimeType && to instanceof TimeType)
                || (from instanceof IntervalType a
                        && to instanceof IntervalType b
                        && a.countsMonths() == b.countsMonths());
    }

    private Expression limited(Expression text, Length length, Mode mode) {
        Literal characters = new Literal(SimpleType.INT, (long) length.characters());
        if (purpose == Purpose.READ) {
            return length.padded() ? padded(text, length.characters()) : text;
        }
        return new Binding(
                        "fit_length", List.of(text, characters, length.padded() ? Literal.TRUE : Literal.FALSE), mode)
                .declared(text.type());
    }

    /// `text`, with spaces added if it is shorter than `characters`.
    public static Expression padded(Expression text, int characters) {
        return new Binding("pad_char", List.of(text, new Literal(SimpleType.INT, (long) characters)), Mode.NEUTRAL)
                .declared(text.type());
    }

    private Expression store(Expression value, DeclaredType target, String column, Mode mode) {
        List<Expression> arguments = new ArrayList<>(List.of(value));
        Stream.of(column, target.lengthsText(), purpose.name(), policy.name())
                .forEach(text -> arguments.add(new Literal(StringType.STRING, Bytes.of(text))));
        return new Binding(STORE, arguments, mode)
                .declared(target.type(), purpose == Purpose.READ ? Fails.NEVER : Fails.IN_ANY_MODE);
    }

    /// The members of the target, in terms of those of the source.
    private List<Expression> members(DataType from, DeclaredType target, String column) {
        if (!(from instanceof StructType source && target.type() instanceof StructType struct)) {
            DeclaredType element = new DeclaredType(Values.elementType(target.type()), target.lengths());
            return List.of(bind(new Input(0, Values.elementType(from), true), element, column));
        }
        List<Expression> members = new ArrayList<>();
        for (Field field : struct.fields()) {
            int position = purpose == Purpose.WRITE_BY_NAME || purpose == Purpose.MERGE_BY_NAME
                    ? positionOf(field.name(), source)
                    : members.size();
            String path = column + "." + field.name();
            if (position < 0 && purpose == Purpose.MERGE_BY_NAME) {
                members.add(new Literal(field.type(), null));
                continue;
            } else if (position < 0 || position >= source.fields().size()) {
                throw incompatible(
                        position < 0 ? "CANNOT_FIND_DATA" : "STRUCT_MISSING_FIELDS", path, "is given no value");
            }
            members.add(bind(
                    new Input(position, source.fields().get(position).type(), true),
                    target.member(members.size()),
                    path));
        }
        if (source.fields().size() > members.size()
                || (purpose == Purpose.MERGE_BY_NAME
                        && source.names().stream().anyMatch(name -> positionOf(name, struct) < 0))) {
            throw incompatible("EXTRA_STRUCT_FIELDS", column, "has fewer fields than " + source.sql());
        }
        return members;
    }

    private static int positionOf(String name, StructType struct) {
        List<String> names = struct.names();
        return names.contains(name)
                ? names.indexOf(name)
                : IntStream.range(0, names.size())
                        .filter(i -> names.get(i).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }

    private static VonkException incompatible(String subCondition, String column, String why) {
        return VonkException.analysis(
                "INCOMPATIBLE_DATA_FOR_TABLE." + subCondition, "The column " + quote(column) + " " + why + ".");
    }

    @Scalar(
            names = STORE,
            types = "any, const string, const string, const string, const string -> any",
            readsMode = true,
            internal = true)
    static Kernel kernel(Site site) {
        String column = text(site, 1);
        if (Types.isNested(site.type())) {
            var assignment = new StoreAssignment(
                    Purpose.valueOf(text(site, 3)),
                    StorePolicy.valueOf(text(site, 4)),
                    site.mode().timeZone());
            return new NestedCast(
                    assignment.members(site.type(0), DeclaredType.of(site.type(), text(site, 2)), column), site);
        }
        Evaluator.Projection cast = Evaluator.ofAll(
                List.of(Functions.cast(new Input(0, site.type(0), true), site.type(), site.mode())), site.partition());
        return (arguments, count, scratch) -> {
            try {
                return cast.evaluate(new Batch(List.of(arguments.getFirst()), count), scratch)
                        .column(0);
            } catch (VonkException e) {
                throw new VonkException(
                        VonkException.Kind.ARITHMETIC,
                        "CAST_OVERFLOW_IN_TABLE_INSERT",
                        "A value is too large for the column " + quote(column) + ", which is "
                                + site.type().sql() + ". With try_cast it would become NULL.",
                        e);
            }
        };
    }

    private static String text(Site site, int argument) {
        return String.valueOf(((Literal) site.call().argument(argument)).value());
    }

    /// Spaces at the end are dropped as far as the length demands.
    @Scalar(names = "fit_length", types = "string, int, boolean -> $1", fails = Fails.IN_ANY_MODE, internal = true)
    static void fit(TextWriter out, Text text, int characters, boolean padded) {
        int end = text.skip(0, characters);
        for (int at = end; at < text.length(); at++) {
            if (text.at(at) != ' ') {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "EXCEED_LIMIT_LENGTH",
                        "A string is too long for " + new Length(characters, padded).sql() + ".");
            }
        }
        pad(out, text.narrow(0, end), padded ? characters : 0);
    }

    @Scalar(names = "pad_char", types = "string, int -> $1", internal = true)
    static void pad(TextWriter out, Text text, int characters) {
        int missing = Math.max(0, characters - text.characters());
        int at = out.append(text).extend(missing);
        Arrays.fill(out.data(), at, at + missing, (byte) ' ');
    }
}
