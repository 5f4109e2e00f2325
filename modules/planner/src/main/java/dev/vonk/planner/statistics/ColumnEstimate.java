package dev.vonk.planner.statistics;

import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What is guessed of one column of a plan.
///
/// @param identity the same for columns that are known to be equal
/// @param distinct how many values the column has
/// @param domain how many values it would have if no rows had been dropped for the sake of other columns
/// @param counted whether those come from a count. If not, they are only upper bounds, from the rows and the range.
/// @param nulls the share of rows that are null
/// @param sources the tables that hold this column or an equal one
record ColumnEstimate(
        long identity,
        double distinct,
        double domain,
        boolean counted,
        double nulls,
        @Nullable ValueRange range,
        List<Source> sources) {
    /// The share of nulls assumed where there is no count of them.
    private static final double GUESSED_NULLS = 0.05;

    private static final double DAYS_IN_YEAR = 365.25;

    /// One occurrence of a table.
    record Source(long identity, double rows) {}

    static ColumnEstimate unknown(Column column, double rows) {
        double values = column.type() == SimpleType.BOOLEAN ? Math.min(2, rows) : rows;
        return new ColumnEstimate(
                column.id(), values, values, false, column.nullable() ? GUESSED_NULLS : 0, null, List.of());
    }

    static ColumnEstimate of(Column column, ColumnStatistics statistics, Source table) {
        ValueRange range = ValueRange.of(column.type(), statistics.min(), statistics.max());
        ColumnEstimate guess = unknown(column, table.rows());
        double nulls = statistics.nulls() >= 0 && statistics.rows() > 0
                ? (double) statistics.nulls() / statistics.rows()
                : guess.nulls;
        double values = Math.min(guess.distinct, range == null ? Double.POSITIVE_INFINITY : range.capacity());
        // As many possible values as rows, to the last one, is no accident: the column numbers the rows.
        boolean counted = range != null && range.capacity() == table.rows();
        if (statistics.distinct() >= 0) {
            values = Math.min(values, (double) statistics.distinct());
            counted = true;
        }
        values = Math.max(1, values);
        return new ColumnEstimate(column.id(), values, values, counted, nulls, range, List.of(table));
    }

    /// The estimate for a computed value, given `identity`.
    static ColumnEstimate of(Expression value, long identity, Estimate input) {
        if (value instanceof Column column) {
            return input.column(column);
        }
        if (value instanceof Literal literal) {
            ValueRange range = ValueRange.of(literal.type(), literal.value(), literal.value());
            return new ColumnEstimate(identity, 1, 1, true, literal.nullable() ? 1 : 0, range, List.of());
        }
        double distinct = 1;
        double domain = 1;
        double nulls = 0;
        Set<Column> read = Expressions.columns(value);
        for (Column column : read) {
            ColumnEstimate operand = input.column(column);
            distinct *= operand.distinct;
            domain *= operand.domain;
            nulls = Math.max(nulls, value.nullable() ? operand.nulls : 0);
        }
        if (value instanceof Call call && read.size() == 1 && call.argument(0) instanceof Column column) {
            ColumnEstimate operand = input.column(column);
            if (call.function().equals(Call.CAST)
                    && call.type().isNumeric()
                    && column.type().isNumeric()) {
                return operand;
            }
            if (call.function().equals("year") && column.type() == SimpleType.DATE && operand.range != null) {
                double years = Math.ceil(operand.range.width() / DAYS_IN_YEAR);
                return new ColumnEstimate(identity, years, years, true, nulls, null, List.of());
            }
        }
        double most = value.type() == SimpleType.BOOLEAN ? 2 : Double.MAX_VALUE;
        distinct = Math.min(Expressions.isVolatile(value) ? input.rows() : Math.min(distinct, input.rows()), most);
        domain = read.size() == 1 ? Math.min(domain, most) : distinct;
        return new ColumnEstimate(identity, distinct, domain, false, nulls, null, List.of());
    }

    ColumnEstimate atMost(double rows) {
        return distinct <= rows ? this : new ColumnEstimate(identity, rows, domain, counted, nulls, range, sources);
    }

    /// For `factor` times as many rows as were expected.
    ColumnEstimate grown(double factor) {
        double most = counted || range != null ? domain : Math.max(domain, distinct * factor);
        return new ColumnEstimate(identity, Math.min(most, distinct * factor), most, counted, nulls, range, sources);
    }

    ColumnEstimate withNulls(double share) {
        return new ColumnEstimate(identity, distinct, domain, counted, share, range, sources);
    }

    /// After a filter on this column itself, which leaves `share` of its values and no null.
    ColumnEstimate narrowed(double share, @Nullable ValueRange left) {
        return new ColumnEstimate(
                identity, Math.max(1, distinct * share), Math.max(1, domain * share), counted, 0, left, sources);
    }
}
