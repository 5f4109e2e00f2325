package dev.vonk.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Aggregate;
import dev.vonk.plan.physical.PhysicalPlan.Coalesce;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.Expand;
import dev.vonk.plan.physical.PhysicalPlan.Filter;
import dev.vonk.plan.physical.PhysicalPlan.Generate;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Limit;
import dev.vonk.plan.physical.PhysicalPlan.Project;
import dev.vonk.plan.physical.PhysicalPlan.Sample;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Sort;
import dev.vonk.plan.physical.PhysicalPlan.Union;
import dev.vonk.plan.physical.PhysicalPlan.Window;
import dev.vonk.plan.physical.PhysicalPlan.Write;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// A physical plan as an indented tree. `$2` is the third column of a node's input; a join's build side is its first
/// input.
public final class PhysicalPlanText {
    private PhysicalPlanText() {}

    public static String of(PhysicalQuery query) {
        StringBuilder text = new StringBuilder();
        append(query.root(), "", "", query.tables(), text);
        return text.toString();
    }

    private static void append(
            PhysicalPlan plan, String branch, String indent, List<Table> tables, StringBuilder text) {
        text.append(branch).append(line(plan, tables)).append('\n');
        List<PhysicalPlan> inputs = PhysicalPlans.inputs(plan);
        for (int i = 0; i < inputs.size(); i++) {
            boolean last = i == inputs.size() - 1;
            append(inputs.get(i), indent + (last ? "+- " : ":- "), indent + (last ? "   " : ":  "), tables, text);
        }
    }

    private static String line(PhysicalPlan plan, List<Table> tables) {
        return switch (plan) {
            case Scan scan -> {
                Table table = tables.get(scan.table());
                yield "Scan " + table.name()
                        + list("", scan.fields(), table.schema().names()::get)
                        + list("filters=", scan.filters(), ExpressionText::of)
                        + list(
                                "runtimeFilters=",
                                scan.runtimeFilters(),
                                link -> "#" + link.filter() + " on $" + link.position());
            }
            case Filter filter -> "Filter " + ExpressionText.of(filter.condition());
            case Project project -> "Project" + list("", project.expressions(), ExpressionText::of);
            case Aggregate aggregate ->
                "HashAggregate " + aggregate.step().name().toLowerCase(Locale.ROOT)
                        + list("keys=", aggregate.keys(), key -> "$" + key)
                        + list("functions=", aggregate.calls(), AggregateCall::function);
            case Expand expand ->
                "Expand"
                        + list(
                                "",
                                expand.projections(),
                                values -> list("", values, ExpressionText::of).strip());
            case HashJoin join -> join(join);
            case Sort sort ->
                (sort.limit() == Long.MAX_VALUE ? "Sort" : "TopK " + sort.limit())
                        + list("", sort.keys(), PhysicalPlanText::ordering);
            case Generate generate ->
                "Generate " + (generate.outer() ? "outer " : "") + ExpressionText.of(generate.rows());
            case Window window ->
                "Window" + list("", window.calls(), call -> ExpressionText.of(call))
                        + list("partitionBy=", window.partitionBy(), key -> "$" + key)
                        + list("orderBy=", window.orderBy(), PhysicalPlanText::ordering);
            case Limit limit -> "Limit " + limit.count() + (limit.offset() == 0 ? "" : " offset " + limit.offset());
            case Coalesce coalesce -> "Coalesce " + coalesce.partitions();
            case Exchange exchange ->
                "Exchange " + exchange.partitioning().getClass().getSimpleName()
                        + (exchange.partitioning().reducers() > 1
                                ? " " + exchange.partitioning().reducers()
                                : "");
            case Sample _, Union _, ShuffleRead _, PhysicalPlan.Empty _, Write _ ->
                plan.getClass().getSimpleName();
        };
    }

    private static String ordering(Ordering key) {
        return "$" + key.position() + (key.ascending() ? " ASC" : " DESC");
    }

    private static String join(HashJoin join) {
        boolean shared =
                join.build() instanceof Exchange build && build.partitioning() instanceof Partitioning.Broadcast;
        return (join.keys().isEmpty()
                        ? "BroadcastNestedLoopJoin "
                        : shared ? "BroadcastHashJoin " : "ShuffledHashJoin ")
                + join.kind()
                + (join.nullAware() == null ? "" : " null-aware")
                + (join.buildsLeft() ? " BuildLeft" : " BuildRight")
                + list(
                        "keys=",
                        join.keys(),
                        key -> "probe $" + key.probe() + (key.nullSafe() ? " <=> " : " = ") + "build $" + key.build())
                + (join.residual() == null ? "" : " condition=" + ExpressionText.of(join.residual()))
                + list("runtimeFilters=", join.runtimeFilters(), link -> "#" + link.filter());
    }

    private static <T> String list(String label, List<T> items, Function<T, String> text) {
        return items.isEmpty() ? "" : items.stream().map(text).collect(joining(", ", " " + label + "[", "]"));
    }
}
