package dev.vonk.planner.physical;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.Project;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A physical subplan, and what each of its positions holds: a column, or a key that was computed for the node above.
///
/// @param single whether all rows are known to be in one partition
record Planned(PhysicalPlan plan, List<? extends Expression> layout, boolean single) {
    /// The same layout from a node on top of this one.
    Planned under(PhysicalPlan parent) {
        return new Planned(parent, layout, single);
    }

    Planned exchanged(Partitioning partitioning, boolean ordered) {
        boolean toOne = partitioning instanceof Partitioning.Single;
        return toOne && single ? this : new Planned(new Exchange(plan, partitioning, ordered), layout, toOne);
    }

    int position(Expression value) {
        return layout.indexOf(value);
    }

    List<Ordering> orderings(List<SortKey> keys) {
        return keys.stream()
                .map(key -> new Ordering(position(key.value()), key.ascending(), key.nullsFirst()))
                .toList();
    }

    Expression bind(Expression expression) {
        return bind(List.of(expression), layout).getFirst();
    }

    /// Replaces columns by their positions in `layout`.
    static List<Expression> bind(List<? extends Expression> expressions, List<? extends Expression> layout) {
        Map<Column, Integer> positions = new HashMap<>();
        for (int i = 0; i < layout.size(); i++) {
            if (layout.get(i) instanceof Column column) {
                positions.putIfAbsent(column, i);
            }
        }
        return expressions.stream()
                .map(expression -> Expressions.transformUp(
                        expression,
                        node -> node instanceof Column column && positions.containsKey(column)
                                ? new Input(positions.get(column), column.type(), column.nullable())
                                : node))
                .toList();
    }

    /// Exactly `values`, known from here on as `names`.
    Planned project(List<? extends Expression> values, List<? extends Expression> names) {
        return new Planned(values.equals(layout) ? plan : new Project(plan, bind(values, layout)), names, single);
    }

    /// The columns among `wanted`, and `keys` at positions of their own: what is worth sending through an
    /// exchange.
    Planned keeping(Set<Column> wanted, List<? extends Expression> keys) {
        Set<Expression> kept = new LinkedHashSet<>(layout);
        kept.removeIf(value -> !(value instanceof Column column && (wanted.contains(column) || keys.contains(column))));
        kept.addAll(keys);
        return project(List.copyOf(kept), List.copyOf(kept));
    }
}
