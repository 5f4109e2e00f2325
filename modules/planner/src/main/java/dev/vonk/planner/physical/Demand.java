package dev.vonk.planner.physical;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.collation.SortKeys;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What the rest of the query asks of a subplan.
///
/// @param columns the only ones that will be read
/// @param ordered whether the order and the partitions of the rows matter
/// @param filters runtime filters that rows will have to pass further up, and that a scan may therefore apply early
record Demand(Set<Column> columns, boolean ordered, List<Offer> filters) {
    /// With a `key`, the filter is on that function of the column, and serves only to prune partitions.
    record Offer(
            int filter,
            Column column,
            boolean selective,
            @Nullable Expression key) {
        Offer on(Column other) {
            return new Offer(filter, other, selective, key);
        }

        /// The offer of a filter on `value`, to the rows from which that is computed.
        static Optional<Offer> of(int filter, Expression value, boolean selective) {
            return JoinPlanner.columnBehind(value)
                    .map(column -> new Offer(filter, column, selective, null))
                    .or(() -> onArgumentOf(filter, value, selective));
        }

        /// The offer for the rows from which `value` is computed, where this one is on `value`.
        Optional<Offer> behind(Expression value) {
            return key == null
                    ? of(filter, value, selective)
                    : JoinPlanner.columnBehind(value).map(this::on);
        }

        /// Offers pass through groups and equalities, where a floating or collated value stands for others
        /// that a function might tell from it.
        private static Optional<Offer> onArgumentOf(int filter, Expression value, boolean selective) {
            List<Column> read = List.copyOf(Expressions.columns(value));
            if (read.size() != 1 || Expressions.isVolatile(value)) {
                return Optional.empty();
            }
            DataType type = read.getFirst().type();
            boolean plain = type.layout() == Layout.LONG
                    ? !type.isFloating()
                    : type instanceof StringType && SortKeys.of(type) == null;
            return plain
                    ? Optional.of(new Offer(
                            filter,
                            read.getFirst(),
                            selective,
                            Planned.bind(List.of(value), read).getFirst()))
                    : Optional.empty();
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
