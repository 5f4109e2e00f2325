package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/// Batches as bytes, for blocks on disk and rows inside plans. Only the build that wrote them ever reads them.
public final class BatchCodec {
    private static final List<Layout> LAYOUTS = List.of(Layout.values());

    private BatchCodec() {}

    public static void write(Batch batch, ByteSink sink, Scratch scratch) {
        sink.putInt(batch.size());
        writeAll(batch.columns(), sink, scratch);
    }

    /// Strings in the result refer to the array behind `source`.
    public static Batch read(ByteBuffer source) {
        int size = source.getInt();
        return new Batch(readAll(source), size);
    }

    private static void writeAll(List<Vector> vectors, ByteSink sink, Scratch scratch) {
        sink.putInt(vectors.size());
        vectors.forEach(vector -> write(vector.flatten(scratch), sink, scratch));
    }

    private static List<Vector> readAll(ByteBuffer source) {
        List<Vector> vectors = new ArrayList<>();
        for (int left = source.getInt(); left > 0; left--) {
            vectors.add(readVector(source));
        }
        return vectors;
    }

    private static void write(FlatVector vector, ByteSink sink, Scratch scratch) {
        int size = vector.size();
        long[] nulls = vector.nulls();
        sink.putInt(size);
        sink.putInt(nulls == null ? 0 : 1);
        if (nulls != null) {
            sink.putLongs(nulls, Bitmaps.words(size));
        }
        switch (vector) {
            case LongVector longs -> {
                sink.putInt(Layout.LONG.ordinal());
                NarrowLongs.write(longs.values(), size, sink);
            }
            case Int128Vector wide -> {
                sink.putInt(Layout.INT128.ordinal());
                NarrowLongs.write(wide.high(), size, sink);
                NarrowLongs.write(wide.low(), size, sink);
            }
            case BytesVector strings -> {
                sink.putInt(Layout.BYTES.ordinal());
                sink.putInts(strings.lengths(), size);
                ByteBuffer buffer = sink.room(strings.bytes());
                for (int i = 0; i < size; i++) {
                    buffer.put(strings.data(), strings.starts()[i], strings.lengths()[i]);
                }
            }
            case ListVector lists -> {
                ListVector packed = lists.pack(scratch);
                sink.putInt(Layout.LIST.ordinal());
                sink.putInts(packed.lengths(), size);
                write(packed.elements().flatten(scratch), sink, scratch);
            }
            case StructVector struct -> {
                sink.putInt(Layout.STRUCT.ordinal());
                writeAll(struct.fields(), sink, scratch);
            }
        }
    }

    private static FlatVector readVector(ByteBuffer source) {
        int size = source.getInt();
        long[] nulls = source.getInt() == 0 ? null : ByteSink.getLongs(source, Bitmaps.words(size));
        return switch (LAYOUTS.get(source.getInt())) {
            case LONG -> new LongVector(NarrowLongs.read(source, size), nulls, size);
            case INT128 ->
                new Int128Vector(NarrowLongs.read(source, size), NarrowLongs.read(source, size), nulls, size);
            case BYTES -> {
                int[] lengths = ByteSink.getInts(source, size);
                int[] starts = runningTotals(source.position(), lengths);
                source.position(starts[size]);
                yield new BytesVector(arrayOf(source), starts, lengths, nulls, size);
            }
            case LIST -> {
                int[] lengths = ByteSink.getInts(source, size);
                yield new ListVector(readVector(source), runningTotals(0, lengths), lengths, nulls, size);
            }
            case STRUCT -> new StructVector(readAll(source), nulls, size);
        };
    }

    @SuppressWarnings("ByteBufferBackingArray") // Our buffers are whole heap arrays.
    private static byte[] arrayOf(ByteBuffer source) {
        return source.array();
    }

    private static int[] runningTotals(int first, int[] lengths) {
        int[] totals = new int[lengths.length + 1];
        totals[0] = first;
        for (int i = 0; i < lengths.length; i++) {
            totals[i + 1] = totals[i] + lengths[i];
        }
        return totals;
    }
}
