package dev.vonk.engine.scheduler;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.Settings;
import dev.vonk.data.metric.Metrics;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.TaskMetrics;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.profile.Decision;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.plan.profile.StageProfile;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableDescription;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Gathers the profile of one query from its scheduler and its tasks. Any thread may read it at any time.
public final class Profiler {
    private final long start = System.nanoTime();
    private final Map<Integer, StageTotals> stages = new LinkedHashMap<>();
    private final List<Decision> decisions = new ArrayList<>();
    private List<TableDescription> described = List.of();
    private long elapsed = -1;
    private Optimizations optimizations = Optimizations.of(Settings.DEFAULTS);

    private static final class StageTotals {
        final long start = System.nanoTime();
        final List<PhysicalPlan> nodes;
        final List<TableDescription> tables;
        final List<Metrics> metrics;
        int tasks;
        long elapsed;

        StageTotals(PhysicalPlan root, List<TableDescription> tables) {
            this.nodes = PhysicalPlans.nodes(root);
            this.tables = tables;
            this.metrics = nodes.stream().map(_ -> new Metrics()).toList();
        }
    }

    /// Returns `stage`, whose scans refer to `tables`. A query's list of them may only grow.
    public synchronized Stage started(Stage stage, List<Table> tables) {
        if (described.size() != tables.size()) {
            described = tables.stream().map(Table::describe).toList();
        }
        stages.put(stage.id(), new StageTotals(stage.root(), described));
        return stage;
    }

    public synchronized void taskEnded(TaskMetrics task) {
        StageTotals stage = stage(task.stage());
        stage.tasks++;
        stage.elapsed = System.nanoTime() - stage.start;
        task.operators().forEach((node, values) -> stage.metrics.get(node).addAll(values));
    }

    /// For what is measured outside tasks. `node` is the very object that stands in the stage.
    @SuppressWarnings("ReferenceEquality") // Equal operators in different places are measured apart.
    public synchronized Metrics metrics(int stage, PhysicalPlan node) {
        StageTotals totals = stage(stage);
        int position = 0;
        while (totals.nodes.get(position) != node) {
            position++;
        }
        return totals.metrics.get(position);
    }

    /// Those of the stage's exchange.
    public synchronized Metrics metrics(int stage) {
        return stage(stage).metrics.getFirst();
    }

    public synchronized void decided(Decision decision) {
        decisions.add(decision);
    }

    synchronized void watch(Optimizations allowed) {
        optimizations = allowed;
    }

    synchronized void ended() {
        elapsed = System.nanoTime() - start;
    }

    public synchronized QueryProfile profile() {
        Map<Optimization, Long> techniques = optimizations.uses();
        techniques.keySet().removeIf(each -> each.group() != Optimization.Group.RUNNING);
        List<StageProfile> profiles = new ArrayList<>();
        stages.forEach((id, stage) -> profiles.add(new StageProfile(
                id,
                stage.nodes.getFirst(),
                stage.tables,
                stage.tasks,
                stage.elapsed,
                stage.metrics.stream().map(Metrics::values).toList())));
        return new QueryProfile(
                profiles, List.copyOf(decisions), techniques, elapsed < 0 ? System.nanoTime() - start : elapsed);
    }

    private StageTotals stage(int id) {
        return requireNonNull(stages.get(id));
    }
}
