package dev.vonk.cluster.carrier;

import dev.vonk.rdd.StorageLevel;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
/// What a running task asks of its executor.

public interface TaskHost extends Node {
    String executor();

    int cores();

    /// How often Spark has tried this task before.
    int attempt();

    /// Different for each attempt at any task.
    long attemptId();

    boolean isKilled();

    /// Spark's folders for temporary files, with commas between them.
    String localFolders();

    /// The shuffle that a task of a [Carrier.MapStage] must write.
    int shuffle();

    /// A file for this attempt's blocks, which goes with the task unless it is committed.
    Path draftBlocks(int shuffle);

    /// The draft holds blocks of these lengths, one after another.
    void commitBlocks(int shuffle, Path draft, long[] lengths);

    /// Of the committed blocks, for [Ledger#addOutputs].
    byte[] status();

    /// Keeps Spark from repairing a [BlocksLost] that this task met. Only stages that it has made can be repaired.
    void disownLoss();

    /// A partition from any executor's cache, or else computed, and cached if there is room.
    Iterator<byte[]> cached(int cache, int partition, StorageLevel level, Supplier<Iterator<byte[]>> compute);

    /// Removes a partition that this task has cached.
    void uncache(int cache, int partition);

    /// In a barrier stage: waits for all tasks, and returns their messages in order.
    List<String> allGather(String message);

    List<String> barrierAddresses();

    /// For [Carrier.Listener#failed].
    void reportFailure(byte[] failure);
}
