package dev.vonk.planner.statistics;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.planner.algebra.Predicates;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Guesses the share of rows that meet a condition. Values are taken to be spread evenly over their range, and columns
/// to be independent. Each conjunct is judged on what the ones before it left, so the two bounds of a range are not
/// taken for independent, and a conjunct that an earlier one implies costs nothing.
public final class Selectivity {
    /// For an equality with a string of which no count is known. Such columns are mostly categories.
    private static final double CATEGORY = 0.05;

    private static final double PATTERN = 0.1;
    private static final double INEQUALITY = 1 / 3.0;
    private static final double ANYTHING = 0.25;

    private final Estimate input;
    private final Map<Column, ColumnEstimate> narrowed = new HashMap<>();

    private Selectivity(Estimate input) {
        this.input = input;
    }

    public static double of(List<Expression> conjuncts, Estimate input) {
        return new Selectivity(input).all(conjuncts);
    }

    /// The rows of `input` that meet `conjuncts`.
    public static Estimate filter(Estimate input, List<Expression> conjuncts) {
        if (conjuncts.isEmpty()) {
            return input;
        }
        Selectivity selectivity = new Selectivity(input);
        double share = selectivity.all(conjuncts);
        Map<Column, ColumnEstimate> columns = input.copyOfColumns();
        columns.putAll(selectivity.narrowed);
        return new Estimate(input.rows() * share, columns);
    }

    private double all(List<Expression> conjuncts) {
        double share = 1;
        for (Expression conjunct : conjuncts) {
            share *= Math.clamp(conjunct(conjunct), 0, 1);
        }
        return share;
    }

    /// Judges a condition without learning from it.
    private double branch(Expression condition) {
        Selectivity branch = new Selectivity(input);
        branch.narrowed.putAll(narrowed);
        return branch.all(Expressions.conjuncts(condition));
    }

    private double conjunct(Expression condition) {
        Predicates.Comparison comparison = Predicates.Comparison.withLiteral(condition);
        if (comparison != null) {
            Object literal = ((Literal) comparison.other()).value();
            if (literal == null) {
                return comparison.operator().equals(Call.EQUAL_NULL_SAFE)
                        ? estimate(comparison.value()).nulls()
                        : 0;
            }
            return comparison.isEquality()
                    ? oneOf(comparison.value(), List.of(comparison.other()))
                    : bound(comparison.value(), comparison.operator(), ValueRange.position(literal));
        }
        return switch (condition) {
            case Literal literal -> literal.equals(Literal.TRUE) ? 1 : 0;
            case InList(var value, var items) -> oneOf(value, items);
            case Or(var terms) ->
                1 - terms.stream().mapToDouble(term -> 1 - branch(term)).reduce(1, (a, b) -> a * b);
            case Call call -> call(call);
            default -> 0.5;
        };
    }

    private double call(Call call) {
        return switch (call.function()) {
            // What is excluded by name is seldom everything, whatever the guess for it was.
            case Call.NOT -> Math.max(PATTERN, 1 - branch(call.argument(0)));
            case Call.IS_NULL -> estimate(call.argument(0)).nulls();
            case Call.IS_NOT_NULL -> 1 - estimate(call.argument(0)).nulls();
            case Call.EQUAL, Call.EQUAL_NULL_SAFE -> Math.min(oneValue(call.argument(0)), oneValue(call.argument(1)));
            case Call.LESS, Call.LESS_OR_EQUAL, Call.GREATER, Call.GREATER_OR_EQUAL -> INEQUALITY;
            case "like", "ilike", "rlike", "startswith", "endswith", "contains" -> PATTERN;
            default -> ANYTHING;
        };
    }

    /// The share of the rows, nulls aside, that hold any one value.
    private double oneValue(Expression value) {
        ColumnEstimate column = estimate(value);
        boolean bounded =
                column.counted() || (column.range() != null && column.range().step() > 0);
        return bounded ? 1 / column.distinct() : Math.max(1 / column.distinct(), CATEGORY);
    }

    private double oneOf(Expression value, List<Expression> items) {
        ColumnEstimate column = estimate(value);
        ValueRange range = column.range();
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        int possible = 0;
        for (Expression item : items) {
            double position = item instanceof Literal literal ? ValueRange.position(literal.value()) : Double.NaN;
            if (range == null || Double.isNaN(position) || range.contains(position)) {
                possible++;
                low = Math.min(low, position);
                high = Math.max(high, position);
            }
        }
        double one = oneValue(value);
        // A long list of guessed categories still leaves some out.
        double share = one > 1 / column.distinct() ? 1 - Math.pow(1 - one, possible) : Math.min(1, possible * one);
        learn(
                value,
                column.narrowed(
                        Math.min(1, possible / column.distinct()),
                        range != null && low <= high ? range.within(low, high) : range));
        return share * (1 - column.nulls());
    }

    private double bound(Expression value, String operator, double limit) {
        ColumnEstimate column = estimate(value);
        ValueRange range = column.range();
        if (range == null || !Double.isFinite(limit)) {
            return INEQUALITY;
        }
        ValueRange left = switch (operator) {
            case Call.LESS -> range.within(range.low(), limit - range.step());
            case Call.LESS_OR_EQUAL -> range.within(range.low(), limit);
            case Call.GREATER -> range.within(limit + range.step(), range.high());
            default -> range.within(limit, range.high());
        };
        double share = range.share(left);
        learn(value, column.narrowed(share, share > 0 ? left : range));
        return share * (1 - column.nulls());
    }

    private ColumnEstimate estimate(Expression value) {
        ColumnEstimate known = value instanceof Column column ? narrowed.get(column) : null;
        return known != null ? known : input.value(value);
    }

    private void learn(Expression value, ColumnEstimate estimate) {
        if (value instanceof Column column) {
            narrowed.put(column, estimate);
        }
    }
}
