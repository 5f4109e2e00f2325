package dev.vonk.planner.optimizer.filter;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.EqualColumns;
import dev.vonk.planner.algebra.Predicates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// Carries a filter on a join key over to the other side: where `a = b` and `a < 5`, only rows with `b < 5` can match.
/// This needs a type whose equal values cannot be told apart, and a filter that cannot fail on the new rows.
final class InferFiltersAcrossEqualities {
    private InferFiltersAcrossEqualities() {}

    /// Conjuncts that a row of `target` must meet to match a row of `source` under `condition`.
    static List<Expression> infer(List<Expression> condition, LogicalPlan source, LogicalPlan target) {
        List<Expression> inferred = new ArrayList<>();
        for (Expression conjunct : condition) {
            Predicates.ColumnEquality key = Predicates.ColumnEquality.of(conjunct);
            if (key == null || !Predicates.equalMeansIdentical(key.left().type())) {
                continue;
            }
            List<Column> targetColumns = target.output();
            boolean leftIsTarget = targetColumns.contains(key.left());
            if (leftIsTarget != targetColumns.contains(key.right())) {
                Column to = leftIsTarget ? key.left() : key.right();
                collect(source, Set.of(leftIsTarget ? key.right() : key.left()), to, inferred);
            }
        }
        return inferred;
    }

    /// Adds what `plan` guarantees about any of `equal`, which all hold the key, as conjuncts on `to`.
    private static void collect(LogicalPlan plan, Set<Column> equal, Column to, List<Expression> inferred) {
        if (equal.isEmpty()) {
            return;
        }
        switch (plan) {
            case Filter(var input, var condition) ->
                collect(input, learn(condition, equal, to, inferred), to, inferred);
            case Project(var input, var assignments) -> {
                Set<Column> sources = new HashSet<>();
                for (Assignment assignment : assignments) {
                    if (assignment.value() instanceof Column source && equal.contains(assignment.column())) {
                        sources.add(source);
                    }
                }
                collect(input, sources, to, inferred);
            }
            // A padded row has a null key and matches nothing, so the filters below an outer join count too.
            case Join join -> {
                Set<Column> all = join.kind() == JoinKind.INNER ? learn(join.condition(), equal, to, inferred) : equal;
                for (LogicalPlan side : Plans.inputs(join)) {
                    collect(
                            side,
                            side.output().stream().filter(all::contains).collect(Collectors.toSet()),
                            to,
                            inferred);
                }
            }
            case Aggregate _, Sort _, Limit _, Repartition _, Coalesce _, Hinted _ ->
                collect(Plans.inputs(plan).getFirst(), equal, to, inferred);
            default -> {}
        }
    }

    /// Adds what `condition` says about the key, and returns all the columns now known to hold it.
    private static Set<Column> learn(Expression condition, Set<Column> equal, Column to, List<Expression> inferred) {
        List<Expression> conjuncts = Expressions.conjuncts(condition);
        EqualColumns classes = new EqualColumns();
        for (Expression conjunct : conjuncts) {
            Predicates.ColumnEquality equality = Predicates.ColumnEquality.of(conjunct);
            if (equality != null) {
                classes.add(equality);
            }
        }
        Map<Column, Column> renamed = new HashMap<>();
        equal.forEach(known -> classes.classOf(known).forEach(column -> renamed.put(column, to)));
        for (Expression conjunct : conjuncts) {
            Set<Column> columns = Expressions.columns(conjunct);
            if (columns.size() == 1
                    && renamed.keySet().containsAll(columns)
                    && Predicates.argumentOf(Call.IS_NOT_NULL, conjunct) == null
                    && Predicates.isHarmless(conjunct)) {
                inferred.add(Expressions.substitute(conjunct, renamed));
            }
        }
        return renamed.keySet();
    }
}
