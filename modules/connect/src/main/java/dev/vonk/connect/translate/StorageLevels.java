package dev.vonk.connect.translate;

import dev.vonk.engine.frame.PlanCache.Level;
import org.apache.spark.connect.proto.StorageLevel;

/// Storage levels, both ways.
public final class StorageLevels {
    private StorageLevels() {}

    public static Level fromProto(StorageLevel level) {
        return new Level(
                level.getUseDisk(),
                level.getUseMemory(),
                level.getUseOffHeap(),
                level.getDeserialized(),
                level.getReplication());
    }

    public static StorageLevel toProto(Level level) {
        return StorageLevel.newBuilder()
                .setUseDisk(level.disk())
                .setUseMemory(level.memory())
                .setUseOffHeap(level.offHeap())
                .setDeserialized(level.deserialized())
                .setReplication(level.replication())
                .build();
    }
}
