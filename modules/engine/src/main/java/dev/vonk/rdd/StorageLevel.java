package dev.vonk.rdd;

import java.io.Serializable;

/// Where the partitions of a persisted RDD are kept.
///
/// @param deserialized whether records in memory are objects, and not bytes
/// @param replication one machine holds one copy, whatever this says
public record StorageLevel(boolean useDisk, boolean useMemory, boolean deserialized, int replication)
        implements Serializable {
    public static StorageLevel NONE() {
        return new StorageLevel(false, false, false, 1);
    }

    public static StorageLevel MEMORY_ONLY() {
        return new StorageLevel(false, true, true, 1);
    }

    public static StorageLevel MEMORY_ONLY_2() {
        return new StorageLevel(false, true, true, 2);
    }

    public static StorageLevel MEMORY_ONLY_SER() {
        return new StorageLevel(false, true, false, 1);
    }

    public static StorageLevel MEMORY_ONLY_SER_2() {
        return new StorageLevel(false, true, false, 2);
    }

    public static StorageLevel MEMORY_AND_DISK() {
        return new StorageLevel(true, true, true, 1);
    }

    public static StorageLevel MEMORY_AND_DISK_2() {
        return new StorageLevel(true, true, true, 2);
    }

    public static StorageLevel MEMORY_AND_DISK_SER() {
        return new StorageLevel(true, true, false, 1);
    }

    public static StorageLevel MEMORY_AND_DISK_SER_2() {
        return new StorageLevel(true, true, false, 2);
    }

    public static StorageLevel DISK_ONLY() {
        return new StorageLevel(true, false, false, 1);
    }

    public static StorageLevel DISK_ONLY_2() {
        return new StorageLevel(true, false, false, 2);
    }

    /// Bytes that the collector need not trace, though they are on the heap.
    public static StorageLevel OFF_HEAP() {
        return MEMORY_AND_DISK_SER();
    }

    public boolean isValid() {
        return useMemory || useDisk;
    }

    public String description() {
        return (useDisk ? "Disk " : "") + (useMemory ? "Memory " : "")
                + (deserialized ? "Deserialized " : "Serialized ") + replication + "x Replicated";
    }
}
