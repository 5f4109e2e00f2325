package dev.vonk.planner.physical;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.Replanner;
import dev.vonk.planner.optimizer.join.ReorderJoins;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/// Remembers what each join was planned from, so that a tree of joins can be planned again while the query runs.
///
/// A finished side may have lost rows to the runtime filters of the old plan. Those rows could not have changed the
/// result, so they cannot change that of any equivalent plan.
final class JoinReplanner implements Replanner {
    private final PhysicalPlanner planner;
    private final Estimator estimator;
    private final Settings settings;
    private final IdentityHashMap<HashJoin, Origin> origins = new IdentityHashMap<>();

    /// A logical join, what was asked of it, and what it and its sides became.
    record Origin(
            Join join, Demand demand, OptionalLong broadcastLimit, Planned result, Planned build, Planned probe) {}

    JoinReplanner(PhysicalPlanner planner, Estimator estimator, Settings settings) {
        this.planner = planner;
        this.estimator = estimator;
        this.settings = settings;
    }

    void remember(HashJoin join, Origin origin) {
        origins.put(join, origin);
    }

    @Override
    public synchronized Expectation expectation(HashJoin join, boolean ofBuildSide) {
        Origin origin = requireNonNull(origins.get(join));
        return new Expectation(
                estimator.rows(JoinPlanner.side(origin.join, ofBuildSide == join.buildsLeft())), origin.broadcastLimit);
    }

    @Override
    public synchronized Optional<PhysicalPlan> replan(
            HashJoin top, IdentityHashMap<PhysicalPlan, FinishedSide> finished, boolean reorder) {
        IdentityHashMap<LogicalPlan, HashJoin> affected = new IdentityHashMap<>();
        for (PhysicalPlan node : PhysicalPlans.nodes(top)) {
            if (node instanceof HashJoin join
                    && (finished.containsKey(join.build()) || finished.containsKey(join.probe()))) {
                affected.put(requireNonNull(origins.get(join)).join, join);
            }
        }
        Origin origin = requireNonNull(origins.get(top));
        IdentityHashMap<PhysicalPlan, FinishedSide> unplaced = new IdentityHashMap<>(finished);
        LogicalPlan rest = withStages(origin.join, affected, unplaced);
        if (!unplaced.isEmpty()) {
            return Optional.empty();
        }
        if (reorder && settings.get(Setting.OPTIMIZER) && settings.get(Setting.ENHANCEMENTS)) {
            rest = new ReorderJoins(estimator).applyAtTop(rest);
        }
        Planned planned = planner.plan(rest, origin.demand).project(origin.result.layout(), origin.result.layout());
        // The nodes above were planned for rows in one partition.
        return Optional.of((origin.result.single()
                        ? planned.exchanged(new Partitioning.Single(), origin.demand.ordered())
                        : planned)
                .plan());
    }

    private LogicalPlan withStages(
            LogicalPlan plan,
            IdentityHashMap<LogicalPlan, HashJoin> affected,
            IdentityHashMap<PhysicalPlan, FinishedSide> unplaced) {
        HashJoin physical = affected.get(plan);
        if (physical == null) {
            return Plans.mapInputs(plan, input -> withStages(input, affected, unplaced));
        }
        Origin origin = requireNonNull(origins.get(physical));
        Map<Expression, Column> computedKeys = new HashMap<>();
        List<LogicalPlan> sides = new ArrayList<>();
        for (boolean left : List.of(true, false)) {
            LogicalPlan side = JoinPlanner.side(origin.join, left);
            Planned planned = left == physical.buildsLeft() ? origin.build : origin.probe;
            FinishedSide done = unplaced.remove(planned.plan());
            sides.add(done == null ? withStages(side, affected, unplaced) : leaf(side, planned, done, computedKeys));
        }
        Join join = origin.join.with(sides.getFirst(), sides.getLast(), origin.join.condition());
        return computedKeys.isEmpty()
                ? join
                : Plans.mapExpressions(join, condition -> withKeys(condition, computedKeys));
    }

    /// The stage holds the keys that were computed for its join, and perhaps not the columns that they came from.
    /// Each such key becomes a column, which is added to `computedKeys`.
    private LogicalPlan leaf(
            LogicalPlan side, Planned planned, FinishedSide done, Map<Expression, Column> computedKeys) {
        List<Assignment> held = new ArrayList<>();
        for (Expression value : planned.layout()) {
            Column column = value instanceof Column own ? own : Column.fresh("key", value);
            if (!column.equals(value) && !Expressions.columns(value).isEmpty()) {
                computedKeys.put(value, column);
            }
            held.add(new Assignment(column, value));
        }
        Project original = new Project(side, held);
        LogicalPlan leaf = new Scan(
                new FinishedStage(original.schema(), done),
                IntStream.range(0, held.size()).boxed().toList(),
                original.output());
        estimator.measured(leaf, original, done.rows());
        return leaf;
    }

    private static Expression withKeys(Expression condition, Map<Expression, Column> computedKeys) {
        return Expressions.and(Expressions.mapAll(
                Expressions.conjuncts(condition),
                term -> Expressions.mapChildren(
                        term, operand -> computedKeys.containsKey(operand) ? computedKeys.get(operand) : operand)));
    }
}
