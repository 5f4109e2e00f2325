package dev.vonk.cluster.wire;

import dev.vonk.rdd.AccumulatorV2;
import dev.vonk.workers.python.AccumulatorUpdates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
/// What a task of a query has added to accumulators.
///
/// @param ofJava as [Wire#additions] gives them
/// @param ofPython pickles, by the driver's folder of their session

public record Additions(Map<Integer, byte[]> ofJava, Map<String, List<byte[]>> ofPython) {
    /// On an executor: runs `task`, and gathers what its functions add.
    public static Additions of(Runnable task, Wire wire) {
        Map<String, List<byte[]>> pickles = new HashMap<>();
        AccumulatorUpdates.divert(
                (folder, update) -> pickles.computeIfAbsent(Mirror.sourceOf(folder), _ -> new ArrayList<>())
                        .add(update),
                task);
        return new Additions(wire.additions(accumulator -> accumulator), pickles);
    }

    /// On the driver, once for each task that counts.
    public void apply(Wire wire) {
        AccumulatorV2.mergeAll(wire.merged(ofJava));
        ofPython.forEach((folder, updates) -> updates.forEach(update -> AccumulatorUpdates.add(folder, update)));
    }
}
