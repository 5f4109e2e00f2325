package dev.vonk.planner.optimizer.python;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Moves each Python call out of its expression, into an operator right below. It runs last, so that the other rules
/// see nothing but a call that can fail.
public final class ExtractPythonCalls implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return Plans.transformUp(
                plan,
                node -> Plans.expressions(node).stream().anyMatch(PythonCall::isIn)
                        ? Projections.select(extract(node), node.output())
                        : node);
    }

    private static LogicalPlan extract(LogicalPlan node) {
        return switch (node) {
            case Filter filter -> filter(filter.input(), Expressions.conjuncts(filter.condition()));
            case Join join -> join(join);
            default -> {
                CallLayers layers = new CallLayers();
                yield Plans.mapInputs(Plans.mapExpressions(node, layers::extract), layers::over);
            }
        };
    }

    /// The conjuncts before the first call drop their rows first, where a scan can apply them.
    private static LogicalPlan filter(LogicalPlan input, List<Expression> conjuncts) {
        List<Expression> first =
                conjuncts.stream().takeWhile(each -> !PythonCall.isIn(each)).toList();
        CallLayers layers = new CallLayers();
        Expression rest = layers.extract(Expressions.and(conjuncts.subList(first.size(), conjuncts.size())));
        return Predicates.filter(layers.over(Predicates.filter(input, first)), Expressions.conjuncts(rest));
    }

    /// An inner join keeps only the calls in its keys, and has the others run on its result.
    private static LogicalPlan join(Join join) {
        Set<Column> leftColumns = new HashSet<>(join.left().output());
        List<Expression> own = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(join.condition())) {
            boolean waits = PythonCall.isIn(conjunct) || (!above.isEmpty() && Expressions.canFail(conjunct));
            boolean moves = waits
                    && join.kind() == JoinKind.INNER
                    && Predicates.joinKey(conjunct, leftColumns::contains) == null;
            (moves ? above : own).add(conjunct);
        }
        CallLayers left = new CallLayers();
        CallLayers right = new CallLayers();
        Join plain = (Join) Plans.mapExpressions(
                join.with(join.left(), join.right(), Expressions.and(own)),
                each -> toSides(each, leftColumns, left, right));
        return filter(plain.with(left.over(join.left()), right.over(join.right()), plain.condition()), above);
    }

    private static Expression toSides(
            Expression expression, Set<Column> leftColumns, CallLayers left, CallLayers right) {
        Set<Column> read = Expressions.columns(expression);
        if (leftColumns.containsAll(read)) {
            return left.extract(expression);
        } else if (Collections.disjoint(leftColumns, read)) {
            return right.extract(expression);
        } else if (PythonCall.of(expression) != null
                || (expression instanceof Expression.Lambda && PythonCall.isIn(expression))) {
            throw VonkException.analysis(
                    "UNSUPPORTED_FEATURE.PYTHON_UDF_IN_ON_CLAUSE",
                    "A Python function can read both sides of a join only if the join is an inner one.");
        }
        return Expressions.mapChildren(expression, child -> toSides(child, leftColumns, left, right));
    }
}
