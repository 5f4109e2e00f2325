package dev.vonk.engine.scheduler;

import dev.vonk.data.Settings;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.PartitionCache;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.rdd.AccumulatorV2;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// The half of a [Backend] that runs the stages of RDDs. Unlike a query's, their blocks outlive the job that made
/// them.
public interface RddBackend extends AutoCloseable {
    /// All that a stage's tasks need. Its [Parcel] holds its narrow steps, back to the shuffles that they read.
    record Stage<T, R>(Rdd<T> rdd, Task.Action<T, R> action) implements Serializable {
        public R run(Task task) throws Exception {
            return action.call(rdd.read(task.attempt().partition(), task), task);
        }
    }

    sealed interface Outcome<R> {
        /// @param accumulators the task's copies by their originals
        record Done<R>(int partition, R result, Map<AccumulatorV2<?, ?>, AccumulatorV2<?, ?>> accumulators)
                implements Outcome<R> {}

        record Failed<R>(int partition, Throwable cause) implements Outcome<R> {}
    }

    /// How many tasks of a barrier stage can run at once.
    int slots();

    /// Starts the tasks in order, and no more once one has failed. Returns the outcomes of those that ran.
    <T, R> List<Outcome<R>> run(Stage<T, R> stage, List<Task.Attempt> tasks, QueryState job);

    /// Starts all the tasks together. Returns either all their results, or the first failure alone: then nothing
    /// that any of them wrote is kept.
    <T, R> List<Outcome<R>> runTogether(Stage<T, R> stage, List<Task.Attempt> tasks, QueryState job);

    /// How often one task may fail before its job does.
    int mostFailures(Settings current);

    /// For the driver to read what a map task wrote to a shuffle with one reducer.
    Iterator<Page> read(int shuffle, int mapper);

    boolean hasOutput(int shuffle, int mapper);

    void dropOutput(int shuffle, int mapper);

    void releaseShuffle(int shuffle);

    boolean isCached(int rdd, int partition);

    /// For display. A back end that would have to ask other machines need not know.
    default PartitionCache.Usage cacheUsage(int rdd) {
        return new PartitionCache.Usage(0, 0, 0);
    }

    void uncache(int rdd);

    /// Frees every block.
    @Override
    void close();
}
