package dev.vonk.functions.cast;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.datetime.Now;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantCasts;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.List;

/// Which casts Spark allows, and which of them can fail.
public final class CastRules {
    static final String TRY_CAST = "try_cast";

    private CastRules() {}

    public static Expression bind(Expression value, DataType to, Mode mode, boolean tries) {
        DataType from = value.type();
        if (from.equals(to)) {
            return value;
        } else if (!allows(from, to, mode.ansi() || tries)) {
            throw refusal(from, to, mode.ansi() || tries, tries);
        } else if (value instanceof Literal literal && literal.value() == null) {
            return new Literal(to, null);
        } else if (Types.isDateTime(to)
                && from instanceof StringType
                && Constants.tryFold(value) instanceof Literal(var _, Bytes text)) {
            // Only a constant may name a special time.
            Expression special = Now.named(text.toString(), to, mode);
            if (special != null) {
                return special;
            }
        }
        Fails fails = fails(from, to);
        boolean nullOnFailure = tries && fails != Fails.NEVER;
        Call call = new Binding(
                        nullOnFailure ? TRY_CAST : Call.CAST,
                        List.of(value),
                        tries ? new Mode(true, mode.timeZone()) : mode)
                .declared(nullOnFailure ? withNullableMembers(to) : to, fails);
        return Binding.withNullable(call, value.nullable() || nullOnFailure || mayGiveNull(from, to));
    }

    /// Whether Spark calls the cast of a value that is not null nullable. It does so whatever the mode.
    public static boolean mayGiveNull(DataType from, DataType to) {
        if (from == SimpleType.VARIANT || to == SimpleType.VARIANT) {
            return to != SimpleType.VARIANT;
        } else if (from == SimpleType.NULL
                || from.equals(to)
                || to instanceof StringType
                || Types.isDateTime(from) && Types.isDateTime(to)) {
            return false;
        } else if (from instanceof StringType) {
            return to != SimpleType.BINARY;
        } else if (to instanceof DecimalType) {
            return fails(from, to) != Fails.NEVER || from == SimpleType.DATE;
        }
        return from == SimpleType.DATE
                || (from.isFloating() && to == SimpleType.TIMESTAMP)
                || (from == SimpleType.TIMESTAMP && to.isIntegral() && to != SimpleType.LONG)
                || (from.isNumeric() && !from.isIntegral() && to.isIntegral());
    }

    public static DataType withNullableMembers(DataType type) {
        return switch (type) {
            case ArrayType array -> new ArrayType(withNullableMembers(array.element()), true);
            case MapType map -> new MapType(map.key(), withNullableMembers(map.value()), true);
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field ->
                                new Field(field.name(), withNullableMembers(field.type()), true, field.metadata()))
                        .toList());
            default -> type;
        };
    }

    public static boolean allows(DataType from, DataType to, boolean ansi) {
        if (from.equals(to) || from == SimpleType.NULL || to instanceof StringType) {
            return true;
        } else if (from == SimpleType.VARIANT || to == SimpleType.VARIANT) {
            return VariantCasts.allows(from, to);
        } else if (Types.isNested(from) || Types.isNested(to)) {
            return from.getClass() == to.getClass() && allowsMembers(from, to, ansi);
        } else if (from instanceof StringType) {
            return to != SimpleType.NULL;
        } else if (from instanceof TimeType) {
            return to instanceof TimeType || (to.isNumeric() && !to.isFloating());
        } else if (from instanceof IntervalType a && to instanceof IntervalType b) {
            return a.countsMonths() == b.countsMonths();
        } else if (from instanceof IntervalType || to instanceof IntervalType) {
            DataType other = from instanceof IntervalType ? to : from;
            return other.isNumeric() && !other.isFloating();
        } else if (Types.isDateTime(from) && Types.isDateTime(to)) {
            return true;
        } else if (from == SimpleType.DATE) {
            return !ansi && (to.isNumeric() || to == SimpleType.BOOLEAN);
        } else if (to == SimpleType.BINARY) {
            return !ansi && from.isIntegral();
        }
        return countsAsNumber(from) && countsAsNumber(to) && (!ansi || from.isNumeric() || to.isNumeric());
    }

    private static boolean countsAsNumber(DataType type) {
        return type.isNumeric() || type == SimpleType.BOOLEAN || type == SimpleType.TIMESTAMP;
    }

    private static boolean allowsMembers(DataType from, DataType to, boolean ansi) {
        List<Field> sources = Types.members(from);
        List<Field> targets = Types.members(to);
        boolean allowed = sources.size() == targets.size();
        for (int i = 0; allowed && i < sources.size(); i++) {
            Field source = sources.get(i);
            Field target = targets.get(i);
            boolean mayBeNull = source.nullable() || (!ansi && mayGiveNull(source.type(), target.type()));
            allowed = allows(source.type(), target.type(), ansi) && (target.nullable() || !mayBeNull);
        }
        return allowed;
    }

    private static VonkException refusal(DataType from, DataType to, boolean underAnsi, boolean tries) {
        String text = from.sql() + " cannot be cast to " + to.sql() + ".";
        if (underAnsi && ((from.isNumeric() && to == SimpleType.DATE) || (from == SimpleType.DATE && to.isNumeric()))) {
            return VonkException.analysis(
                    "DATATYPE_MISMATCH.CAST_WITH_FUNC_SUGGESTION",
                    text + " Use " + (to == SimpleType.DATE ? "date_from_unix_date." : "unix_date."));
        } else if (underAnsi && !tries && allows(from, to, false)) {
            return VonkException.analysis(
                    "DATATYPE_MISMATCH.CAST_WITH_CONF_SUGGESTION", text + " It can with spark.sql.ansi.enabled off.");
        }
        return VonkException.analysis("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION", text);
    }

    private static Fails fails(DataType from, DataType to) {
        if (from == SimpleType.VARIANT || to == SimpleType.VARIANT) {
            return to == SimpleType.VARIANT || to instanceof StringType ? Fails.NEVER : Fails.IN_ANY_MODE;
        } else if (from.equals(to) || from == SimpleType.NULL || to instanceof StringType || to == SimpleType.BINARY) {
            return Fails.NEVER;
        } else if (Types.isNested(from)) {
            Fails worst = Fails.NEVER;
            for (int i = 0; i < Types.members(from).size(); i++) {
                Fails member = fails(
                        Types.members(from).get(i).type(),
                        Types.members(to).get(i).type());
                worst = member.compareTo(worst) > 0 ? member : worst;
            }
            return worst;
        } else if (from instanceof IntervalType || to instanceof IntervalType) {
            return from.getClass() == to.getClass() ? Fails.NEVER : Fails.IN_ANY_MODE;
        } else if (from instanceof TimeType) {
            return to instanceof TimeType || to == SimpleType.INT || to == SimpleType.LONG
                    ? Fails.NEVER
                    : Fails.UNDER_ANSI;
        } else if (from == SimpleType.DATE) {
            // Dates reach further than timestamps do.
            return Types.isTimestamp(to) ? Fails.IN_ANY_MODE : Fails.NEVER;
        } else if (from instanceof StringType || (from.isFloating() && to == SimpleType.TIMESTAMP)) {
            return Fails.UNDER_ANSI;
        } else if (to instanceof DecimalType decimal) {
            return holdsAll(decimal, from) ? Fails.NEVER : Fails.UNDER_ANSI;
        } else if (from == SimpleType.TIMESTAMP) {
            return to.isIntegral() && to != SimpleType.LONG ? Fails.UNDER_ANSI : Fails.NEVER;
        } else if (!to.isIntegral() || from == SimpleType.BOOLEAN) {
            return Fails.NEVER;
        }
        boolean fits = from instanceof DecimalType decimal
                ? DecimalTypes.integerDigits(decimal)
                        < Math.min(19, DecimalTypes.holding(to).precision())
                : from.isIntegral() && Types.bits(from) <= Types.bits(to);
        return fits ? Fails.NEVER : Fails.UNDER_ANSI_ELSE_WRAPS;
    }

    private static boolean holdsAll(DecimalType target, DataType from) {
        if (from.isFloating() || from == SimpleType.TIMESTAMP) {
            return false;
        }
        DecimalType source = from == SimpleType.BOOLEAN ? new DecimalType(1, 0) : DecimalTypes.holding(from);
        int carry = target.scale() < source.scale() ? 1 : 0;
        return DecimalTypes.integerDigits(target) >= DecimalTypes.integerDigits(source) + carry;
    }
}
