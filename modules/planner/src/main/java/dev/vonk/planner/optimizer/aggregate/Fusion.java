package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One plan that holds the rows of two others over the same tables. The rows of each are those that meet its view's
/// conditions.
record Fusion(LogicalPlan plan, View first, View second) {
    /// @param definitions the columns of the original plan that the fused one lacks, in its terms
    record View(Map<Column, Expression> definitions, List<Expression> conditions) {
        Expression translate(Expression expression) {
            return Expressions.substitute(expression, definitions);
        }

        View plus(View other) {
            Map<Column, Expression> all = new HashMap<>(definitions);
            all.putAll(other.definitions);
            return new View(all, concat(conditions, other.conditions));
        }

        private @Nullable View through(Project project) {
            Map<Column, Expression> all = new HashMap<>(definitions);
            for (Assignment each : project.assignments()) {
                Expression value = Projections.inline(each.value(), definitions);
                if (value == null) {
                    return null;
                }
                all.put(each.column(), value);
            }
            return new View(all, conditions);
        }
    }

    /// Null unless the plans are the same scans and inner joins under their filters and projections.
    static @Nullable Fusion of(LogicalPlan first, LogicalPlan second) {
        if (first instanceof Project project) {
            Fusion below = of(project.input(), second);
            View view = below == null ? null : below.first.through(project);
            return below == null || view == null ? null : new Fusion(below.plan, view, below.second);
        }
        if (second instanceof Project project) {
            Fusion below = of(first, project.input());
            View view = below == null ? null : below.second.through(project);
            return below == null || view == null ? null : new Fusion(below.plan, below.first, view);
        }
        if (first instanceof Filter || second instanceof Filter) {
            Fusion below = of(unfiltered(first), unfiltered(second));
            return below == null
                    ? null
                    : below.filtered(conjuncts(first, below.first), conjuncts(second, below.second));
        }
        if (first instanceof Scan one && second instanceof Scan other) {
            return one.table().equals(other.table()) ? ofScans(one, other) : null;
        }
        return first instanceof Join one && second instanceof Join other ? ofJoins(one, other) : null;
    }

    private static Fusion ofScans(Scan first, Scan second) {
        List<Integer> fields = new ArrayList<>(first.fields());
        List<Column> output = new ArrayList<>(first.output());
        Map<Column, Expression> same = new HashMap<>();
        for (int i = 0; i < second.fields().size(); i++) {
            int position = fields.indexOf(second.fields().get(i));
            if (position >= 0) {
                same.put(second.output().get(i), output.get(position));
            } else {
                fields.add(second.fields().get(i));
                output.add(second.output().get(i));
            }
        }
        return new Fusion(
                new Scan(first.table(), List.copyOf(fields), List.copyOf(output)),
                new View(Map.of(), List.of()),
                new View(same, List.of()));
    }

    private static @Nullable Fusion ofJoins(Join first, Join second) {
        if (first.kind() != JoinKind.INNER
                || second.kind() != JoinKind.INNER
                || !first.hint().equals(second.hint())) {
            return null;
        }
        Fusion left = of(first.left(), second.left());
        Fusion right = left == null ? null : of(first.right(), second.right());
        if (left == null || right == null) {
            return null;
        }
        View one = left.first.plus(right.first);
        View other = left.second.plus(right.second);
        Expression condition = one.translate(first.condition());
        return condition.equals(other.translate(second.condition())) && Predicates.isHarmless(condition)
                ? new Fusion(first.with(left.plan, right.plan, condition), one, other)
                : null;
    }

    /// What both ask stays a filter. Of the rest, a row must meet what one of them asks.
    private @Nullable Fusion filtered(List<Expression> ofFirst, List<Expression> ofSecond) {
        boolean same = ofFirst.equals(ofSecond) && first.conditions.isEmpty() && second.conditions.isEmpty();
        if (!same && !concat(ofFirst, ofSecond).stream().allMatch(Predicates::isHarmless)) {
            return null;
        }
        List<Expression> kept =
                new ArrayList<>(ofFirst.stream().filter(ofSecond::contains).toList());
        List<Expression> onlyFirst =
                ofFirst.stream().filter(each -> !kept.contains(each)).toList();
        List<Expression> onlySecond =
                ofSecond.stream().filter(each -> !kept.contains(each)).toList();
        if (!onlyFirst.isEmpty() && !onlySecond.isEmpty()) {
            kept.add(Predicates.or(Predicates.withoutRepeats(concat(branches(onlyFirst), branches(onlySecond)))));
        }
        return new Fusion(
                Predicates.filter(plan, kept),
                first.plus(new View(Map.of(), onlyFirst)),
                second.plus(new View(Map.of(), onlySecond)));
    }

    private static List<Expression> branches(List<Expression> conjuncts) {
        Expression all = Expressions.and(conjuncts);
        return all instanceof Expression.Or or ? or.terms() : List.of(all);
    }

    private static LogicalPlan unfiltered(LogicalPlan plan) {
        return plan instanceof Filter filter ? filter.input() : plan;
    }

    private static List<Expression> conjuncts(LogicalPlan plan, View view) {
        return plan instanceof Filter filter ? Expressions.conjuncts(view.translate(filter.condition())) : List.of();
    }

    private static List<Expression> concat(List<Expression> first, List<Expression> second) {
        List<Expression> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
