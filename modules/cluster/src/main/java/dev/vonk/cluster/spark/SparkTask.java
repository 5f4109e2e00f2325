package dev.vonk.cluster.spark;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.data.error.VonkException;
import dev.vonk.rdd.StorageLevel;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.BarrierTaskInfo;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.util.collection.OpenHashSet;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/// One of Spark's running tasks.
final class SparkTask extends SparkNode implements TaskHost, AutoCloseable {
    private final SparkEnv environment = SparkEnv.get();
    private final BlockManager manager = environment.blockManager();
    private final IndexShuffleBlockResolver files = (IndexShuffleBlockResolver) manager.migratableResolver();
    private final TaskContext context;
    private final int shuffle;
    private final long mapId;
    private final Reports failures;
    private final List<File> drafts = new ArrayList<>();
    private @Nullable MapStatus status;

    SparkTask(TaskContext context, int shuffle, long mapId, Reports failures) {
        this.context = context;
        this.shuffle = shuffle;
        this.mapId = mapId;
        this.failures = failures;
    }

    @Override
    public String executor() {
        return environment.executorId();
    }

    @Override
    public int cores() {
        return environment.conf().getInt("spark.executor.cores", 1);
    }

    @Override
    public int attempt() {
        return context.attemptNumber();
    }

    @Override
    public long attemptId() {
        return context.taskAttemptId();
    }

    @Override
    public boolean isKilled() {
        return context.isInterrupted();
    }

    @Override
    void checkWanted() {
        if (isKilled()) {
            throw VonkException.execution("OPERATION_CANCELED", "The task was stopped.", null);
        }
    }

    @Override
    public String localFolders() {
        return String.join(",", manager.diskBlockManager().localDirsString());
    }

    @Override
    public int shuffle() {
        return shuffle;
    }

    @Override
    public Path draftBlocks(int written) {
        drafts.add(files.createTempFile(files.getDataFile(written, mapId)));
        return drafts.getLast().toPath();
    }

    @Override
    public void commitBlocks(int written, Path draft, long[] lengths) {
        // By this list Spark removes the files with their shuffle.
        OpenHashSet<Object> maps = files.taskIdMapsForShuffle()
                .computeIfAbsent(written, _ -> new OpenHashSet<>(Carried.tag(Object.class)));
        synchronized (maps) {
            maps.add(mapId);
        }
        files.writeMetadataFileAndCommit(written, mapId, lengths, new long[0], draft.toFile());
        status = MapStatus.apply(manager.shuffleServerId(), lengths, mapId, 0);
    }

    MapStatus mapStatus() {
        return requireNonNull(status);
    }

    @Override
    public byte[] status() {
        return serialize(mapStatus());
    }

    @Override
    public void disownLoss() {
        context.setFetchFailed(null);
    }

    @Override
    public Iterator<byte[]> cached(int cache, int partition, StorageLevel level, Supplier<Iterator<byte[]>> compute) {
        // Pages are bytes already, so in memory they stay as they are.
        var asPages = org.apache.spark.storage.StorageLevel.apply(
                level.useDisk(), level.useMemory(), false, level.useMemory(), level.replication());
        var found = manager.getOrElseUpdateRDDBlock(
                context.taskAttemptId(),
                new RDDBlockId(cache, partition),
                asPages,
                Carried.<byte[]>tag(byte[].class),
                () -> CollectionConverters.asScala(compute.get()),
                false);
        scala.collection.Iterator<byte[]> pages =
                found.fold(stored -> stored.data().map(byte[].class::cast), computed -> computed);
        return CollectionConverters.asJava(pages);
    }

    @Override
    public void uncache(int cache, int partition) {
        // The task may still be reading it, and would wait for itself.
        var _ = manager.releaseAllLocksForTask(context.taskAttemptId());
        manager.registerTask(context.taskAttemptId());
        manager.removeBlock(new RDDBlockId(cache, partition), true);
    }

    @Override
    public List<String> allGather(String message) {
        return List.of(BarrierTaskContext.get().allGather(message));
    }

    @Override
    public List<String> barrierAddresses() {
        return Stream.of(BarrierTaskContext.get().getTaskInfos())
                .map(BarrierTaskInfo::address)
                .toList();
    }

    @Override
    public void reportFailure(byte[] failure) {
        if (context.fetchFailed().isEmpty()) {
            failures.add(new Reports.Report(context.partitionId(), failure));
        }
    }

    @Override
    public void close() {
        drafts.forEach(File::delete);
    }
}
