package dev.vonk.engine.rdd.task;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.metric.HitRate;
import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.codec.Footprint;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.codec.PageReader;
import dev.vonk.engine.rdd.codec.PageWriter;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.exec.spill.SpillFolders;
import dev.vonk.rdd.StorageLevel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The persisted partitions of RDDs. When memory is short, those that were used longest ago move to disk if their
/// storage level allows it, and are otherwise dropped.
public final class PartitionCache implements AutoCloseable {
    private static final double SHARE_OF_MEMORY = 0.75;
    private static final int MOST_RECORDS_IN_CHUNK = 1 << 13;
    private static final int CHUNK_BYTES = 1 << 20;

    private final MemoryPool memory;
    private final MemoryPool diskOwner;
    private final SpillFolders folders;
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Integer, BlockStore> files = new HashMap<>();

    private final Map<Integer, HitRate> reads = new HashMap<>();

    /// @param bytes of its partitions in memory
    public record Usage(long bytes, long hits, long misses) {}

    private record Key(int rdd, int partition) {}

    /// Each chunk gives its records as often as it is asked. `bytes` is zero on disk.
    private record Entry(List<Iterable<?>> chunks, long bytes, StorageLevel level) {}

    private record Chunk(Iterable<?> records, long bytes) {}

    public PartitionCache(MemoryPool owner, SpillFolders folders) {
        this.folders = folders;
        diskOwner = owner.starvedChild();
        // The last to be asked: an iterative job's old shuffles must not crowd out what every round reads.
        memory = owner.revocable(Revocable.Rank.BLOCKS, bytes -> evict(bytes, -1));
    }

    public synchronized boolean contains(int rdd, int partition) {
        return entries.containsKey(new Key(rdd, partition));
    }

    public <T> Iterator<T> read(int rdd, int partition, StorageLevel level, Supplier<Iterator<T>> compute, Task task) {
        Key key = new Key(rdd, partition);
        Entry known = find(key);
        if (known != null) {
            return records(known.chunks, task);
        }
        Iterator<T> records = compute.get();
        List<Iterable<?>> chunks = new ArrayList<>();
        long bytes = 0;
        try {
            boolean fits = level.useMemory();
            for (int count = 16; fits && records.hasNext(); ) {
                Chunk chunk = level.deserialized() ? objects(records, count) : encoded(records);
                chunks.add(chunk.records);
                fits = reserve(chunk.bytes, rdd);
                bytes += fits ? chunk.bytes : 0;
                count = Math.clamp(count * (long) CHUNK_BYTES / chunk.bytes, 1, MOST_RECORDS_IN_CHUNK);
            }
            Entry entry = new Entry(chunks, bytes, level);
            if (!fits) {
                Iterator<T> all = Iterators.flatMap(
                        List.of(this.<T>records(chunks, task), records).iterator(), part -> part, task);
                if (!level.useDisk()) {
                    return all;
                }
                entry = onDisk(key, all, level);
            }
            if (add(key, entry)) {
                bytes -= entry.bytes;
                // What accumulators counted while it was computed goes with the task, so it must be computed again.
                task.onFailure(() -> drop(rdd, partition));
            }
            return records(entry.chunks, task);
        } finally {
            memory.release(bytes);
        }
    }

    private static Chunk objects(Iterator<?> records, int most) {
        List<Object> chunk = new ArrayList<>(most);
        while (chunk.size() < most && records.hasNext()) {
            chunk.add(records.next());
        }
        return new Chunk(chunk, Footprint.of(chunk));
    }

    private static Chunk encoded(Iterator<?> records) {
        List<Page> pages = new ArrayList<>();
        PageWriter writer = new PageWriter(Page.USUAL_BYTES, pages::add);
        while (pages.isEmpty() && records.hasNext()) {
            writer.add(records.next());
        }
        writer.flush();
        Page page = pages.getFirst();
        return new Chunk(() -> new PageReader<>(page), page.size());
    }

    @SuppressWarnings("unchecked") // The records are those that the RDD computed.
    private <T> Iterator<T> records(List<Iterable<?>> chunks, Task task) {
        return Iterators.flatMap(chunks.iterator(), chunk -> (Iterator<T>) chunk.iterator(), task);
    }

    private Entry onDisk(Key key, Iterator<?> records, StorageLevel level) {
        BlockStore file = fileOf(key.rdd);
        List<Iterable<?>> chunks = new ArrayList<>();
        Copies.encode(records, page -> {
            Page.Stored stored = page.keepIn(file);
            chunks.add(() -> {
                try {
                    return new PageReader<>(stored.load());
                } catch (VonkException unreadable) {
                    drop(key.rdd, key.partition);
                    throw new Blocks.Lost("Partition " + key.partition + " of RDD " + key.rdd, unreadable);
                }
            });
        });
        return new Entry(chunks, 0, level);
    }

    private synchronized BlockStore fileOf(int rdd) {
        return files.computeIfAbsent(rdd, _ -> new BlockStore(diskOwner, Revocable.Rank.HELD_ROWS, folders));
    }

    private synchronized @Nullable Entry find(Key key) {
        Entry found = entries.get(key);
        reads.computeIfAbsent(key.rdd, _ -> new HitRate()).note(found != null);
        return found;
    }

    public synchronized Usage usage(int rdd) {
        HitRate rate = reads.getOrDefault(rdd, new HitRate());
        long bytes = entries.entrySet().stream()
                .filter(entry -> entry.getKey().rdd == rdd)
                .mapToLong(entry -> entry.getValue().bytes)
                .sum();
        return new Usage(bytes, rate.hits(), rate.misses());
    }

    private synchronized boolean add(Key key, Entry entry) {
        return entries.putIfAbsent(key, entry) == null;
    }

    /// An RDD never evicts its own partitions: scanning one that is too large would then find none of them.
    private boolean reserve(long bytes, int rdd) {
        while (memory.used() + bytes > SHARE_OF_MEMORY * memory.limit() || !memory.tryReserve(bytes)) {
            if (evict(bytes, rdd) == 0) {
                return false;
            }
        }
        return true;
    }

    private synchronized long evict(long bytes, int sparedRdd) {
        long freed = 0;
        for (var oldest = entries.entrySet().iterator(); freed < bytes && oldest.hasNext(); ) {
            Map.Entry<Key, Entry> next = oldest.next();
            Entry entry = next.getValue();
            if (entry.bytes > 0 && next.getKey().rdd != sparedRdd) {
                Entry moved = entry.level.useDisk() ? tryMove(next.getKey(), entry) : null;
                if (moved == null) {
                    oldest.remove();
                } else {
                    next.setValue(moved);
                }
                memory.release(entry.bytes);
                freed += entry.bytes;
            }
        }
        return freed;
    }

    /// Whoever needs the memory must not fail for this partition, which can be computed again.
    private @Nullable Entry tryMove(Key key, Entry entry) {
        try {
            Stream<?> records = entry.chunks.stream().flatMap(chunk -> Iterators.toList(chunk.iterator()).stream());
            return onDisk(key, records.iterator(), entry.level);
        } catch (RuntimeException _) {
            return null;
        }
    }

    public synchronized void drop(int rdd, int partition) {
        Entry entry = entries.remove(new Key(rdd, partition));
        if (entry != null) {
            memory.release(entry.bytes);
        }
    }

    public synchronized void drop(int rdd) {
        List.copyOf(entries.keySet()).stream().filter(key -> key.rdd == rdd).forEach(key -> drop(rdd, key.partition));
        reads.remove(rdd);
        BlockStore file = files.remove(rdd);
        if (file != null) {
            file.close();
        }
    }

    @Override
    public synchronized void close() {
        entries.clear();
        files.values().forEach(BlockStore::close);
        files.clear();
        memory.close();
    }
}
