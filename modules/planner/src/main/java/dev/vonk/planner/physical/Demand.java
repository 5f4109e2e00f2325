package dev.vonk.planner.physical;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// What the rest of the query asks of a subplan.
///
/// @param columns the only ones that will be read
/// @param ordered whether the order and the partitions of the rows matter
/// @param filters runtime filters that rows will have to pass further up, and that a scan may therefore apply early
record Demand(Set<Column> columns, boolean ordered, List<Offer> filters) {
    record Offer(int filter, Column column, boolean selective) {
        Offer on(Column other) {
            return new Offer(filter, other, selective);
        }
    }

    /// A demand for just what `expressions` read.
    static Demand of(Collection<? extends Expression> expressions, boolean ordered, List<Offer> filters) {
        return new Demand(Set.of(), ordered, filters).plus(expressions);
    }

    /// Also asks for what `expressions` read. A volatile one gives each row a result that depends on the rows
    /// before it, so those must be all there, and in order.
    Demand plus(Collection<? extends Expression> expressions) {
        Set<Column> all = new HashSet<>(columns);
        expressions.forEach(expression -> Expressions.collectColumns(expression, all));
        return expressions.stream().anyMatch(Expressions::isVolatile)
                ? new Demand(all, true, List.of())
                : new Demand(all, ordered, filters);
    }

    /// For the input of a node that counts rows or places them.
    Demand exactly() {
        return new Demand(columns, true, List.of());
    }
}
