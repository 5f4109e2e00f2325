package dev.vonk.exec.task;

import dev.vonk.data.metric.Metric;
import dev.vonk.exec.operator.Meters;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/// What a task reports to the scheduler when it ends, as plain data.
///
/// @param operators by position in [PhysicalPlans#nodes] of the stage's root
public record TaskMetrics(int stage, Map<Integer, Map<Metric, Long>> operators, TaskAmounts amounts) {
    static TaskMetrics of(Stage stage, Meters meters, ShuffleTraffic traffic) {
        IdentityHashMap<PhysicalPlan, Map<Metric, Long>> readings = meters.readings();
        Map<Integer, Map<Metric, Long>> operators = new HashMap<>();
        List<PhysicalPlan> nodes = PhysicalPlans.nodes(stage.root());
        for (int position = 0; position < nodes.size(); position++) {
            Map<Metric, Long> reading = readings.remove(nodes.get(position));
            if (reading != null) {
                operators.put(position, reading);
            }
        }
        return new TaskMetrics(stage.id(), operators, traffic.amounts(operators.values()));
    }
}
