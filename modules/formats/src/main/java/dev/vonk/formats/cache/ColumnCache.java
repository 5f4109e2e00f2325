package dev.vonk.formats.cache;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.vector.FlatVector;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The columns that are kept in memory, and the rule for which those are.
///
/// A zone is kept when the same scan reads it again, or another does and the [FillBudget] allows, so a one-off scan
/// costs only a note. When the cache is full, a column may push out only those that have not been used since its own
/// last use. A loop over more than fits therefore keeps a steady part of itself, where plain LRU would keep nothing
/// that is about to be read.
public final class ColumnCache implements Revocable {
    /// Operators take the cache's memory whenever they need it. The rest just spares them most of that trouble.
    private static final double SHARE_OF_MEMORY = 0.7;
    /// About what the objects take that stand for a column, and for a zone.
    private static final int COLUMN_OVERHEAD = 640;
    private static final int ZONE_OVERHEAD = 256;
    /// Notes of columns of which nothing is kept are not counted, so they get only this much for each byte that
    /// is.
    private static final int BYTES_PER_NOTE = 64 * COLUMN_OVERHEAD;

    public static final ColumnCache PROCESS = new ColumnCache(MemoryPool.PROCESS.child(SHARE_OF_MEMORY));

    private final MemoryPool memory;
    // Both are in the order of their last use.
    private final LinkedHashMap<Object, CachedColumn> kept = new LinkedHashMap<>(16, 0.75f, true);
    private final LinkedHashMap<Object, CachedColumn> noted = new LinkedHashMap<>(16, 0.75f, true);
    private long clock;
    final FillBudget budget = new FillBudget();

    /// One reader's use of a column.
    ///
    /// @param previous when the column was used before
    /// @param repeats whether the same scan has used it before
    record Use(CachedColumn column, long previous, boolean repeats) {}

    public ColumnCache(MemoryPool pool) {
        memory = pool.revocable(Rank.CACHE, this);
    }

    public long bytes() {
        return memory.used();
    }

    synchronized Use use(Object key, int zones, int scan) {
        CachedColumn column = kept.get(key);
        if (column == null) {
            column = noted.computeIfAbsent(key, _ -> new CachedColumn(key, zones));
            if (noted.size() > Math.max(1024, memory.limit() / BYTES_PER_NOTE)) {
                noted.pollFirstEntry().getValue().evicted = true;
            }
        }
        Use use = new Use(column, column.lastUse, column.meet(scan));
        column.lastUse = ++clock;
        return use;
    }

    /// Reserves `bytes` for a column, if the rule allows it.
    private boolean reserve(Use use, long bytes) {
        CachedColumn column = use.column;
        long needed = bytes + ZONE_OVERHEAD + (column.bytes == 0 ? COLUMN_OVERHEAD + 9L * column.zones.length : 0);
        if (column.evicted || needed > memory.limit()) {
            return false;
        }
        while (!memory.tryReserve(needed)) {
            if (!canEvict(use)) {
                return false;
            }
            evictEldest();
        }
        if (column.bytes == 0) {
            noted.remove(column.key);
            kept.put(column.key, column);
        }
        column.bytes += needed;
        return true;
    }

    /// Whether a zone is likely to be kept, which is worth knowing before it is encoded.
    synchronized boolean hasRoom(Use use) {
        long usual = (long) Long.BYTES * Zone.ROWS;
        if (memory.tryReserve(usual)) {
            memory.release(usual);
            return true;
        }
        return canEvict(use);
    }

    private boolean canEvict(Use use) {
        return !kept.isEmpty() && kept.firstEntry().getValue().lastUse < use.previous;
    }

    /// Keeps a zone, and returns whether there was room for it.
    synchronized boolean add(Use use, int index, Zone zone) {
        if (use.column.zones[index] == null && reserve(use, zone.bytes())) {
            use.column.zones[index] = zone;
        }
        return use.column.zones[index] != null;
    }

    /// Puts recoded zones in the place of `old`, which start at `first`, if that saves memory.
    synchronized void replace(Use use, int first, List<Zone> old, RecodedStrings recoded) {
        CachedColumn column = use.column;
        long saved = old.stream().mapToLong(Zone::bytes).sum() - recoded.bytes();
        if (saved >= 0 && !column.evicted && column.zones[first] == old.getFirst()) {
            for (int i = 0; i < old.size(); i++) {
                column.zones[first + i] = recoded.zones().get(i);
            }
            column.bytes -= saved;
            memory.release(saved);
        }
    }

    /// The column's one dictionary at `path`, which is `found` if it has none yet. Null if there is no room for it.
    synchronized @Nullable FlatVector share(Use use, String path, FlatVector found) {
        if (!use.column.dictionaries.containsKey(path) && reserve(use, found.bytes())) {
            use.column.dictionaries.put(path, found);
        }
        return use.column.dictionaries.get(path);
    }

    @Override
    public synchronized void revoke(long bytes) {
        for (long freed = 0; freed < bytes && !kept.isEmpty(); ) {
            freed += evictEldest();
        }
    }

    /// A reader that is at work on the column keeps it alive until its split ends.
    private long evictEldest() {
        CachedColumn eldest = kept.pollFirstEntry().getValue();
        eldest.evicted = true;
        memory.release(eldest.bytes);
        return eldest.bytes;
    }
}
