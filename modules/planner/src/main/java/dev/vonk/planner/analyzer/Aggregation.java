package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// The grouping keys and the aggregate calls of one query block, gathered while its clauses are resolved.
///
/// An expression is first resolved against the block's input, with a column standing for each aggregate call in it.
/// When the keys are known, [#overGroups] makes it read those instead of the input.
final class Aggregation {
    private final Scope input;
    private final Map<Expression, Column> keys = new LinkedHashMap<>();
    private final Map<AggregateCall, Column> measures = new LinkedHashMap<>();
    private final Set<Column> measureColumns = new HashSet<>();

    Aggregation(Scope input) {
        this.input = input;
    }

    /// The column with the result of `call`. Equal calls share one.
    Column measure(AggregateCall call) {
        Column column =
                measures.computeIfAbsent(call, _ -> Column.fresh(call.function(), call.type(), call.nullable()));
        measureColumns.add(column);
        return column;
    }

    void groupBy(Expression key) {
        if (Ordering.holdsMap(key.type())) {
            throw VonkException.unsupported("grouping by a map");
        }
        keys.computeIfAbsent(
                key, _ -> key instanceof Column column && isInput(column) ? column : Column.fresh("key", key));
    }

    boolean hasMeasures() {
        return !measures.isEmpty();
    }

    boolean hasKeys() {
        return !keys.isEmpty();
    }

    boolean isKey(Column column) {
        return keys.containsKey(column);
    }

    boolean isReadByKey(Column column) {
        return keys.keySet().stream().anyMatch(key -> Expressions.columns(key).contains(column));
    }

    boolean isReadByMeasure(Column column) {
        return measures.keySet().stream().anyMatch(call -> columns(call).contains(column));
    }

    boolean usesMeasure(Expression expression) {
        return !Collections.disjoint(measureColumns, Expressions.columns(expression));
    }

    /// `expression` with each grouping expression in it replaced by its key.
    Expression overGroups(Expression expression) {
        Column key = expression instanceof Literal ? null : keys.get(expression);
        return key != null ? key : Expressions.mapChildren(expression, this::overGroups);
    }

    /// A column of the input that the result of [#overGroups] still reads, though a group has no one value for it.
    Optional<Column> ungrouped(Expression overGroups) {
        return Expressions.columns(overGroups).stream()
                .filter(column -> !isKey(column) && isInput(column))
                .findFirst();
    }

    LogicalPlan plan(LogicalPlan rows) {
        List<Assignment> computed = keys.entrySet().stream()
                .map(key -> new Assignment(key.getValue(), key.getKey()))
                .filter(assignment -> !assignment.isIdentity())
                .toList();
        LogicalPlan keyed = computed.isEmpty()
                ? rows
                : new Project(
                        rows,
                        Stream.concat(rows.output().stream().map(Assignment::identity), computed.stream())
                                .toList());
        return new Aggregate(
                keyed,
                List.copyOf(keys.values()),
                measures.entrySet().stream()
                        .map(measure -> new Measure(measure.getValue(), measure.getKey()))
                        .toList());
    }

    static Set<Column> columns(AggregateCall call) {
        Set<Column> read = new LinkedHashSet<>();
        Stream.concat(call.arguments().stream(), Stream.ofNullable(call.filter()))
                .forEach(expression -> Expressions.collectColumns(expression, read));
        return read;
    }

    private boolean isInput(Column column) {
        return input.holding(column) != null;
    }
}
