package dev.vonk.app.history;

import dev.vonk.data.metric.Metric;
import dev.vonk.plan.profile.Decision;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A job as far as it has come, with no secrets in it.
///
/// @param subject the tables that it reads, or its RDD
/// @param operators a query's, or the RDDs of its stages
/// @param planned the query's plan before it ran, unless it ran just so
/// @param settings those that its session had set
public record JobRecord(
        long id,
        boolean query,
        String action,
        String sql,
        String subject,
        List<String> tags,
        State state,
        long started,
        long ended,
        @Nullable String error,
        List<Stage> stages,
        List<Operator> operators,
        List<Operator> planned,
        List<Decision> decisions,
        List<TaskRecord> runningTasks,
        Map<String, String> settings) {

    /// @param inputs the stages whose output it reads
    /// @param parts how many tasks were asked for. On one machine a task often takes several.
    /// @param medianTask of the tasks that are kept
    public record Stage(
            int id,
            String name,
            List<Integer> inputs,
            State state,
            long started,
            long ended,
            int parts,
            int finishedParts,
            RunStatus.Work work,
            long medianTask,
            long longestTask) {}

    /// @param id its place in its list
    /// @param stage -1 if it has not run in this job
    /// @param subject a scan's table, or where an RDD was made
    public record Operator(
            int id,
            int stage,
            String name,
            String subject,
            List<String> details,
            List<Measure> metrics,
            List<Integer> inputs) {}

    public record Measure(String name, Metric.Unit unit, long value) {}
}
