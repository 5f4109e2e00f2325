package dev.vonk.planner.optimizer.join;

import dev.vonk.data.type.Layout;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.statistics.Estimate;
import dev.vonk.planner.statistics.Estimator;
import dev.vonk.planner.statistics.JoinEstimate;
import dev.vonk.planner.statistics.Selectivity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Makes, prices and writes out the [JoinTree]s of one graph.
final class JoinTrees {
    /// The words in a value that is not a single one, such as a string.
    private static final double LARGE_VALUE = 4;

    private final JoinGraph graph;
    private final List<JoinTree> leaves = new ArrayList<>();
    /// The size of a set of relations does not depend on its order, so it is worked out once.
    private final Map<Long, Estimate> estimates = new HashMap<>();
    /// Binding a comparison costs more than pricing a join.
    private final Map<Predicates.ColumnEquality, Expression> equalities = new HashMap<>();

    JoinTrees(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        for (JoinGraph.Relation relation : graph.relations) {
            Estimate estimate = estimator.estimate(relation.plan()).only(graph.columnsRead);
            double width = relation.plan().output().stream()
                    .filter(column -> !graph.columnsRead.contains(column))
                    .mapToDouble(column -> column.type().layout() == Layout.LONG ? 1 : LARGE_VALUE)
                    .sum();
            leaves.add(new JoinTree(
                    1L << leaves.size(), null, null, estimate, width, JoinCost.of(relation.plan(), estimator)));
        }
    }

    List<JoinTree> leaves() {
        return leaves;
    }

    /// The join of two disjoint trees, or null if it is not valid, or is a cross product that is not allowed.
    @Nullable
    JoinTree join(JoinTree first, JoinTree second, boolean allowProduct) {
        JoinGraph.Relation firstDependent = graph.dependent(first.relations());
        JoinGraph.Relation secondDependent = graph.dependent(second.relations());
        if (firstDependent != null) {
            return secondDependent == null ? attach(second, first, firstDependent) : null;
        }
        if (secondDependent != null) {
            return attach(first, second, secondDependent);
        }
        long firstSet = first.relations();
        long secondSet = second.relations();
        boolean hashed = false;
        boolean connected = false;
        for (JoinGraph.KeyClass keys : graph.keyClasses) {
            hashed |= (keys.relations() & firstSet) != 0 && (keys.relations() & secondSet) != 0;
        }
        for (JoinGraph.Condition condition : graph.conditions) {
            if (appliesBetween(condition, firstSet, secondSet)) {
                connected = true;
                hashed |= condition.isKey(firstSet, secondSet);
            }
        }
        if (!hashed && !connected && !allowProduct) {
            return null;
        }
        // Between equals the relation that was written first is probed, and so keeps its order.
        boolean firstIsProbed = first.rows() == second.rows()
                ? Long.lowestOneBit(firstSet) < Long.lowestOneBit(secondSet)
                : first.rows() > second.rows();
        JoinTree probe = firstIsProbed ? first : second;
        JoinTree build = firstIsProbed ? second : first;
        Estimate estimate = estimates.computeIfAbsent(firstSet | secondSet, _ -> {
            List<Expression> conjuncts = keysBetween(probe.relations(), build.relations());
            conditionsBetween(firstSet, secondSet).forEach(condition -> conjuncts.add(condition.conjunct()));
            return new JoinEstimate(probe.estimate(), build.estimate(), conjuncts).result(JoinKind.INNER);
        });
        JoinCost cost = hashed
                ? JoinCost.ofHashJoin(probe, build, passing(probe, build, estimate), estimate.rows())
                : JoinCost.ofNestedLoop(probe, build, estimate.rows());
        return new JoinTree(firstSet | secondSet, probe, build, estimate, probe.width() + build.width(), cost);
    }

    /// The share of the probe rows that runtime filters let through. Each key has a filter of its own, so with
    /// several keys a row passes though no one build row has them all.
    private double passing(JoinTree probe, JoinTree build, Estimate result) {
        double matching = Math.min(1, result.rows() / probe.rows());
        int keys = 0;
        for (JoinGraph.KeyClass keyClass : graph.keyClasses) {
            keys += (keyClass.relations() & probe.relations()) != 0 && (keyClass.relations() & build.relations()) != 0
                    ? 1
                    : 0;
        }
        double keyByKey = keys > 1 ? 1 : 0;
        for (JoinGraph.KeyClass keyClass : graph.keyClasses) {
            if (keys > 1
                    && (keyClass.relations() & probe.relations()) != 0
                    && (keyClass.relations() & build.relations()) != 0) {
                keyByKey *= Math.min(1, distinct(keyClass, build) / distinct(keyClass, probe));
            }
        }
        return Math.max(matching, keyByKey);
    }

    private double distinct(JoinGraph.KeyClass keyClass, JoinTree side) {
        double fewest = side.rows();
        for (Column column : keyClass.columns()) {
            if (JoinGraph.covers(side.relations(), graph.owner(column))) {
                fewest = Math.min(fewest, side.estimate().distinct(column));
            }
        }
        return fewest;
    }

    private @Nullable JoinTree attach(JoinTree left, JoinTree right, JoinGraph.Relation dependent) {
        if (!JoinGraph.covers(left.relations(), dependent.needs())) {
            return null;
        }
        Join join = Objects.requireNonNull(dependent.join());
        long all = left.relations() | right.relations();
        JoinEstimate sizes = Estimator.join(join, left.estimate(), right.estimate());
        Estimate estimate = estimates.computeIfAbsent(
                all,
                _ -> Selectivity.filter(
                        sizes.result(join.kind()),
                        conditionsBetween(left.relations(), right.relations()).stream()
                                .map(JoinGraph.Condition::conjunct)
                                .toList()));
        JoinCost cost;
        if (left.rows() < right.rows() && join.nullAware() == null) {
            cost = JoinCost.ofHashJoin(right, left, Math.min(1, sizes.pairs() / right.rows()), estimate.rows());
        } else {
            double passing = join.kind() == JoinKind.SEMI ? Math.min(1, estimate.rows() / left.rows()) : 1;
            cost = JoinCost.ofHashJoin(left, right, passing, estimate.rows());
        }
        double width = left.width() + (join.kind().outputsRight() ? right.width() : 0);
        return new JoinTree(all, left, right, estimate, width, cost);
    }

    LogicalPlan toPlan(JoinTree tree) {
        JoinTree left = tree.left();
        JoinTree right = tree.right();
        if (left == null || right == null) {
            return graph.relations
                    .get(Long.numberOfTrailingZeros(tree.relations()))
                    .plan();
        }
        JoinGraph.Relation dependent = graph.dependent(right.relations());
        List<Expression> inside = keysBetween(left.relations(), right.relations());
        List<Expression> above = new ArrayList<>();
        List<JoinGraph.Condition> conditions = conditionsBetween(left.relations(), right.relations());
        conditions.sort(Comparator.comparing(JoinGraph.Condition::canFail));
        for (JoinGraph.Condition condition : conditions) {
            // In the join's condition, an equality would be made a key and be evaluated ahead of its guards.
            boolean waits = condition.canFail()
                    && !condition.isKey(left.relations(), right.relations())
                    && (!above.isEmpty() || looksLikeKey(condition.conjunct(), left.relations()));
            (dependent != null || waits ? above : inside).add(condition.conjunct());
        }
        Join join = dependent == null ? null : dependent.join();
        return Predicates.filter(
                join == null
                        ? new Join(JoinKind.INNER, toPlan(left), toPlan(right), Expressions.and(inside))
                        : join.with(toPlan(left), toPlan(right), join.condition()),
                above);
    }

    private boolean looksLikeKey(Expression conjunct, long left) {
        return Predicates.joinKey(conjunct, column -> JoinGraph.covers(left, graph.owner(column))) != null;
    }

    private List<JoinGraph.Condition> conditionsBetween(long left, long right) {
        List<JoinGraph.Condition> between = new ArrayList<>(graph.conditions);
        between.removeIf(condition -> !appliesBetween(condition, left, right));
        return between;
    }

    private static boolean appliesBetween(JoinGraph.Condition condition, long left, long right) {
        return JoinGraph.covers(left | right, condition.needs())
                && (condition.needs() & left) != 0
                && (condition.needs() & right) != 0;
    }

    /// One equality for each class that both sides have: within a side its columns are equal already.
    private List<Expression> keysBetween(long left, long right) {
        List<Expression> keys = new ArrayList<>();
        for (JoinGraph.KeyClass keyClass : graph.keyClasses) {
            if ((keyClass.relations() & left) != 0 && (keyClass.relations() & right) != 0) {
                keys.add(equalities.computeIfAbsent(
                        new Predicates.ColumnEquality(representative(keyClass, left), representative(keyClass, right)),
                        pair -> Predicates.compare(Call.EQUAL, pair.left(), pair.right())));
            }
        }
        return keys;
    }

    /// The column of the smallest relation. A runtime filter on it shrinks that build side, whose own filter then
    /// passes the gain on to the larger relations.
    private Column representative(JoinGraph.KeyClass keyClass, long side) {
        return keyClass.columns().stream()
                .filter(column -> JoinGraph.covers(side, graph.owner(column)))
                .min(Comparator.comparingDouble(column -> leaves.get(Long.numberOfTrailingZeros(graph.owner(column)))
                        .rows()))
                .orElseThrow();
    }
}
