package dev.vonk.plan.profile;

import dev.vonk.data.metric.Metric;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// How a query has run so far, as plain data that holds no rows and no tables.
///
/// @param stages in the order in which they started. The last one of a query that has ended gave its result.
/// @param techniques how often operators used each of theirs
public record QueryProfile(
        List<StageProfile> stages,
        List<Decision> decisions,
        Map<Optimization, Long> techniques,
        long elapsedNanoseconds) {
    /// The last stage, with the stage that wrote each shuffle in the place of its read.
    public PhysicalPlan finalPlan() {
        Map<Integer, PhysicalPlan> earlier = new HashMap<>();
        stages.forEach(stage -> earlier.put(stage.id(), withStages(stage.root(), earlier)));
        return withStages(stages.getLast().root(), earlier);
    }

    private static PhysicalPlan withStages(PhysicalPlan plan, Map<Integer, PhysicalPlan> stages) {
        return plan instanceof ShuffleRead read
                ? stages.getOrDefault(read.shuffle(), read)
                : PhysicalPlans.mapInputs(plan, input -> withStages(input, stages));
    }

    /// Over all operators.
    public long total(Metric metric) {
        return total(PhysicalPlan.class, metric);
    }

    /// Over the operators of one kind, such as `Scan.class`.
    public long total(Class<? extends PhysicalPlan> kind, Metric metric) {
        long total = 0;
        for (StageProfile stage : stages) {
            List<PhysicalPlan> nodes = PhysicalPlans.nodes(stage.root());
            for (int i = 0; i < nodes.size(); i++) {
                if (kind.isInstance(nodes.get(i))) {
                    total = metric.combine(total, stage.metrics().get(i).getOrDefault(metric, 0L));
                }
            }
        }
        return total;
    }
}
