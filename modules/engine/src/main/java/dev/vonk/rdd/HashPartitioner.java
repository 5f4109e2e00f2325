package dev.vonk.rdd;

import dev.vonk.engine.rdd.RddContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// By the key's `hashCode`, as in Spark.
public final class HashPartitioner extends Partitioner {
    private static final long serialVersionUID = 1;

    private final int partitions;

    public HashPartitioner(int partitions) {
        this.partitions = partitions == 0 ? 0 : RddContext.requirePositive(partitions);
    }

    @Override
    public int numPartitions() {
        return partitions;
    }

    @Override
    public int getPartition(Object key) {
        requireHashable(key);
        return Math.floorMod(hash(key), partitions);
    }

    /// An enum's own hash differs from one process to the next.
    static int hash(@Nullable Object key) {
        return key instanceof Enum<?> constant ? constant.name().hashCode() : Objects.hashCode(key);
    }

    public static void requireHashable(@Nullable Object key) {
        if (key != null && key.getClass().isArray()) {
            throw RddContext.invalid("An array cannot be a key, as it is equal only to itself. Use a List or a String");
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HashPartitioner that && partitions == that.partitions;
    }

    @Override
    public int hashCode() {
        return partitions;
    }
}
