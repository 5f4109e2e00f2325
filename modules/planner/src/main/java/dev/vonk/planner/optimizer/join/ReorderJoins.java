package dev.vonk.planner.optimizer.join;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Puts each tree of inner, semi, anti and left joins in its cheapest order, with every condition at the first join
/// that has its columns. [JoinGraph] says which orders are valid, and [JoinCost] what they cost.
public record ReorderJoins(Estimator estimator) implements Rule {
    /// Trying every order takes three times as long with each relation more.
    private static final int MOST_RELATIONS_FOR_FULL_SEARCH = 12;

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return reorder(plan, this::apply);
    }

    /// Only for the joins at the top of the plan, with nothing but filters and projections above them.
    public LogicalPlan applyAtTop(LogicalPlan plan) {
        return plan instanceof Join || plan instanceof LogicalPlan.Project || plan instanceof LogicalPlan.Filter
                ? reorder(plan, this::applyAtTop)
                : plan;
    }

    private LogicalPlan reorder(LogicalPlan plan, UnaryOperator<LogicalPlan> below) {
        if (!(plan instanceof Join join) || !JoinGraph.canTakeApart(join)) {
            return Plans.mapInputs(plan, below);
        }
        JoinTrees trees = new JoinTrees(new JoinGraph(join, below), estimator);
        JoinTree best = trees.leaves().size() <= MOST_RELATIONS_FOR_FULL_SEARCH ? searchFully(trees) : null;
        return Projections.select(trees.toPlan(best != null ? best : searchGreedily(trees)), join.output());
    }

    /// The cheapest tree of any shape, from the cheapest for each connected subset. Null if a cross product is
    /// needed.
    private static @Nullable JoinTree searchFully(JoinTrees trees) {
        @Nullable JoinTree[] best = new JoinTree[1 << trees.leaves().size()];
        trees.leaves().forEach(leaf -> best[(int) leaf.relations()] = leaf);
        for (int set = 1; set < best.length; set++) {
            // The lowest relation stays in the first part, so that each split is met once.
            int movable = set & (set - 1);
            for (int part = movable; part != 0; part = (part - 1) & movable) {
                JoinTree first = best[set ^ part];
                JoinTree second = best[part];
                if (first != null && second != null) {
                    best[set] = cheaper(best[set], trees.join(first, second, false));
                }
            }
        }
        return best[best.length - 1];
    }

    private static @Nullable JoinTree cheaper(@Nullable JoinTree known, @Nullable JoinTree candidate) {
        return known == null
                        || (candidate != null
                                && candidate.cost().total() < known.cost().total())
                ? candidate
                : known;
    }

    /// Makes the join with the smallest result again and again, and a cross product only when there is no other.
    private static JoinTree searchGreedily(JoinTrees trees) {
        List<JoinTree> forest = new ArrayList<>(trees.leaves());
        while (forest.size() > 1) {
            JoinTree connected = smallestJoin(trees, forest, false);
            JoinTree chosen = connected != null ? connected : Objects.requireNonNull(smallestJoin(trees, forest, true));
            forest.removeIf(tree -> JoinGraph.covers(chosen.relations(), tree.relations()));
            forest.add(chosen);
        }
        return forest.getFirst();
    }

    private static @Nullable JoinTree smallestJoin(JoinTrees trees, List<JoinTree> forest, boolean allowProduct) {
        JoinTree smallest = null;
        for (int i = 0; i < forest.size(); i++) {
            for (int j = i + 1; j < forest.size(); j++) {
                JoinTree candidate = trees.join(forest.get(i), forest.get(j), allowProduct);
                if (candidate != null && (smallest == null || candidate.rows() < smallest.rows())) {
                    smallest = candidate;
                }
            }
        }
        return smallest;
    }
}
