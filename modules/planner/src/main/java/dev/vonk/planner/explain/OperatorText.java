package dev.vonk.planner.explain;

import static dev.vonk.planner.explain.ExpressionText.list;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.type.DataType;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Aggregate;
import dev.vonk.plan.physical.PhysicalPlan.Coalesce;
import dev.vonk.plan.physical.PhysicalPlan.Empty;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.Expand;
import dev.vonk.plan.physical.PhysicalPlan.Filter;
import dev.vonk.plan.physical.PhysicalPlan.FilterLink;
import dev.vonk.plan.physical.PhysicalPlan.Generate;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import dev.vonk.plan.physical.PhysicalPlan.Limit;
import dev.vonk.plan.physical.PhysicalPlan.NullAware;
import dev.vonk.plan.physical.PhysicalPlan.Project;
import dev.vonk.plan.physical.PhysicalPlan.Sample;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Sort;
import dev.vonk.plan.physical.PhysicalPlan.Step;
import dev.vonk.plan.physical.PhysicalPlan.Unary;
import dev.vonk.plan.physical.PhysicalPlan.Union;
import dev.vonk.plan.physical.PhysicalPlan.Window;
import dev.vonk.plan.physical.PhysicalPlan.Write;
import dev.vonk.plan.table.TableDescription;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// One physical operator in words, under Spark's name for it. A physical plan knows columns by position, so this also
/// names those that the operator makes.
final class OperatorText {
    private final BiFunction<String, DataType, Column> newColumn;
    private final StringBuilder arguments = new StringBuilder();
    private final List<String> details = new ArrayList<>();
    private String name;
    private List<Column> output;

    /// What the operator evaluates, over named columns: to keep rows, and for their values.
    final List<Expression> conditions = new ArrayList<>();

    final List<Expression> values = new ArrayList<>();

    /// @param inputs the columns of each of [PhysicalPlans#inputs]
    OperatorText(
            PhysicalPlan plan,
            List<List<Column>> inputs,
            List<TableDescription> tables,
            BiFunction<String, DataType, Column> newColumn) {
        this.newColumn = newColumn;
        List<Column> input = inputs.isEmpty() ? List.of() : inputs.getFirst();
        name = plan.getClass().getSimpleName();
        output = input;
        switch (plan) {
            case Scan scan -> scan(scan, tables.get(scan.table()));
            case Filter filter -> add("Condition", condition(filter.condition(), input));
            case Project project -> project(project, input);
            case Aggregate aggregate -> aggregate(aggregate, input);
            case Expand expand -> {
                output = expand.projections().getFirst().stream()
                        .map(each -> columnOf(named(each, input)))
                        .toList();
                add("Projections", list(expand.projections(), row -> list(row, each -> value(each, input))));
            }
            case HashJoin join -> join(join, inputs.getFirst(), inputs.getLast());
            case Sort sort -> {
                if (sort.limit() != Long.MAX_VALUE) {
                    name = "TakeOrderedAndProject";
                    add("Limit", "limit=", String.valueOf(sort.limit()));
                }
                add("Order", order(sort.keys(), input));
            }
            case Generate generate -> {
                add("Generator", (generate.outer() ? "outer " : "") + value(generate.rows(), input));
                output = extend(pick(generate.kept(), input), generate.types(), "col");
            }
            case PhysicalPlan.Python python -> {
                name = "ArrowEvalPython";
                add(
                        "Functions",
                        python.calls().stream()
                                .map(call -> call.function().name()
                                        + call.arguments().stream()
                                                .map(each -> PythonCall.source(each) < 0
                                                        ? value(each, input)
                                                        : "result " + PythonCall.source(each))
                                                .toList())
                                .toList()
                                .toString());
                output = extend(pick(python.kept(), input), python.types(), "python");
            }
            case PhysicalPlan.UserRows rows -> {
                name = rows.key() == null ? "MapPartitions" : rows.rows().size() == 1 ? "MapGroups" : "CoGroup";
                output = extend(List.of(), rows.types(), "col");
            }
            case Window window -> window(window, input);
            case PhysicalPlan.WindowGroupLimit limit -> {
                add("Partition by", columns(pick(limit.partitionBy(), input)));
                add("Order by", order(limit.orderBy(), input));
                add("Limit", limit.kind().name().toLowerCase(Locale.ROOT) + " <= " + limit.limit());
            }
            case Limit limit -> {
                name = isOnePartition(limit) ? "GlobalLimit" : "LocalLimit";
                add("Limit", limit.count() == Long.MAX_VALUE ? "all" : String.valueOf(limit.count()));
                add("Offset", "offset=", limit.offset() == 0 ? "" : String.valueOf(limit.offset()));
            }
            case Coalesce coalesce -> add("Partitions", String.valueOf(coalesce.partitions()));
            case Exchange exchange -> exchange(exchange.partitioning(), input);
            case Write _ -> {
                name = "WriteFiles";
                output = List.of();
            }
            case ShuffleRead _, Empty _ -> output = extend(List.of(), plan.types(), "col");
            case Sample _, Union _ -> {}
        }
    }

    List<Column> output() {
        return output;
    }

    Outline outline(List<String> notes, List<Outline> children) {
        List<String> all = new ArrayList<>(List.of("Output [" + output.size() + "]: " + columns(output)));
        all.addAll(details);
        return new Outline(name, arguments.toString(), all, notes, children);
    }

    private void scan(Scan scan, TableDescription table) {
        List<Column> fields = scan.fields().stream()
                .map(table.schema().fields()::get)
                .map(field -> newColumn.apply(field.name(), field.type()))
                .toList();
        name = (table.operator() + " " + table.name()).strip();
        output = pick(scan.outputs(), fields);
        arguments.append(' ').append(columns(output));
        List<String> ofPartitions = new ArrayList<>();
        List<String> ofRows = new ArrayList<>();
        for (Expression filter : scan.filters()) {
            BitSet read = Expressions.inputs(filter);
            boolean byPartition = !read.isEmpty()
                    && read.stream()
                            .allMatch(each -> table.partitionColumns()
                                    .contains(fields.get(each).name()));
            (byPartition ? ofPartitions : ofRows).add(condition(filter, fields));
        }
        List<String> fromJoins = new ArrayList<>();
        for (FilterLink link : scan.runtimeFilters()) {
            Column column = fields.get(link.position());
            String text = (link.key() == null ? ExpressionText.of(column) : condition(link.key(), List.of(column)))
                    + " IN " + filterName(link);
            if (table.partitionColumns().contains(column.name())) {
                ofPartitions.add("dynamicpruningexpression(" + text + ")");
            } else {
                fromJoins.add(text);
            }
        }
        addList("PartitionFilters", ofPartitions);
        addList("PushedFilters", ofRows);
        addList("RuntimeFilters", fromJoins);
        if (table.operator().equals(TableDescription.FILE_SCAN)) {
            add(
                    "ReadSchema",
                    "ReadSchema: ",
                    fields.stream()
                            .filter(field -> !table.partitionColumns().contains(field.name()))
                            .map(field -> field.name() + ":" + field.type().simpleName())
                            .collect(joining(",", "struct<", ">")));
        }
    }

    private void project(Project project, List<Column> input) {
        List<Column> made = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (Expression expression : project.expressions()) {
            made.add(columnOf(named(expression, input)));
            texts.add(value(expression, input)
                    + (expression instanceof Input ? "" : " AS " + ExpressionText.of(made.getLast())));
        }
        output = made;
        add("Values", texts.toString());
    }

    private void aggregate(Aggregate aggregate, List<Column> input) {
        name = "HashAggregate";
        List<Column> made = new ArrayList<>(pick(aggregate.keys(), input));
        add("Keys", "keys=", columns(made));
        String step = switch (aggregate.step()) {
            case PARTIAL -> "partial_";
            case COMBINE -> "merge_";
            case FINAL, COMPLETE -> "";
        };
        List<String> functions = new ArrayList<>();
        int state = made.size();
        for (AggregateCall call : aggregate.calls()) {
            List<DataType> states = aggregate.step() == Step.COMPLETE
                    ? List.of()
                    : Aggregates.accumulator(call).stateTypes();
            String text = aggregate.step().readsStates()
                    ? call.function() + "(" + ExpressionText.of(input.subList(state, state + states.size())) + ")"
                    : ExpressionText.of(call.mapExpressions(each -> evaluated(each, input)));
            state += states.size();
            List<Column> results =
                    extend(List.of(), aggregate.step().writesStates() ? states : List.of(call.type()), call.function());
            made.addAll(results);
            functions.add(step + text + " AS " + (results.size() == 1 ? ExpressionText.of(results) : columns(results)));
        }
        output = made;
        add("Functions", "functions=", functions.toString());
    }

    private void window(Window window, List<Column> input) {
        List<Column> made = new ArrayList<>(input);
        add("Functions", list(window.calls(), call -> {
            String text = ExpressionText.of(call.mapExpressions(each -> evaluated(each, input)));
            made.add(newColumn.apply(text.substring(0, text.indexOf('(')), call.type()));
            return text + " AS " + ExpressionText.of(made.getLast());
        }));
        add("Partition by", columns(pick(window.partitionBy(), input)));
        add("Order by", order(window.orderBy(), input));
        output = made;
    }

    private void join(HashJoin join, List<Column> build, List<Column> probe) {
        name = join.isScalarSubquery()
                ? "ProjectScalarSubquery"
                : join.strategy().operatorName();
        List<Column> pairs = Stream.concat(probe.stream(), build.stream()).toList();
        if (!join.keys().isEmpty()) {
            String probeKeys = list(join.keys(), key -> key(probe.get(key.probe()), key));
            String buildKeys = list(join.keys(), key -> key(build.get(key.build()), key));
            add("Left keys", join.buildsLeft() ? buildKeys : probeKeys);
            add("Right keys", join.buildsLeft() ? probeKeys : buildKeys);
        }
        add("Join type", joinType(join.kind()));
        if (join.strategy() != JoinStrategy.SORT_MERGE && join.strategy() != JoinStrategy.CARTESIAN) {
            add("Build side", join.buildsLeft() ? "BuildLeft" : "BuildRight");
        }
        if (join.residual() != null) {
            add("Join condition", condition(join.residual(), pairs));
        }
        if (join.nullAware() != null) {
            add(
                    "Null-aware",
                    "null-aware ",
                    join.nullAware() instanceof NullAware.OnPairs(var comparison) ? value(comparison, pairs) : "key");
        }
        addList(
                "MakesFilters",
                join.runtimeFilters().stream().map(OperatorText::filterName).toList());
        output = IntStream.range(0, join.outputs().size())
                .mapToObj(i -> join.outputs().get(i) < pairs.size()
                        ? pairs.get(join.outputs().get(i))
                        : newColumn.apply("exists", join.types().get(i)))
                .toList();
    }

    private static boolean isOnePartition(PhysicalPlan plan) {
        return switch (plan) {
            case Exchange exchange -> exchange.partitioning() instanceof Partitioning.Single;
            case ShuffleRead read -> read.partitioning() instanceof Partitioning.Single;
            default -> plan instanceof Unary unary && isOnePartition(unary.input());
        };
    }

    private static String joinType(JoinKind kind) {
        return switch (kind) {
            case INNER -> "Inner";
            case LEFT -> "LeftOuter";
            case RIGHT -> "RightOuter";
            case FULL -> "FullOuter";
            case SEMI -> "LeftSemi";
            case ANTI -> "LeftAnti";
            case MARK -> "ExistenceJoin";
            case SINGLE -> "LeftSingle";
        };
    }

    private void exchange(Partitioning partitioning, List<Column> input) {
        name = partitioning instanceof Partitioning.Broadcast ? "BroadcastExchange" : "Exchange";
        add(
                "Partitioning",
                switch (partitioning) {
                    case Partitioning.Broadcast _ -> "";
                    case Partitioning.Single _ -> "SinglePartition";
                    case Partitioning.AsIs _, Partitioning.Any _ -> "UnchangedPartitioning";
                    case Partitioning.Hash hash ->
                        spread("hashpartitioning", columns(pick(hash.keys(), input)), hash.reducers());
                    case Partitioning.Computed computed ->
                        spread("hashpartitioning", "[" + value(computed.reducer(), input) + "]", computed.reducers());
                    case Partitioning.RoundRobin even -> "RoundRobinPartitioning(" + even.reducers() + ")";
                    case Partitioning.Range range ->
                        spread("rangepartitioning", order(range.keys(), input), range.partitions());
                    case Partitioning.Bounded range ->
                        spread("rangepartitioning", order(range.keys(), input), range.reducers());
                });
    }

    /// With 0 `partitions`, their number is chosen when the rows are known.
    private static String spread(String kind, String bracketedKeys, int partitions) {
        return kind + "(" + bracketedKeys.substring(1, bracketedKeys.length() - 1)
                + (partitions > 0 ? ", " + partitions : "") + ")";
    }

    private void add(String label, String text) {
        add(label, "", text);
    }

    /// `label` stands before the text among the details, and `prefix` on the operator's line.
    private void add(String label, String prefix, String text) {
        if (!text.isEmpty()) {
            arguments.append(details.isEmpty() ? " " : ", ").append(prefix).append(text);
            details.add(label + ": " + text);
        }
    }

    private void addList(String label, List<String> items) {
        add(label, label + ": ", items.isEmpty() ? "" : items.toString());
    }

    private String condition(Expression expression, List<Column> input) {
        conditions.add(named(expression, input));
        return ExpressionText.of(conditions.getLast());
    }

    private String value(Expression expression, List<Column> input) {
        return ExpressionText.of(evaluated(expression, input));
    }

    private Expression evaluated(Expression expression, List<Column> input) {
        values.add(named(expression, input));
        return values.getLast();
    }

    private Column columnOf(Expression named) {
        return named instanceof Column column
                ? column
                : newColumn.apply(
                        named instanceof Call call
                                        && Character.isLetter(call.function().charAt(0))
                                ? call.function()
                                : "value",
                        named.type());
    }

    /// `known`, and then a new column for each further one of `types`.
    private List<Column> extend(List<Column> known, List<DataType> types, String columnName) {
        return Stream.concat(
                        known.stream(),
                        types.stream().skip(known.size()).map(type -> newColumn.apply(columnName, type)))
                .toList();
    }

    private static Expression named(Expression expression, List<Column> input) {
        return Expressions.transformUp(
                expression,
                node -> node instanceof Input read
                        ? new Column(
                                input.get(read.position()).id(),
                                input.get(read.position()).name(),
                                read.type(),
                                read.nullable(),
                                input.get(read.position()).metadata())
                        : node);
    }

    private static String filterName(FilterLink link) {
        return "filter#" + link.filter();
    }

    private static String key(Column column, JoinKey key) {
        return ExpressionText.of(column) + (key.nullSafe() ? " null-safe" : "");
    }

    private static String order(List<Ordering> keys, List<Column> input) {
        return list(
                keys,
                key -> ExpressionText.of(new SortKey(input.get(key.position()), key.ascending(), key.nullsFirst())));
    }

    private static List<Column> pick(List<Integer> positions, List<Column> input) {
        return positions.stream().map(input::get).toList();
    }

    static String columns(List<Column> columns) {
        return list(columns, ExpressionText::of);
    }
}
