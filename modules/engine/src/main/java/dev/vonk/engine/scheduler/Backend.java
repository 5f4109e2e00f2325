package dev.vonk.engine.scheduler;

import dev.vonk.data.Settings;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import java.util.List;
import java.util.Map;

/// Where tasks run and blocks live: this process, or a cluster. The scheduler decides everything else.
public interface Backend {
    /// How many tasks run at once.
    int slots();

    Run begin(QueryState state, Settings settings);

    /// For the RDDs of one session.
    RddBackend openRdds(Settings settings);

    /// The tasks of one of a stage's pipelines, each with its work. Task `i` is partition `firstPartition + i`.
    ///
    /// @param interchangeable whether the back end may deal the work out to fewer tasks, in any way
    record TaskSet(int pipeline, int firstPartition, List<List<Work>> tasks, boolean interchangeable) {}

    /// Receives a result stage's rows. Calls for different partitions come from different threads.
    interface Results {
        /// May block, which pauses the task. The batch owns its memory.
        void add(int partition, Batch rows);

        void end(int partition);
    }

    /// One query on the back end. Each call returns when its work is done. Task sets run one after another, and
    /// the tasks of a set start in order. Closing frees every block and table.
    interface Run extends AutoCloseable {
        /// No further task need start once there are `enoughRows`.
        ShuffleSize runMapStage(Stage stage, List<TaskSet> taskSets, long enoughRows);

        void runResultStage(Stage stage, List<TaskSet> taskSets, Results results);

        /// Builds the table of a join whose build side has been written as a broadcast, for all tasks to use.
        /// Returns its runtime filters by their numbers.
        Map<Integer, RuntimeFilter> share(HashJoin join);

        /// Whether a table of so many rows and bytes would fit in memory now.
        boolean canShare(long rows, long bytes);

        /// Frees a table that no task has used, and makes its rows readable as their shuffle again.
        ShuffleSize unshare(ShuffleRead build);

        /// Frees a shuffle that nothing will read again, and any table built from it.
        void release(int shuffle);

        @Override
        void close();
    }
}
