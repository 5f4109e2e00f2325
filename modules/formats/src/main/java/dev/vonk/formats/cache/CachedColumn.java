package dev.vonk.formats.cache;

import dev.vonk.data.vector.FlatVector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What the cache has of one field of a [ColumnSource]: which zones were ever read, and some of those read again.
///
/// Readers look at the zones with no lock. A zone never changes, and at worst they miss one that was just added.
final class CachedColumn {
    final Object key;
    final @Nullable Zone[] zones;
    final boolean[] wasRead;

    // The rest is guarded by the cache.
    /// By the paths of [SharedDictionaries].
    final Map<String, FlatVector> dictionaries = HashMap.newHashMap(1);

    long bytes;
    long lastUse;
    boolean evicted;
    /// The fingerprints of the last scans, in a ring.
    private final int[] scans = new int[32];
    private int scanCount;

    CachedColumn(Object key, int zoneCount) {
        this.key = key;
        zones = new Zone[zoneCount];
        wasRead = new boolean[zoneCount];
    }

    /// Notes a scan, and returns whether it has been here before.
    boolean meet(int scan) {
        for (int i = 0; i < Math.min(scanCount, scans.length); i++) {
            if (scans[i] == scan) {
                return true;
            }
        }
        scans[Math.floorMod(scanCount++, scans.length)] = scan;
        return false;
    }

    boolean isComplete() {
        return has(0, zones.length);
    }

    boolean has(int from, int to) {
        for (int i = from; i < to; i++) {
            if (zones[i] == null) {
                return false;
            }
        }
        return true;
    }
}
