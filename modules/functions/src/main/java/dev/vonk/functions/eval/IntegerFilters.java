package dev.vonk.functions.eval;

import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.table.IntegerFilter;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Recognises the conditions on one column that an [IntegerFilter] can stand for.
public final class IntegerFilters {
    private static final long INFINITY = Double.doubleToLongBits(Double.POSITIVE_INFINITY);
    private static final int WIDEST_LIST = 1 << 16;

    private IntegerFilters() {}

    public static @Nullable IntegerFilter of(Expression condition) {
        if (isOnFloats(condition)) {
            return null;
        }
        return condition instanceof InList(Input column, List<Expression> items)
                ? members(column, items)
                : rangeOf(condition);
    }

    /// Whether a condition on one column reads floating-point numbers.
    static boolean isOnFloats(Expression condition) {
        return Expressions.contains(
                condition, part -> part instanceof Input input && input.type().isFloating());
    }

    /// A number that is ordered as the double with these bits is: -0.0 as 0.0, and every NaN above infinity. It has
    /// no branch, so loops over it become vector instructions.
    static long rank(long bits) {
        long magnitude = bits & Long.MAX_VALUE;
        long negative = (bits & ~(INFINITY - magnitude)) >> 63;
        return (magnitude ^ negative) - negative;
    }

    /// The bounds that a condition sets. On floating-point numbers they are [#rank]s.
    static @Nullable IntegerFilter rangeOf(Expression condition) {
        return switch (condition) {
            case And and when Expressions.inputs(and).cardinality() == 1 -> intersection(and.terms());
            case Input flag when flag.type() == SimpleType.BOOLEAN -> new IntegerFilter(1, 1, null);
            case Call call
            when call.function().equals(Call.NOT) && call.argument(0) instanceof Input -> new IntegerFilter(0, 0, null);
            case Call call
            when call.function().equals(Call.IS_NOT_NULL) && call.argument(0) instanceof Input column ->
                isInteger(column.type()) ? new IntegerFilter(Long.MIN_VALUE, Long.MAX_VALUE, null) : null;
            case Call call
            when call.arguments().size() == 2 && call.argument(0) instanceof Input column ->
                comparison(call.function(), stored(column, call.argument(1)), false);
            case Call call
            when call.arguments().size() == 2 && call.argument(1) instanceof Input column ->
                comparison(call.function(), stored(column, call.argument(0)), true);
            default -> null;
        };
    }

    private static @Nullable IntegerFilter intersection(List<Expression> terms) {
        long least = Long.MIN_VALUE;
        long greatest = Long.MAX_VALUE;
        for (Expression term : terms) {
            IntegerFilter filter = rangeOf(term);
            if (filter == null) {
                return null;
            }
            least = Math.max(least, filter.least());
            greatest = Math.min(greatest, filter.greatest());
        }
        return new IntegerFilter(least, greatest, null);
    }

    private static @Nullable IntegerFilter comparison(String function, @Nullable Long value, boolean reversed) {
        if (value == null || value == Long.MIN_VALUE || value == Long.MAX_VALUE) {
            return null;
        }
        return switch (function) {
            case Call.EQUAL, Call.EQUAL_NULL_SAFE -> new IntegerFilter(value, value, null);
            case Call.LESS -> beyond(value, 1, reversed);
            case Call.LESS_OR_EQUAL -> beyond(value, 0, reversed);
            case Call.GREATER -> beyond(value, 1, !reversed);
            case Call.GREATER_OR_EQUAL -> beyond(value, 0, !reversed);
            default -> null;
        };
    }

    private static IntegerFilter beyond(long value, int margin, boolean above) {
        return above
                ? new IntegerFilter(value + margin, Long.MAX_VALUE, null)
                : new IntegerFilter(Long.MIN_VALUE, value - margin, null);
    }

    private static @Nullable IntegerFilter members(Input column, List<Expression> items) {
        TreeSet<Long> values = new TreeSet<>();
        for (Expression item : items) {
            Long value = stored(column, item);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        if (values.isEmpty() || Long.compareUnsigned(values.last() - values.first(), WIDEST_LIST) > 0) {
            return null;
        }
        long[] members = new long[Bitmaps.words((int) (values.last() - values.first()) + 2)];
        values.forEach(value -> Bitmaps.set(members, (int) (value - values.first())));
        return new IntegerFilter(values.first(), values.last(), members);
    }

    /// What a vector of the column would hold for `other`, if that is a constant.
    private static @Nullable Long stored(Input column, Expression other) {
        if (other instanceof Literal(DataType type, Number value) && type.isFloating() && type.equals(column.type())) {
            // NaNs have many ranks.
            return Double.isNaN(value.doubleValue()) ? null : rank(Double.doubleToLongBits(value.doubleValue()));
        }
        if (!(other instanceof Literal(DataType type, Object value))
                || value == null
                || !isInteger(type)
                || !isInteger(column.type())) {
            return null;
        }
        boolean alike = type instanceof DecimalType given && column.type() instanceof DecimalType wanted
                ? given.scale() == wanted.scale()
                : type.equals(column.type());
        return alike ? Values.toLong(value) : null;
    }

    /// Whether the entries of vectors of this type are in the order of their values.
    public static boolean isInteger(DataType type) {
        return type.layout() == Layout.LONG && !type.isFloating();
    }
}
