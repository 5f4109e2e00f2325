package dev.vonk.engine.events;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.exec.task.TaskAmounts;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.profile.QueryProfile;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A step of a job, which is one run of a query or one action on an RDD. Events hold what the engine has at hand,
/// secrets included: making text of it is left to the listener, and to its own thread. Times are those of
/// [Events#now].
public sealed interface Event {
    JobTrace job();

    /// @param query null if the job runs an RDD, or failed before it had a plan
    record JobStarted(
            JobTrace job,
            long time,
            Label label,
            Settings settings,
            @Nullable Query query) implements Event {}

    /// @param rdds those that its tasks compute, each after its inputs. A query's stage has none.
    record StageStarted(JobTrace job, long time, int stage, List<RddNode> rdds) implements Event {}

    record TaskStarted(JobTrace job, JobTrace.Task task) implements Event {}

    record TaskEnded(
            JobTrace job,
            long time,
            JobTrace.Task task,
            TaskAmounts amounts,
            @Nullable Throwable failure) implements Event {}

    record StageEnded(JobTrace job, long time, int stage) implements Event {}

    /// It also ends the stages and tasks that have had no end of their own.
    record JobEnded(JobTrace job, long time, @Nullable VonkException failure) implements Event {}

    /// What a job is to its user. Any part may be empty.
    ///
    /// @param action such as `count` or `write`
    /// @param sql the statement that it runs, or that its DataFrame is built on
    /// @param tags the job's tags or group
    record Label(String action, String sql, List<String> tags) {
        public static final Label NONE = new Label("", "", List.of());
    }

    /// @param planned as it stood before any stage ran
    record Query(PhysicalPlan planned, Supplier<QueryProfile> profile) {}

    /// @param inputs the ids of the RDDs that it is made from
    /// @param shuffled whether those lie in an earlier stage
    record RddNode(int id, String name, List<Integer> inputs, boolean shuffled, boolean persisted) {}
}
