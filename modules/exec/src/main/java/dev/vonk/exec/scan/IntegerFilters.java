package dev.vonk.exec.scan;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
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

/// Recognises the conditions on one column that an [IntegerFilter] can stand for, and applies one.
final class IntegerFilters {
    private static final int WIDEST_LIST = 1 << 16;

    private IntegerFilters() {}

    static @Nullable IntegerFilter of(Expression condition) {
        return switch (condition) {
            case And and when Expressions.inputs(and).cardinality() == 1 -> intersection(and.terms());
            case InList(Input column, List<Expression> items) -> members(column, items);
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

    /// The rows of `column` between the filter's bounds, in one pass where comparisons would take one each.
    static Selection selectBetween(IntegerFilter filter, LongVector column, Scratch scratch) {
        int size = filter.least() > filter.greatest() ? 0 : column.size();
        int[] flags = scratch.ints(size);
        flagBetween(column.values(), size, filter.least(), filter.greatest() - filter.least(), flags);
        return Selection.ofFlags(flags, size).withoutNulls(column.nulls(), scratch);
    }

    /// The top bit of the unsigned comparison is worked out by hand, so that the loop has no branch.
    private static void flagBetween(long[] values, int size, long least, long span, int[] flags) {
        long wide = span >> 63;
        for (int i = 0; i < size; i++) {
            long offset = values[i] - least;
            long rest = span - offset;
            flags[i] = (int) (~(offset & rest | (offset | rest) & ~wide) >>> 63);
        }
    }

    private static @Nullable IntegerFilter intersection(List<Expression> terms) {
        long least = Long.MIN_VALUE;
        long greatest = Long.MAX_VALUE;
        for (Expression term : terms) {
            IntegerFilter filter = of(term);
            if (filter == null || filter.members() != null) {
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

    private static boolean isInteger(DataType type) {
        return type.layout() == Layout.LONG && !type.isFloating();
    }
}
