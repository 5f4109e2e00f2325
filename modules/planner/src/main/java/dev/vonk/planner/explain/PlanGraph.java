package dev.vonk.planner.explain;

import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.plan.profile.StageProfile;
import dev.vonk.plan.table.TableDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A physical plan as a graph to draw. Unlike a [PhysicalOutline] it has a stage once however often it is read, and it
/// can be made while the query runs.
public final class PlanGraph {
    /// The stage of an operator that is only planned.
    public static final int NO_STAGE = -1;

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Integer, Made> stageOutputs = new HashMap<>();
    private long columns;

    /// @param id its place in the list, where it follows its inputs
    /// @param table what a scan reads, and otherwise empty
    public record Node(
            int id,
            int stage,
            String name,
            String table,
            List<String> details,
            Map<Metric, Long> metrics,
            List<Integer> inputs) {}

    private record Made(int id, List<Column> output) {}

    private PlanGraph() {}

    /// The stages that have started.
    public static List<Node> of(QueryProfile profile) {
        PlanGraph graph = new PlanGraph();
        for (StageProfile stage : profile.stages()) {
            graph.stageOutputs.put(stage.id(), graph.add(stage.root(), stage.tables(), stage));
        }
        return graph.nodes;
    }

    public static List<Node> planned(PhysicalPlan root, List<TableDescription> tables) {
        PlanGraph graph = new PlanGraph();
        var _ = graph.add(root, tables, null);
        return graph.nodes;
    }

    private Made add(PhysicalPlan plan, List<TableDescription> tables, @Nullable StageProfile stage) {
        if (plan instanceof ShuffleRead read && stageOutputs.get(read.shuffle()) instanceof Made written) {
            if (stage == null || !(stage.root() instanceof ShuffleRead)) {
                return written;
            }
            // A stage that only hands on a shuffle's rows would otherwise be missing.
            nodes.add(new Node(
                    nodes.size(),
                    stage.id(),
                    "ShuffleRead",
                    "",
                    List.of(),
                    stage.metricsOf(plan),
                    List.of(written.id)));
            return new Made(nodes.size() - 1, written.output);
        }
        List<Made> inputs = new ArrayList<>();
        PhysicalPlans.inputs(plan).forEach(input -> inputs.add(add(input, tables, stage)));
        OperatorText text =
                new OperatorText(plan, inputs.stream().map(Made::output).toList(), tables, this::newColumn);
        Outline outline = text.outline(List.of(), List.of());
        TableDescription table = plan instanceof Scan scan ? tables.get(scan.table()) : null;
        List<Integer> ids = inputs.stream().map(Made::id).toList();
        nodes.add(new Node(
                nodes.size(),
                stage == null ? NO_STAGE : stage.id(),
                table == null ? outline.name() : table.operator(),
                table == null ? "" : table.name(),
                outline.details(),
                stage == null ? Map.of() : stage.metricsOf(plan),
                plan instanceof HashJoin join && !join.buildsLeft() ? ids.reversed() : ids));
        return new Made(nodes.size() - 1, text.output());
    }

    private Column newColumn(String name, DataType type) {
        return new Column(++columns, name, type, true, Field.NO_METADATA);
    }
}
