package dev.vonk.planner.statistics;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/// The guessed size of a plan's result, never below one row, and what is guessed of each of its columns.
public final class Estimate {
    /// Products of many tables must stay comparable.
    private static final double MOST_ROWS = 1e100;

    private final double rows;
    private final Map<Column, ColumnEstimate> columns;

    /// Takes `columns` over.
    Estimate(double rows, Map<Column, ColumnEstimate> columns) {
        double bounded = Math.clamp(rows, 1, MOST_ROWS);
        columns.replaceAll((_, column) -> column.atMost(bounded));
        this.rows = bounded;
        this.columns = columns;
    }

    public double rows() {
        return rows;
    }

    /// The same estimate for fewer columns, which is quicker to derive others from.
    public Estimate only(Set<Column> kept) {
        Map<Column, ColumnEstimate> fewer = copyOfColumns();
        fewer.keySet().retainAll(kept);
        return new Estimate(rows, fewer);
    }

    /// How many values a column has.
    public double distinct(Column column) {
        return column(column).distinct();
    }

    boolean has(Column column) {
        return columns.containsKey(column);
    }

    ColumnEstimate column(Column column) {
        ColumnEstimate known = columns.get(column);
        return known != null ? known : ColumnEstimate.unknown(column, rows);
    }

    ColumnEstimate value(Expression value) {
        return ColumnEstimate.of(value, -1 - Integer.toUnsignedLong(value.hashCode()), this);
    }

    Map<Column, ColumnEstimate> copyOfColumns() {
        return new HashMap<>(columns);
    }

    Estimate withRows(double changed) {
        return new Estimate(changed, copyOfColumns());
    }
}
