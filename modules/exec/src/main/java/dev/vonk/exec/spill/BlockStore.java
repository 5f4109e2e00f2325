package dev.vonk.exec.spill;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Revocable;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.shuffle.BatchCodec;
import dev.vonk.exec.shuffle.PackedRows;
import dev.vonk.exec.shuffle.Shuffle.Block;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Rows that stay in memory while it lasts, and move to a file, oldest first, when it does not or when others need it.
/// Any threads may add and read.
public final class BlockStore implements AutoCloseable {
    /// About the most that a reader holds at a time.
    private static final int PAGE_BYTES = 1 << 20;

    /// Up to here, blocks are likely to be read before they are collected, and are not worth packing.
    private static final long UNPACKED_BYTES = 48 << 20;

    private static final int SHORTEST_PACKED_BLOCK = 128;

    private final MemoryPool memory;
    private final SpillFile file;
    private final Deque<Chunk> resident = new ConcurrentLinkedDeque<>();

    /// Blocks that were added together.
    public final class Chunk {
        private volatile Place place;

        private Chunk(Place place) {
            this.place = place;
        }

        /// Hands over the blocks `first..end`, in any number of parts that stay valid for good, and
        /// returns whether more are wanted.
        public boolean read(int first, int end, Predicate<Block> consumer) {
            return switch (place) {
                case InMemory(Batch rows, int[] starts, long _, boolean _) ->
                    starts[first] == starts[end] || consumer.test(new Block(rows, starts[first], starts[end]));
                case Packed(PackedRows rows, int[] starts, long _) -> {
                    int count = starts[end] - starts[first];
                    yield count == 0 || consumer.test(new Block(rows.slice(starts[first], count), 0, count));
                }
                case OnDisk disk -> readPages(disk.offsets, disk.firstPage(first), disk.firstPage(end), consumer);
            };
        }
    }

    private sealed interface Place {}

    private record InMemory(Batch rows, int[] starts, long bytes, boolean whole) implements Place {}

    private record Packed(PackedRows rows, int[] starts, long unpackedBytes) implements Place {
        long bytes() {
            return rows.bytes() + 4L * starts.length;
        }

        InMemory unpack() {
            return new InMemory(rows.slice(0, starts[starts.length - 1]), starts, unpackedBytes, false);
        }
    }

    /// Page `i` lies at `offsets[i]..offsets[i + 1]`. Without `firstPages`, each block is one page.
    private record OnDisk(long[] offsets, int @Nullable [] firstPages) implements Place {
        int firstPage(int block) {
            return firstPages == null ? block : firstPages[block];
        }
    }

    public BlockStore(MemoryPool owner, Revocable.Rank rank, SpillFolders folders) {
        file = new SpillFile(folders, owner);
        memory = owner.revocable(rank, this::revoke);
    }

    /// Rows `starts[i]..starts[i + 1]` of the batch, which owns its memory, are block `i`.
    public Chunk add(Batch rows, int[] starts) {
        return add(rows, starts, false);
    }

    /// For a batch that has rows and owns its memory. The result gives it back whole, as often as it is asked.
    public Supplier<Batch> keep(Batch rows) {
        Chunk chunk = add(rows, new int[] {0, rows.size()}, true);
        return () -> switch (chunk.place) {
            case InMemory held -> held.rows;
            case Packed packed -> packed.unpack().rows;
            case OnDisk(long[] offsets, var _) -> file.read(new SpillFile.Extent(offsets[0], offsets[1]));
        };
    }

    private Chunk add(Batch rows, int[] starts, boolean whole) {
        long held = footprint(rows.columns()) + 4L * starts.length;
        InMemory plain = new InMemory(rows, starts, held, whole);
        Packed packed = !whole && isWorthPacking(rows, starts.length - 1)
                ? new Packed(new PackedRows(rows), starts, held)
                : null;
        if (!memory.tryReserve(packed == null ? held : packed.bytes())) {
            return new Chunk(write(plain));
        }
        Chunk chunk = new Chunk(packed == null ? plain : packed);
        resident.add(chunk);
        return chunk;
    }

    private boolean isWorthPacking(Batch rows, int blocks) {
        return memory.used() > UNPACKED_BYTES
                && rows.size() / SHORTEST_PACKED_BLOCK >= blocks
                && PackedRows.canPack(rows);
    }

    private synchronized void revoke(long bytes) {
        for (Chunk chunk; bytes > 0 && (chunk = resident.peek()) != null; resident.remove()) {
            Place held = chunk.place;
            long freed = held instanceof Packed packed ? packed.bytes() : ((InMemory) held).bytes;
            chunk.place = write(held instanceof Packed packed ? packed.unpack() : (InMemory) held);
            memory.release(freed);
            bytes -= freed;
        }
    }

    /// The arrays of vectors that were built, spare room included.
    private static long footprint(List<Vector> vectors) {
        long total = 0;
        for (Vector vector : vectors) {
            total += switch (vector) {
                case LongVector longs -> 8L * longs.values().length;
                case Int128Vector wide -> 16L * wide.low().length;
                case BytesVector strings -> 8L * strings.starts().length + strings.data().length;
                case ListVector lists -> 8L * lists.starts().length + footprint(List.of(lists.elements()));
                case StructVector struct -> footprint(struct.fields());
                case DictionaryVector encoded -> 4L * encoded.ids().length + footprint(List.of(encoded.dictionary()));
                default -> vector.bytes();
            };
        }
        return total;
    }

    private OnDisk write(InMemory held) {
        Batch rows = held.rows;
        int[] starts = held.starts;
        int pageRows = held.whole
                ? rows.size()
                : Math.clamp((long) rows.size() * PAGE_BYTES / held.bytes, 1, Integer.MAX_VALUE);
        int blocks = starts.length - 1;
        int[] firstPages = new int[blocks + 1];
        IntStream.Builder pageStarts = IntStream.builder();
        for (int block = 0; block < blocks; block++) {
            int pages = Math.max(1, Math.ceilDiv(starts[block + 1] - starts[block], pageRows));
            for (int page = 0; page < pages; page++) {
                pageStarts.add(starts[block] + page * pageRows);
            }
            firstPages[block + 1] = firstPages[block] + pages;
        }
        long[] offsets = file.write(rows, pageStarts.add(starts[blocks]).build().toArray());
        return new OnDisk(offsets, firstPages[blocks] == blocks ? null : firstPages);
    }

    /// Small neighbours are fetched together.
    private boolean readPages(long[] offsets, int first, int end, Predicate<Block> consumer) {
        for (int to; first < end; first = to) {
            for (to = first + 1; to < end && offsets[to + 1] - offsets[first] <= PAGE_BYTES; ) {
                to++;
            }
            for (ByteBuffer bytes = file.readBytes(offsets[first], offsets[to]); bytes.hasRemaining(); ) {
                Batch page = BatchCodec.read(bytes);
                if (!consumer.test(new Block(page, 0, page.size()))) {
                    return false;
                }
            }
        }
        return true;
    }

    /// A chunk that is read after this still gives its rows if it was in memory, and fails if it was on disk.
    @Override
    public synchronized void close() {
        resident.clear();
        memory.close();
        file.close();
    }
}
