package dev.vonk.engine.rdd.task;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.rdd.codec.Footprint;
import dev.vonk.rdd.HashPartitioner;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.function.Function;
import dev.vonk.sql.function.Function2;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// Keys with their combined values, in the order of their arrival, which makes a task's output repeatable.
@SuppressWarnings({"unchecked", "NullAway"}) // Keys and values share an array, and may be null.
final class CombinerTable<K, V, C> {
    private static final int FIRST_CAPACITY = 64;
    private static final int BATCH = 64;
    private static final int SAMPLES = 16;
    private static final int MOST_ADDS_BETWEEN_CHECKS = 1 << 16;
    /// A table that is smaller by both measures is not worth emptying.
    private static final int FEW_KEYS = 64;

    private static final long FEW_BYTES = 4 << 20;

    private final Function<V, C> create;
    private final Function2<C, V, C> add;
    private final boolean keepsValues;
    private final MemoryPool memory;
    private final boolean canEmpty;
    /// The hash above, and below it the position of the value in `entries`. Zero is free.
    private long[] slots;
    private Object[] entries;
    private int size;
    private long adds;
    private long nextCheck;
    private double valueBytes;
    private boolean full;
    /// The class of all keys while each is a number that its hash tells from all others, and otherwise null.
    private @Nullable Class<?> exactKeys;

    private final Object[] waiting = new Object[2 * BATCH];
    private final int[] hashes = new int[BATCH];
    private final int[] positions = new int[BATCH];
    private int waitingCount;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping reads that only warm the cache.
    private int touched;

    CombinerTable(Combiner<V, C> combiner, MemoryPool memory, boolean canEmpty) {
        create = combiner.create();
        add = combiner.add();
        keepsValues = combiner.keepsValues();
        this.memory = memory;
        this.canEmpty = canEmpty;
        clear();
    }

    private void clear() {
        slots = new long[2 * FIRST_CAPACITY];
        entries = new Object[2 * FIRST_CAPACITY];
        size = 0;
        adds = 0;
        nextCheck = 1;
        full = false;
    }

    /// Returns whether there is room for more. If not, the caller must [#drain] the table.
    ///
    /// A look-up in a large table is a chain of cache misses. Pairs that cannot change meanwhile therefore wait
    /// for others, and their misses then overlap.
    boolean add(K key, V value) {
        if (isSimple(key) && isSimple(value)) {
            waiting[2 * waitingCount] = key;
            waiting[2 * waitingCount + 1] = value;
            hashes[waitingCount++] = hash(key);
            if (waitingCount == BATCH) {
                settle();
            }
        } else {
            settle();
            put(key, hash(key), value);
        }
        return !full;
    }

    private static boolean isSimple(Object value) {
        return value instanceof String || value instanceof Long || value instanceof Integer || value instanceof Double;
    }

    private static int hash(Object key) {
        int own = key instanceof String text
                ? text.hashCode()
                : key instanceof Long number ? number.hashCode() : Objects.hashCode(key);
        return own * 0x9E3779B9;
    }

    /// Combines the pairs that wait.
    void settle() {
        int count = waitingCount;
        if (count == 0) {
            return;
        }
        waitingCount = 0;
        int shift = Integer.numberOfLeadingZeros(slots.length - 1);
        for (int i = 0; i < count; i++) {
            positions[i] = (int) slots[hashes[i] >>> shift] | 1;
        }
        int seen = 0;
        for (int i = 0; i < count; i++) {
            seen += entries[positions[i]] instanceof Double ? 1 : 0;
            seen += exactKeys == null && entries[positions[i] - 1] instanceof String text ? text.length() : 0;
        }
        touched = seen;
        for (int i = 0; i < count; i++) {
            put((K) waiting[2 * i], hashes[i], (V) waiting[2 * i + 1]);
        }
    }

    private void put(K key, int hash, V value) {
        Class<?> kind = exactKind(key);
        if (kind != exactKeys) {
            exactKeys = size == 0 ? kind : null;
        }
        boolean exact = exactKeys != null;
        long[] table = slots;
        int mask = table.length - 1;
        int slot = hash >>> Integer.numberOfLeadingZeros(mask);
        int position;
        try {
            for (long found; ; slot = (slot + 1) & mask) {
                found = table[slot];
                position = (int) found;
                if (found == 0) {
                    position = insert(slot, hash, key, create.call(value));
                    break;
                } else if ((int) (found >>> 32) == hash && (exact || isSame(key, entries[position - 1]))) {
                    Object before = entries[position];
                    Object after = add.call((C) before, value);
                    if (after != before) {
                        entries[position] = after;
                    }
                    break;
                }
            }
        } catch (Exception e) {
            throw Iterators.unchecked(e);
        }
        if (++adds >= nextCheck) {
            full = !hasRoom(position, value);
        }
    }

    private static @Nullable Class<?> exactKind(Object key) {
        return key instanceof Long number && number >>> 32 == 0
                ? Long.class
                : key instanceof Integer ? Integer.class : null;
    }

    private static boolean isSame(Object key, Object other) {
        return key instanceof String text ? text.equals(other) : Objects.equals(key, other);
    }

    private int insert(int slot, int hash, K key, C value) {
        HashPartitioner.requireHashable(key);
        int position = 2 * size++ + 1;
        entries[position - 1] = key;
        entries[position] = value;
        slots[slot] = (long) hash << 32 | position;
        if (2 * size == entries.length) {
            grow();
        }
        return position;
    }

    private void grow() {
        entries = Arrays.copyOf(entries, Math.multiplyExact(2, entries.length));
        long[] larger = new long[entries.length];
        int mask = larger.length - 1;
        for (long found : slots) {
            if (found != 0) {
                int slot = (int) (found >>> 32) >>> Integer.numberOfLeadingZeros(mask);
                while (larger[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                larger[slot] = found;
            }
        }
        slots = larger;
    }

    /// An even sample misses the few keys that hold most values. The key that was hit last is likely to be one of
    /// them.
    private boolean hasRoom(int lastHit, V lastValue) {
        nextCheck = adds + Math.clamp(adds / 4, 4, MOST_ADDS_BETWEEN_CHECKS);
        int samples = Math.min(size, SAMPLES);
        long sampled = 0;
        for (long i = 0; i < samples; i++) {
            int entry = (int) ((2 * i + 1) * size / (2L * samples));
            sampled += Footprint.of(entries[2 * entry]) + Footprint.of(entries[2 * entry + 1]);
        }
        long objects = Math.max(sampled * size / samples, Footprint.of(entries[lastHit]));
        if (keepsValues) {
            valueBytes += (Footprint.of(lastValue) - valueBytes) / Math.min(adds, 8);
            objects = Math.max(objects, (long) (adds * valueBytes));
        }
        long bytes = objects + 24L * slots.length;
        if (memory.tryResize(bytes)) {
            return true;
        } else if (canEmpty && (size > FEW_KEYS || bytes > FEW_BYTES)) {
            return false;
        } else if (bytes > memory.limit()) {
            memory.resize(bytes);
        }
        memory.overdraw(bytes);
        return true;
    }

    /// Hands over all entries, and leaves the table empty.
    void drain(BiConsumer<K, C> consumer) {
        settle();
        for (int i = 0; i < size; i++) {
            consumer.accept((K) entries[2 * i], (C) entries[2 * i + 1]);
        }
        clear();
        memory.resize(0);
    }

    /// Lets go of each entry as it is handed out, so that its memory is free when the task's pool says so.
    Iterator<Tuple2<K, C>> takeAll() {
        settle();
        Object[] taken = entries;
        int count = size;
        clear();
        return Iterators.indexed(count, i -> {
            Tuple2<K, C> pair = new Tuple2<>((K) taken[2 * i], (C) taken[2 * i + 1]);
            taken[2 * i] = null;
            taken[2 * i + 1] = null;
            return pair;
        });
    }
}
