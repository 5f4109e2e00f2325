package dev.vonk.exec.task;

import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Coalesce;
import dev.vonk.plan.physical.PhysicalPlan.Empty;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Unary;
import dev.vonk.plan.physical.PhysicalPlan.Union;
import dev.vonk.plan.physical.PhysicalPlans;
import java.util.ArrayList;
import java.util.List;

/// A path through a stage, from one source up to the stage's root. Most stages have one. A union has one for each
/// input, and a join that shares its table has a further one for the build rows that it emits last.
///
/// @param source a scan, a shuffle read, or such a join
/// @param operators the nodes above the source, from the root down
public record Pipeline(PhysicalPlan source, List<PhysicalPlan> operators) {
    /// In the order in which they must run. Every exchange below `root` has been replaced by a read.
    public static List<Pipeline> of(PhysicalPlan root) {
        List<Pipeline> pipelines = new ArrayList<>();
        collect(root, new ArrayList<>(), pipelines);
        return pipelines;
    }

    private static void collect(PhysicalPlan node, List<PhysicalPlan> above, List<Pipeline> pipelines) {
        switch (node) {
            case Scan _, ShuffleRead _, Empty _ -> pipelines.add(new Pipeline(node, List.copyOf(above)));
            case Union union -> union.inputs().forEach(input -> collect(input, above, pipelines));
            case Unary unary -> collectBelow(node, unary.input(), above, pipelines);
            case HashJoin join -> {
                collectBelow(node, join.probe(), above, pipelines);
                if (sharesTable(join) && join.emitsBuildRowsLast()) {
                    pipelines.add(new Pipeline(node, List.copyOf(above)));
                }
            }
        }
    }

    private static void collectBelow(
            PhysicalPlan node, PhysicalPlan input, List<PhysicalPlan> above, List<Pipeline> pipelines) {
        above.add(node);
        collect(input, above, pipelines);
        above.removeLast();
    }

    public static boolean sharesTable(HashJoin join) {
        return join.strategy().isBroadcast();
    }

    /// Whether it makes no difference which task reads which part of the source. Then each thread runs one task
    /// and takes parts from a queue, which keeps its partial aggregates and its buffers across all of them.
    public boolean ignoresPartitions() {
        return !(source instanceof ShuffleRead) && !PhysicalPlans.isVolatile(source) && ignoresOrder();
    }

    /// Whether it makes no difference in which order rows pass the operators.
    public boolean ignoresOrder() {
        return !operators.isEmpty()
                && operators.getFirst() instanceof Exchange exchange
                && !exchange.ordered()
                && operators.stream().noneMatch(node -> node instanceof Coalesce || PhysicalPlans.isVolatile(node));
    }
}
