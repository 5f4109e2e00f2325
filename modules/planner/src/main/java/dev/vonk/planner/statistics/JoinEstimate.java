package dev.vonk.planner.statistics;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.planner.algebra.Predicates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/// Guesses the size of a join.
///
/// Two rows match on a key once in as many pairs as the key has values. Files seldom count those, and the bound from
/// rows and range is far too high for a foreign key with gaps, so both sides are taken to draw on the sparser of their
/// two domains, unless one was counted. Several keys together have no more values than the smallest table that holds
/// them all has rows, if each side takes them from one table.
public final class JoinEstimate {
    /// An anti join is written because some rows are expected to have no match.
    private static final double LEAST_UNMATCHED = 0.1;

    private final Estimate left;
    private final Estimate right;
    /// The columns of the matching pairs.
    private final Map<Column, ColumnEstimate> columns;

    private final List<ColumnEstimate> leftKeys = new ArrayList<>();
    private final List<ColumnEstimate> rightKeys = new ArrayList<>();
    private double keyValues = 1;
    private double valuesOfWidestKey = 1;
    private double rightKeyValues = 1;
    private final Estimate pairs;

    public JoinEstimate(Estimate left, Estimate right, List<Expression> conjuncts) {
        this.left = left;
        this.right = right;
        columns = left.copyOfColumns();
        columns.putAll(right.copyOfColumns());
        List<Expression> residual = new ArrayList<>();
        double notNull = 1;
        for (Expression conjunct : conjuncts) {
            Predicates.Comparison key = Predicates.joinKey(conjunct, left::has);
            if (key == null) {
                residual.add(conjunct);
            } else if (addKey(current(key.value(), left), current(key.other(), right))) {
                notNull *= 1
                        - Math.max(
                                left.value(key.value()).nulls(),
                                right.value(key.other()).nulls());
            }
        }
        if (leftKeys.size() > 1) {
            double mostRows = Math.max(left.rows(), right.rows());
            OptionalDouble ofLeft = rowsOfSmallestTableWithAll(leftKeys);
            OptionalDouble ofRight = rowsOfSmallestTableWithAll(rightKeys);
            double most = ofLeft.isPresent() && ofRight.isPresent()
                    ? Math.min(ofLeft.getAsDouble(), ofRight.getAsDouble())
                    : mostRows;
            keyValues = Math.max(valuesOfWidestKey, Math.min(keyValues, most));
        }
        Estimate matched = new Estimate(left.rows() * right.rows() * notNull / keyValues, columns);
        Estimate filtered = Selectivity.filter(matched, residual);
        double least = matched.rows() * leastShare(residual);
        pairs = filtered.rows() < least ? filtered.withRows(least) : filtered;
    }

    /// What an OR of ANDs implies for each side has been applied there already. Each row then fits one of its
    /// branches, and a pair passes if both fit the same one.
    private static double leastShare(List<Expression> residual) {
        return residual.size() == 1
                        && residual.getFirst() instanceof Or(var branches)
                        && branches.stream().allMatch(JoinEstimate::onlyFiltersSides)
                ? 1.0 / branches.size()
                : 0;
    }

    private static boolean onlyFiltersSides(Expression branch) {
        return Expressions.conjuncts(branch).stream()
                .allMatch(term -> Expressions.columns(term).size() == 1);
    }

    /// The number of pairs that meet the condition.
    public double pairs() {
        return pairs.rows();
    }

    public Estimate result(JoinKind kind) {
        return switch (kind) {
            case INNER -> pairs;
            case SEMI -> left.withRows(left.rows() * shareMatched());
            case ANTI -> left.withRows(left.rows() * Math.max(LEAST_UNMATCHED, 1 - shareMatched()));
            case MARK -> left;
            case SINGLE -> padded(left.rows(), kind);
            case LEFT -> padded(Math.max(left.rows(), pairs() + left.rows() * (1 - shareMatched())), kind);
            case RIGHT -> padded(Math.max(pairs(), right.rows()), kind);
            case FULL -> padded(Math.max(pairs(), Math.max(left.rows(), right.rows())), kind);
        };
    }

    private double shareMatched() {
        return Math.min(Math.min(1, pairs() / left.rows()), Math.min(rightKeyValues, right.rows()) / keyValues);
    }

    private Estimate padded(double rows, JoinKind kind) {
        double unmatched = Math.max(LEAST_UNMATCHED, 1 - pairs() / rows);
        Map<Column, ColumnEstimate> all = left.copyOfColumns();
        all.putAll(right.copyOfColumns());
        all.replaceAll((column, estimate) -> (left.has(column) ? kind.padsLeft() : kind.padsRight())
                ? estimate.withNulls(Math.max(estimate.nulls(), unmatched))
                : estimate);
        return new Estimate(rows, all);
    }

    /// The estimate for one side of a key, after the keys before it.
    private ColumnEstimate current(Expression value, Estimate side) {
        ColumnEstimate known = value instanceof Column column ? columns.get(column) : null;
        return known != null ? known : side.value(value);
    }

    /// Returns false if the two are known to be equal already.
    private boolean addKey(ColumnEstimate first, ColumnEstimate second) {
        if (first.identity() == second.identity()) {
            return false;
        }
        ValueRange firstRange = first.range();
        ValueRange secondRange = second.range();
        double firstWidth = 1;
        double secondWidth = 1;
        ValueRange common = null;
        if (firstRange != null && secondRange != null && firstRange.width() > 0 && secondRange.width() > 0) {
            firstWidth = firstRange.width();
            secondWidth = secondRange.width();
            common = firstRange.within(secondRange.low(), secondRange.high());
        }
        double firstDensity = first.domain() / firstWidth;
        double secondDensity = second.domain() / secondWidth;
        double density = first.counted() == second.counted()
                ? (first.counted() ? Math.max(firstDensity, secondDensity) : Math.min(firstDensity, secondDensity))
                : (first.counted() ? firstDensity : secondDensity);
        double firstValues = Math.min(first.distinct(), density * firstWidth);
        double secondValues = Math.min(second.distinct(), density * secondWidth);
        double domain = Math.max(1, density * Math.min(firstWidth, secondWidth));
        // A lone value, such as a maximum, says nothing of how many the other side has.
        double values = first.domain() <= 1 || second.domain() <= 1
                ? Math.max(first.distinct(), second.distinct())
                : Math.max(domain, Math.max(firstValues, secondValues));
        keyValues *= values;
        valuesOfWidestKey = Math.max(valuesOfWidestKey, values);
        rightKeyValues *= Math.max(1, secondValues);

        ColumnEstimate merged = new ColumnEstimate(
                first.identity(),
                Math.max(1, Math.min(firstValues, secondValues)),
                domain,
                first.counted() || second.counted(),
                0,
                common != null && common.width() > 0 ? common : firstRange,
                Stream.concat(first.sources().stream(), second.sources().stream())
                        .toList());
        columns.replaceAll((_, column) ->
                column.identity() == first.identity() || column.identity() == second.identity() ? merged : column);
        leftKeys.add(first);
        rightKeys.add(second);
        return true;
    }

    private static OptionalDouble rowsOfSmallestTableWithAll(List<ColumnEstimate> keys) {
        return keys.getFirst().sources().stream()
                .filter(source -> keys.stream().allMatch(key -> key.sources().contains(source)))
                .mapToDouble(ColumnEstimate.Source::rows)
                .min();
    }
}
