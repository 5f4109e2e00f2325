package dev.vonk.cluster.carrier;

import java.util.List;
import java.util.Map;
/// Spark's record of which executor holds what, for the blocks of RDDs. Their own scheduler makes good their losses.

public interface Ledger {
    int newShuffle(int mappers, int reducers);

    /// @param statuses by mapper, from [TaskHost#status]
    void addOutputs(int shuffle, Map<Integer, byte[]> statuses);

    boolean hasOutput(int shuffle, int mapper);

    void dropOutput(int shuffle, int mapper);

    /// Forgets all the outputs on an executor from which a fetch has failed.
    void dropOutputsOn(String executor);

    void freeShuffle(int shuffle);

    int newCache();

    /// The ids of the executors that hold each partition.
    List<List<String>> holders(int cache, int partitions);

    void freeCache(int cache);
}
