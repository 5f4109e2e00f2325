package dev.vonk.planner.optimizer.join;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.statistics.Estimator;
import java.util.Set;

/// A semi join on grouping keys keeps or drops whole groups, so it may as well drop their rows, which pays if it keeps
/// few.
public record PushSemiJoinsBelowAggregates(Estimator estimator) implements Rule.Local {
    private static final double MOST_KEPT = 0.25;

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Join join
                && join.kind() == JoinKind.SEMI
                && join.left() instanceof Project between
                && between.input() instanceof Aggregate
                && Projections.onlyRenames(between)) {
            Join lowered = join.with(
                    between.input(),
                    join.right(),
                    Expressions.substitute(join.condition(), Projections.definitions(between)));
            LogicalPlan pushed = rewrite(lowered);
            return pushed == lowered ? node : new Project(pushed, between.assignments());
        }
        if (!(node instanceof Join join)
                || join.kind() != JoinKind.SEMI
                || !(join.left() instanceof Aggregate(var input, var keys, var measures))
                || measures.isEmpty()
                || keys.isEmpty()
                || PlanProperties.isVolatile(join)
                || PlanProperties.isVolatile(join.left())) {
            return node;
        }
        Set<Column> read = Expressions.columns(join.condition());
        read.retainAll(Set.copyOf(join.left().output()));
        boolean onKeys = read.stream()
                .allMatch(column -> keys.contains(column) && Predicates.equalMeansIdentical(column.type()));
        return onKeys && estimator.rows(join) <= MOST_KEPT * estimator.rows(join.left())
                ? new Aggregate(join.with(input, join.right(), join.condition()), keys, measures)
                : node;
    }
}
