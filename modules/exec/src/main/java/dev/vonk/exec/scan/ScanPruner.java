package dev.vonk.exec.scan;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.metric.Metrics;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.PhysicalPlan.FilterLink;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Applies a scan's filters to what is known about rows that have not been read. It belongs to one thread.
public final class ScanPruner implements Pruner {
    private final Scan scan;
    private final List<ScanFilter> filters;
    private final Metrics metrics;
    private final Set<Integer> fields = new HashSet<>();
    private final List<ComputedKey> computedKeys = new ArrayList<>();
    private final Scratch scratch = new Scratch();

    /// A join's filter on a function of a partition column. It is worth evaluating once for a partition, not for
    /// rows.
    private record ComputedKey(int field, Evaluator key, RuntimeFilter filter) {}

    public ScanPruner(Scan scan, Map<Integer, RuntimeFilter> runtimeFilters, Metrics metrics) {
        this(scan, ScanFilter.allOf(scan, runtimeFilters, 0), metrics);
        for (FilterLink link : scan.runtimeFilters()) {
            RuntimeFilter filter = runtimeFilters.get(link.filter());
            if (filter != null && link.key() != null) {
                int field = scan.fields().get(link.position());
                computedKeys.add(new ComputedKey(field, Evaluator.of(link.key(), 0), filter));
                fields.add(field);
            }
        }
    }

    ScanPruner(Scan scan, List<ScanFilter> filters, Metrics metrics) {
        this.metrics = metrics;
        this.scan = scan;
        // A volatile filter must see every row that reaches it, and no other.
        this.filters =
                filters.stream().takeWhile(filter -> !filter.isVolatile()).toList();
        for (ScanFilter filter : this.filters) {
            for (int position : filter.columns()) {
                fields.add(scan.fields().get(position));
            }
        }
    }

    @Override
    public int fingerprint() {
        return scan.hashCode();
    }

    @Override
    public boolean reads(int field) {
        return scan.fields().contains(field);
    }

    @Override
    public void count(Metric metric, long amount) {
        metrics.add(metric, amount);
    }

    @Override
    public Set<Integer> fields() {
        return fields;
    }

    @Override
    public @Nullable List<Object> soughtValues(int field) {
        for (ScanFilter filter : filters) {
            if (filter instanceof ScanFilter.Written written
                    && filter.columns().length == 1
                    && scan.fields().get(filter.columns()[0]) == field) {
                List<Object> values = soughtBy(written.condition());
                if (values != null) {
                    return values;
                }
            }
        }
        return null;
    }

    /// For a condition that reads one column.
    private static @Nullable List<Object> soughtBy(Expression condition) {
        return switch (condition) {
            case And and ->
                and.terms().stream()
                        .map(ScanPruner::soughtBy)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
            case Or or -> {
                List<List<Object>> each = or.terms().stream()
                        .map(ScanPruner::soughtBy)
                        .filter(Objects::nonNull)
                        .toList();
                yield each.size() < or.terms().size()
                        ? null
                        : each.stream().flatMap(List::stream).toList();
            }
            case InList(Input _, List<Expression> items) -> constants(items);
            case Call call
            when call.function().equals(Call.EQUAL) || call.function().equals(Call.EQUAL_NULL_SAFE) ->
                call.argument(0) instanceof Input
                        ? constants(List.of(call.argument(1)))
                        : call.argument(1) instanceof Input ? constants(List.of(call.argument(0))) : null;
            default -> null;
        };
    }

    private static @Nullable List<Object> constants(List<Expression> items) {
        List<Object> values = new ArrayList<>();
        for (Expression item : items) {
            if (!(item instanceof Literal(var _, Object value)) || value == null) {
                return null;
            }
            values.add(value);
        }
        return values;
    }

    @Override
    public boolean mayMatch(IntFunction<ColumnStatistics> statisticsOfField) {
        IntFunction<ColumnStatistics> ofPosition =
                position -> statisticsOfField.apply(scan.fields().get(position));
        return filters.stream().allMatch(filter -> switch (filter) {
                    case ScanFilter.Written written -> mayBeTrue(written.condition(), ofPosition);
                    case ScanFilter.FromJoin join -> join.filter().mayMatch(ofPosition.apply(join.position()));
                    case ScanFilter.FromTopK top ->
                        top.cutOff().mayMatch(ofPosition.apply(top.position()), new Scratch());
                })
                || !Optimization.PRUNE_BY_STATISTICS.applies();
    }

    @Override
    public boolean mayMatch(int field, FlatVector values) {
        long mark = scratch.mark();
        try {
            Vector left = values;
            for (ScanFilter filter : filters) {
                if (left.size() > 0
                        && filter.columns().length == 1
                        && scan.fields().get(filter.columns()[0]) == field) {
                    Batch batch = new Batch(Collections.nCopies(scan.fields().size(), left), left.size());
                    left = left.take(filter.select(batch, scratch), scratch);
                }
            }
            for (ComputedKey computed : computedKeys) {
                if (left.size() > 0 && computed.field == field) {
                    Vector keys = computed.key.evaluate(
                            new Batch(List.of(left), left.size()), Selection.all(left.size()), scratch);
                    left = left.take(computed.filter.select(keys, scratch), scratch);
                }
            }
            return left.size() > 0 || !Optimization.PRUNE_BY_VALUES.applies();
        } catch (VonkException failsOnSomeValue) {
            // Whether that is an error depends on whether a row with the value gets this far.
            return true;
        } finally {
            scratch.release(mark);
        }
    }

    private static boolean mayBeTrue(Expression condition, IntFunction<ColumnStatistics> statistics) {
        return switch (condition) {
            case And and -> and.terms().stream().allMatch(term -> mayBeTrue(term, statistics));
            case Or or -> or.terms().stream().anyMatch(term -> mayBeTrue(term, statistics));
            case InList(Input column, List<Expression> items) ->
                items.stream().anyMatch(item -> mayCompare(statistics.apply(column.position()), Call.EQUAL, item, 1));
            case Call call
            when call.arguments().size() == 1 && call.argument(0) instanceof Input column ->
                switch (call.function()) {
                    case Call.IS_NULL -> statistics.apply(column.position()).nulls() != 0;
                    case Call.IS_NOT_NULL ->
                        !statistics.apply(column.position()).allNull();
                    default -> true;
                };
            case Call call
            when call.arguments().size() == 2 && call.argument(0) instanceof Input column ->
                mayCompare(statistics.apply(column.position()), call.function(), call.argument(1), 1);
            case Call call
            when call.arguments().size() == 2 && call.argument(1) instanceof Input column ->
                mayCompare(statistics.apply(column.position()), call.function(), call.argument(0), -1);
            default -> true;
        };
    }

    /// `side` is 1 where the column is the function's first argument, and -1 where it is the second.
    private static boolean mayCompare(ColumnStatistics column, String function, Expression other, int side) {
        int direction = switch (function) {
            case Call.LESS, Call.LESS_OR_EQUAL -> -side;
            case Call.GREATER, Call.GREATER_OR_EQUAL -> side;
            default -> 0;
        };
        boolean equality = function.equals(Call.EQUAL) || function.equals(Call.EQUAL_NULL_SAFE);
        if ((direction == 0 && !equality) || !(other instanceof Literal(var _, Object value)) || value == null) {
            return true;
        }
        int margin = function.equals(Call.LESS) || function.equals(Call.GREATER) ? 1 : 0;
        boolean reachesDown = direction > 0 || column.min() == null || Values.compare(value, column.min()) >= margin;
        boolean reachesUp = direction < 0 || column.max() == null || Values.compare(column.max(), value) >= margin;
        return reachesDown && reachesUp && !column.allNull();
    }
}
