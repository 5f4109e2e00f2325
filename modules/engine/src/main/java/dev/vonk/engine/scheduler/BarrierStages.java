package dev.vonk.engine.scheduler;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.Step;
import java.util.HashSet;
import java.util.Set;

/// What a stage must be like for all its tasks to meet.
final class BarrierStages {
    private BarrierStages() {}

    static boolean isBarrier(Rdd<?> rdd) {
        return !barrierPath(rdd).isEmpty();
    }

    /// Fails before any task has run, if some stage of the lineage could never start.
    static void check(Rdd<?> last, int slots) {
        for (Rdd<?> rdd : last.lineage()) {
            if (rdd.step().isBarrier() && rdd.partitions() > slots) {
                throw VonkException.execution(
                        "BARRIER_STAGE_NEEDS_MORE_SLOTS",
                        "The barrier stage of " + rdd + " needs " + rdd.partitions() + " slots, one for each partition,"
                                + " and there " + (slots == 1 ? "is 1" : "are " + slots) + ". Repartition its input to "
                                + slots + ", or use the master local[" + rdd.partitions() + "].",
                        null);
            }
            Step<?> step = rdd.step();
            if (!(step instanceof Step.Transform) && !step.parents().isEmpty()) {
                long barriers =
                        step.parents().stream().filter(BarrierStages::isBarrier).count();
                if (barriers > (step instanceof Step.Zip ? 1 : 0)) {
                    throw VonkException.execution(
                            "BARRIER_STAGE_UNSUPPORTED_CHAIN",
                            "The tasks of a barrier stage cannot all meet in " + rdd + ": each must compute exactly one"
                                    + " partition of one barrier RDD. Put a repartition() in between.",
                            null);
                }
            }
        }
    }

    /// A task that finds its partition in the cache would not come to the barrier where the others wait.
    static void dropPartialCaches(Rdd<?> last, RddBackend backend) {
        for (Rdd<?> rdd : barrierPath(last)) {
            if (!rdd.allPartitions().stream().allMatch(partition -> backend.isCached(rdd.id(), partition))) {
                backend.uncache(rdd.id());
            }
        }
    }

    /// The RDDs of the stage that are barriers or are computed from one.
    private static Set<Rdd<?>> barrierPath(Rdd<?> last) {
        Set<Rdd<?>> path = new HashSet<>();
        for (Rdd<?> rdd : last.stage()) {
            if (rdd.step().isBarrier() || rdd.step().parents().stream().anyMatch(path::contains)) {
                path.add(rdd);
            }
        }
        return path;
    }
}
