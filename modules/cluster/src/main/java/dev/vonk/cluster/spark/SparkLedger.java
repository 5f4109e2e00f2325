package dev.vonk.cluster.spark;

import dev.vonk.cluster.carrier.Ledger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.RDDBlockId;
import scala.jdk.javaapi.CollectionConverters;

/// Spark's tracker of map outputs, and its master of cached blocks.
///
/// @param isAlive tells an executor's id
/// @param cleaner frees blocks, so that no query waits for that
record SparkLedger(SparkContext spark, Predicate<String> isAlive, Executor cleaner) implements Ledger {
    private MapOutputTrackerMaster tracker() {
        return (MapOutputTrackerMaster) spark.env().mapOutputTracker();
    }

    @Override
    public int newShuffle(int mappers, int reducers) {
        int shuffle = spark.newShuffleId();
        tracker().registerShuffle(shuffle, mappers, reducers);
        return shuffle;
    }

    @Override
    public void addOutputs(int shuffle, Map<Integer, byte[]> statuses) {
        statuses.forEach((mapper, encoded) -> {
            MapStatus status = (MapStatus) SparkNode.deserialize(encoded);
            // Spark has already forgotten the other outputs of an executor that is gone.
            if (isAlive.test(status.location().executorId())
                    || spark.env().blockManager().externalShuffleServiceEnabled()) {
                var _ = tracker().registerMapOutput(shuffle, mapper, status);
            }
        });
        tracker().incrementEpoch();
    }

    private Optional<MapStatus> status(int shuffle, int mapper) {
        var all = tracker().shuffleStatuses().get(shuffle);
        return all.isEmpty()
                ? Optional.empty()
                : all.get().withMapStatuses(statuses -> Optional.ofNullable(statuses[mapper]));
    }

    @Override
    public boolean hasOutput(int shuffle, int mapper) {
        return status(shuffle, mapper).isPresent();
    }

    @Override
    public void dropOutput(int shuffle, int mapper) {
        status(shuffle, mapper).ifPresent(status -> tracker().unregisterMapOutput(shuffle, mapper, status.location()));
    }

    @Override
    public void dropOutputsOn(String executor) {
        tracker().removeOutputsOnExecutor(executor);
    }

    @Override
    public void freeShuffle(int shuffle) {
        cleaner.execute(() -> spark.cleaner().foreach(cleaning -> {
            cleaning.doCleanupShuffle(shuffle, false);
            return true;
        }));
    }

    @Override
    public int newCache() {
        return spark.newRddId();
    }

    @Override
    public List<List<String>> holders(int cache, int partitions) {
        if (spark.isStopped()) {
            return Collections.nCopies(partitions, List.of());
        }
        BlockId[] blocks = IntStream.range(0, partitions)
                .mapToObj(at -> new RDDBlockId(cache, at))
                .toArray(BlockId[]::new);
        return CollectionConverters.asJava(spark.env().blockManager().master().getLocations(blocks)).stream()
                .map(places -> CollectionConverters.asJava(places).stream()
                        .map(BlockManagerId::executorId)
                        .toList())
                .toList();
    }

    @Override
    public void freeCache(int cache) {
        cleaner.execute(() -> spark.env().blockManager().master().removeRdd(cache, false));
    }
}
