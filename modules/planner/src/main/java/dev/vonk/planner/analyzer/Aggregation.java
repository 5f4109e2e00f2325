package dev.vonk.planner.analyzer;

import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.planner.algebra.Projections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The grouping keys and the aggregate calls of one query block, gathered while its clauses are resolved.
///
/// An expression is first resolved against the block's input, with a column standing for each aggregate call in it.
/// When the keys are known, [#overGroups] makes it read those instead of the input.
final class Aggregation {
    private static final Set<String> COMMUTATIVE = Set.of("+", "*", "&", "|", "^", Call.EQUAL, Call.EQUAL_NULL_SAFE);

    private final Scope input;
    /// By the [#canonical] form of their values.
    private final Map<Expression, Assignment> keys = new LinkedHashMap<>();
    private final Map<AggregateCall, Column> measures = new LinkedHashMap<>();
    private final Set<Column> measureColumns = new HashSet<>();
    private final Set<Column> addedToInput = new HashSet<>();
    private final Windows windows = new Windows();
    private final GroupingSets sets = new GroupingSets();
    private UnaryOperator<AggregateCall> restriction = call -> call;

    Aggregation(Scope input) {
        this.input = input;
    }

    /// The block's window functions, which read the groups if there are any.
    Windows windows() {
        return windows;
    }

    GroupingSets sets() {
        return sets;
    }

    /// Changes the calls that are gathered from here on.
    void restrict(UnaryOperator<AggregateCall> change) {
        restriction = change;
    }

    /// The column with the result of a call. Equal calls share one.
    Column measure(AggregateCall written) {
        AggregateCall call = restriction.apply(written);
        Column column =
                measures.computeIfAbsent(call, _ -> Column.fresh(call.function(), call.type(), call.nullable()));
        measureColumns.add(column);
        return column;
    }

    void groupBy(Expression key) {
        if (windows.isReadBy(key)) {
            throw Clause.GROUP_BY.misplacedWindow();
        }
        Ordering.refuseVariants(key.type(), "GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE", "for grouping");

        Column column;
        if (sets.areDefined()) {
            column = Column.fresh("key", key.type(), true);
        } else {
            column = key instanceof Column plain && isInput(plain) ? plain : Column.fresh("key", key);
        }
        keys.putIfAbsent(canonical(key), new Assignment(column, key));
    }

    /// For a column that the rows gain before they are grouped.
    void addToInput(Column column) {
        addedToInput.add(column);
    }

    List<Expression> keyValues() {
        return keys.values().stream().map(Assignment::value).toList();
    }

    boolean hasMeasures() {
        return !measures.isEmpty() || sets.areAskedAbout();
    }

    boolean hasKeys() {
        return !keys.isEmpty() || sets.areDefined();
    }

    /// The columns that the keys and the aggregates read.
    Set<Column> keysAndArguments() {
        Set<Column> read = new HashSet<>();
        keys.keySet().forEach(key -> Expressions.collectColumns(key, read));
        measures.keySet().forEach(call -> read.addAll(columns(call)));
        return read;
    }

    boolean produces(Column column) {
        return measureColumns.contains(column)
                || keys.values().stream().anyMatch(key -> key.column().equals(column));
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
        // A constant key matters only where a set can leave it out.
        Assignment constant = expression instanceof Literal && sets.areDefined() ? keys.get(expression) : null;
        return constant != null ? constant.column() : replaceKeys(expression);
    }

    private Expression replaceKeys(Expression expression) {
        Assignment key = expression instanceof Literal || keys.isEmpty() ? null : keys.get(canonical(expression));
        if (key != null) {
            return key.column();
        }
        Expression mapped = Expressions.mapChildren(expression, this::replaceKeys);
        return sets.areDefined() ? withCopiedKeys(mapped, expression) : mapped;
    }

    /// With grouping sets, a key is another column than the input's, and may be null where that one was not.
    private Expression withCopiedKeys(Expression mapped, Expression original) {
        return switch (mapped) {
            case Subquery subquery -> {
                Map<Column, Column> copies = new HashMap<>();
                keys.forEach((key, copy) -> {
                    if (key instanceof Column column) {
                        copies.put(column, copy.column());
                    }
                });
                yield Expressions.substitute(subquery, copies);
            }
            case Call call
            when mapped != original
                    && call.type() != SimpleType.BOOLEAN
                    && call.arguments().stream().anyMatch(Expression::nullable) ->
                new Call(call.function(), call.arguments(), call.type(), true, call.traits(), call.mode(), call.code());
            default -> mapped;
        };
    }

    /// A column of the input that the result of [#overGroups] still reads, though a group has no one value for it.
    Optional<Column> ungrouped(Expression overGroups) {
        return Expressions.columns(overGroups).stream()
                .filter(column -> !isKey(column) && isInput(column))
                .findFirst();
    }

    LogicalPlan plan(LogicalPlan rows) {
        if (sets.areAskedAbout() && !sets.areDefined()) {
            throw GroupingSets.misplaced();
        }
        List<Assignment> computed = new ArrayList<>();
        if (!sets.areDefined()) {
            keys.values().stream().filter(key -> !key.isIdentity()).forEach(computed::add);
            return aggregate(
                    Projections.extend(rows, computed),
                    keys.values().stream().map(Assignment::column).toList());
        }
        Map<Expression, Assignment> copies = new LinkedHashMap<>();
        keys.forEach((form, key) ->
                copies.put(form, new Assignment(key.column(), Projections.asColumn(key.value(), computed))));
        Expand expand = sets.expand(Projections.extend(rows, computed), copies);
        return aggregate(expand, expand.added());
    }

    private LogicalPlan aggregate(LogicalPlan keyed, List<Column> columns) {
        return new Aggregate(
                keyed,
                columns,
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

    /// A form in which `a + 1` and `1 + a` are equal. It is only compared, never evaluated.
    static Expression canonical(Expression expression) {
        return Expressions.transformUp(expression, node -> switch (node) {
            case Call call
            when COMMUTATIVE.contains(call.function())
                    && rank(call.arguments().getFirst()) > rank(call.arguments().getLast()) ->
                call.withArguments(call.arguments().reversed());
            case Expression.Lambda lambda -> Lambdas.canonical(lambda);
            case Subquery(var kind, var query, var values) -> new Subquery(kind, FreshColumns.canonical(query), values);
            default -> node;
        });
    }

    /// The id of the column that an operand starts with. Constants come last.
    private static long rank(Expression operand) {
        if (operand instanceof Column column) {
            return column.id();
        }
        List<Expression> children = Expressions.children(operand);
        return children.isEmpty() ? Long.MAX_VALUE : rank(children.getFirst());
    }

    private boolean isInput(Column column) {
        return input.holding(column) != null || addedToInput.contains(column);
    }
}
