package dev.vonk.engine.scheduler;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.KeptRows;
import dev.vonk.engine.events.Events;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.Stage;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/// Where tasks run and blocks live: this process, or a cluster. The scheduler decides everything else.
public interface Backend extends AutoCloseable {
    /// Makes the back end for a master that is not local. The module `cluster` provides this service.
    interface Provider {
        Backend connect(Settings settings, MemoryPool memory, Events events);
    }

    /// The one that `spark.master` names.
    static Backend of(Settings settings, Threads threads, MemoryPool memory, Events events) {
        String master = settings.values().getOrDefault("spark.master", "local");
        if (master.equals("local") || master.startsWith("local[")) {
            return new LocalBackend(threads, memory);
        }
        return ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> VonkException.unsupported("the master " + master + " without the module vonk-cluster"))
                .connect(settings, memory, events);
    }

    /// With what planning must know of this back end, unless the user has set it.
    default Settings sized(Settings given) {
        return given;
    }

    @Override
    default void close() {}

    /// Lost blocks were made again, and came out so differently that the tasks which read the first and those
    /// which read the second may overlap or leave gaps. The query must start over.
    final class Unrepeatable extends RuntimeException {
        private static final long serialVersionUID = 1;

        /// For a query that cannot.
        public static VonkException failure() {
            return VonkException.execution(
                    "JOB_ABORTED",
                    "An executor was lost, and the rows that it held came out differently when they were computed again,"
                            + " after others had been used. Run the statement again.",
                    null);
        }
    }

    /// Whether a result is only to be read by later queries, and so may stay where it was computed.
    enum Keeping {
        NONE,
        /// As a cache: a lost partition may come out differently when it is computed again.
        REPEATABLE,
        /// All who read it must see the same rows.
        EXACT
    }

    /// A result that has stayed on executors. Closing frees it.
    interface Kept extends KeptRows, AutoCloseable {
        long bytes();

        @Override
        void close();
    }

    /// How many tasks run at once.
    int slots();

    Run begin(QueryState state, Settings settings);

    /// For the RDDs of one session.
    RddBackend openRdds(Settings settings);

    /// The tasks of one of a stage's pipelines, each with its work. Task `i` is partition `firstPartition + i`.
    ///
    /// @param interchangeable whether the back end may deal the work out to fewer tasks, in any way
    record TaskSet(int pipeline, int firstPartition, List<List<Work>> tasks, boolean interchangeable) {
        /// Sets that may run at once, as a union's inputs do. The rows that a join owes wait until its probing is
        /// over.
        public static List<List<TaskSet>> inPhases(List<TaskSet> sets, List<Pipeline> pipelines) {
            List<List<TaskSet>> phases = new ArrayList<>();
            for (TaskSet set : sets) {
                if (phases.isEmpty() || pipelines.get(set.pipeline).source() instanceof HashJoin) {
                    phases.add(new ArrayList<>());
                }
                phases.getLast().add(set);
            }
            return phases;
        }
    }

    /// Receives a result stage's rows. Calls for different partitions come from different threads.
    interface Results {
        /// May block, which pauses the task. The batch owns its memory.
        void add(int partition, Batch rows);

        void end(int partition);

        default Keeping keeping() {
            return Keeping.NONE;
        }

        /// In the place of all other calls, if [#keeping] allows it.
        default void keep(Kept rows) {
            throw new IllegalStateException("the rows themselves are wanted");
        }
    }

    /// One query on the back end. Each call returns when its work is done. Task sets run as [TaskSet#inPhases]
    /// groups them, and the tasks of a set start in order. Closing frees every block and table.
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
