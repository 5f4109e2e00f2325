package dev.vonk.data.vector;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Copies rows into a flat vector that owns its memory. This class keeps the nulls; a subclass keeps the entries.
public abstract sealed class VectorBuilder
        permits LongBuilder, Int128Builder, BytesBuilder, ListBuilder, StructBuilder {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;

    int size;
    int capacity;
    private long @Nullable [] nulls;
    private int[] indirect = new int[0];

    VectorBuilder(int capacity) {
        this.capacity = capacity;
    }

    public static VectorBuilder of(DataType type, int capacity) {
        return switch (type.layout()) {
            case LONG -> new LongBuilder(capacity);
            case INT128 -> new Int128Builder(capacity);
            case BYTES -> new BytesBuilder(capacity);
            case LIST -> new ListBuilder(Values.elementType(type), capacity);
            case STRUCT -> new StructBuilder(((StructType) type).types(), capacity);
        };
    }

    public void append(Vector vector) {
        append(vector, Selection.all(vector.size()).rows(), 0, vector.size());
    }

    /// Appends the rows `rows[from..from + count)` of `vector`.
    public final void append(Vector vector, int[] rows, int from, int count) {
        if (vector instanceof FlatVector flat) {
            makeRoom(count);
            appendEntries(flat, rows, from, count);
            long[] sourceNulls = flat.nulls();
            for (int i = 0; sourceNulls != null && i < count; i += Long.SIZE) {
                markNulls(size + i, Bitmaps.word(sourceNulls, rows, from + i, Math.min(count - i, Long.SIZE)));
            }
            size += count;
            return;
        }
        if (indirect.length < count) {
            indirect = new int[count];
        }
        if (vector instanceof DictionaryVector(FlatVector dictionary, int[] ids, int _)) {
            for (int i = 0; i < count; i++) {
                indirect[i] = ids[rows[from + i]];
            }
            append(dictionary, indirect, 0, count);
        } else {
            Arrays.fill(indirect, 0, count, 0);
            append(((ConstantVector) vector).value(), indirect, 0, count);
        }
    }

    /// Appends one boxed value: see [Values].
    public final void appendValue(@Nullable Object value) {
        makeRoom(1);
        setEntry(value);
        if (value == null) {
            markNulls(size, 1);
        }
        size++;
    }

    /// Starts again in the same arrays, which spoils what was built before.
    public void clear() {
        size = 0;
        nulls = null;
    }

    public final int size() {
        return size;
    }

    /// The memory held, spare room included.
    public abstract long bytes();

    /// The rows so far, with no copy. Later appends do not change the result.
    public abstract FlatVector build();

    /// Writes entries from position `size` on, for which there is room.
    abstract void appendEntries(FlatVector source, int[] rows, int from, int count);

    /// Writes the entry at position `size`, for which there is room.
    abstract void setEntry(@Nullable Object value);

    /// Lengthens the entries' arrays to `capacity`.
    abstract void resize();

    final long @Nullable [] nulls() {
        return nulls;
    }

    final void makeRoom(int more) {
        if (more > capacity - size) {
            capacity = grown(capacity, (long) size + more);
            resize();
            if (nulls != null) {
                nulls = Arrays.copyOf(nulls, Bitmaps.words(capacity));
            }
        }
    }

    static int grown(int length, long needed) {
        if (needed > LONGEST_ARRAY) {
            throw VonkException.unsupported(
                    "more than 2 GB, or 2 billion rows, in one column of a join's build side or of one partition");
        }
        return (int) Math.min(LONGEST_ARRAY, Math.max(needed, 2L * length));
    }

    /// Ends an append of `count` entries that were copied in one piece.
    final void endCopy(long @Nullable [] sourceNulls, int count) {
        for (int i = 0; sourceNulls != null && i < count; i += Long.SIZE) {
            markNulls(size + i, Bitmaps.word(sourceNulls, i, Math.min(count - i, Long.SIZE)));
        }
        size += count;
    }

    /// Makes row `first + i` null for each bit `i` of `word`.
    private void markNulls(int first, long word) {
        if (word == 0) {
            return;
        }
        if (nulls == null) {
            nulls = new long[Bitmaps.words(capacity)];
        }
        nulls[first >>> 6] |= word << first;
        long rest = word >>> 1 >>> ~first;
        if (rest != 0) {
            nulls[(first >>> 6) + 1] |= rest;
        }
    }
}
