package dev.vonk.formats.cache;

import dev.vonk.data.vector.FlatVector;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What the cache has of one field of a [ColumnSource]: which zones were ever read, and some of those read again.
///
/// Readers look at the zones with no lock. A zone never changes, and at worst they miss one that was just added.
final class CachedColumn {
    final Object key;
    final @Nullable Zone[] zones;
    final boolean[] wasRead;

    // The rest is guarded by the cache.
    @Nullable
    FlatVector dictionary;

    long bytes;
    long lastUse;
    boolean evicted;

    CachedColumn(Object key, int zoneCount) {
        this.key = key;
        zones = new Zone[zoneCount];
        wasRead = new boolean[zoneCount];
    }

    boolean isComplete() {
        return Arrays.stream(zones).allMatch(Objects::nonNull);
    }
}
