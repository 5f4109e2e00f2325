package dev.vonk.plan.profile;

import dev.vonk.data.metric.Metric;
import dev.vonk.data.metric.Metrics;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.table.TableDescription;
import java.util.List;
import java.util.Map;

/// What one stage ran, and what it measured.
///
/// @param id also the number by which later stages read its shuffle
/// @param tables those that its scans refer to by number
/// @param tasks how many have ended
/// @param elapsedNanoseconds from its start to the end of its last task
/// @param metrics for each of [PhysicalPlans#nodes] of `root`, in that order
public record StageProfile(
        int id,
        PhysicalPlan root,
        List<TableDescription> tables,
        int tasks,
        long elapsedNanoseconds,
        List<Map<Metric, Long>> metrics) {

    /// `node` is the very object that stands in [#root].
    @SuppressWarnings("ReferenceEquality") // Equal operators in different places are measured apart.
    public Map<Metric, Long> metricsOf(PhysicalPlan node) {
        List<PhysicalPlan> nodes = PhysicalPlans.nodes(root);
        Metrics found = new Metrics();
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i) == node) {
                found.addAll(metrics.get(i));
            }
        }
        return found.values();
    }
}
