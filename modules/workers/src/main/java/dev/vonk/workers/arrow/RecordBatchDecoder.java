package dev.vonk.workers.arrow;

import dev.vonk.data.CalendarInterval;
import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.workers.arrow.ArrowSchemas.Column;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/// Turns one record batch into vectors. Every length is checked against the bytes that back it before anything is
/// allocated, and every range before an operator can follow it.
final class RecordBatchDecoder {
    private record Ranges(int[] starts, int[] lengths) {}

    private final RecordBatch header;
    private final ByteBuffer body;
    private int nextNode;
    private int nextBuffer;

    RecordBatchDecoder(RecordBatch header, ByteBuffer body) {
        this.header = header;
        this.body = body;
    }

    Batch decode(List<Column> columns) {
        if (header.compression() != null) {
            throw VonkException.unsupported("compressed Arrow batches");
        }
        int rows = Math.toIntExact(header.length());
        return new Batch(decodeAll(columns, rows), rows);
    }

    private List<Vector> decodeAll(List<Column> columns, int rows) {
        List<Vector> vectors = new ArrayList<>();
        for (Column column : columns) {
            vectors.add(decodeColumn(column));
            if (vectors.getLast().size() != rows) {
                throw new IllegalArgumentException("the columns differ in length");
            }
        }
        return vectors;
    }

    private Vector decodeColumn(Column column) {
        FieldNode node = header.nodes(Objects.checkIndex(nextNode++, header.nodesLength()));
        int size = (int) Objects.checkIndex(node.length(), Integer.MAX_VALUE - 64);
        DataType type = column.field().type();
        if (type == SimpleType.NULL) {
            return ConstantVector.of(type, null, size);
        }
        long[] nulls = decodeNulls(node.nullCount() > 0, size);
        if (type == SimpleType.CALENDAR_INTERVAL) {
            return decodeIntervals(nulls, size);
        } else if (type == SimpleType.VARIANT) {
            return Variants.join(new StructVector(decodeAll(column.children(), size), nulls, size), new Scratch());
        }
        return switch (type.layout()) {
            case LONG, INT128 ->
                type instanceof DecimalType
                        ? decodeDecimals(type.layout(), nulls, size)
                        : new LongVector(decodeNumbers(type, size), nulls, size);
            case BYTES -> {
                ByteBuffer offsets = offsetBuffer(column, size);
                ByteBuffer data = buffer(0);
                Ranges ranges = decodeRanges(column, offsets, size, data.arrayOffset(), data.limit());
                yield new BytesVector(data.array(), ranges.starts(), ranges.lengths(), nulls, size);
            }
            case LIST -> {
                ByteBuffer offsets = offsetBuffer(column, size);
                Vector elements = decodeColumn(column.children().get(0));
                Ranges ranges = decodeRanges(column, offsets, size, 0, elements.size());
                yield new ListVector(elements, ranges.starts(), ranges.lengths(), nulls, size);
            }
            case STRUCT -> new StructVector(decodeAll(column.children(), size), nulls, size);
        };
    }

    private ByteBuffer buffer(long leastLength) {
        Buffer buffer = header.buffers(Objects.checkIndex(nextBuffer++, header.buffersLength()));
        if (buffer.length() < leastLength) {
            throw new IllegalArgumentException("a buffer is too short");
        }
        return body.slice(Math.toIntExact(buffer.offset()), Math.toIntExact(buffer.length()))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer offsetBuffer(Column column, int size) {
        return buffer(size == 0 ? 0 : (size + 1L) * (column.wideOffsets() ? 8 : 4));
    }

    private long @Nullable [] decodeNulls(boolean any, int size) {
        int bytes = (size + 7) / 8;
        ByteBuffer validity = buffer(any ? bytes : 0);
        if (!any) {
            return null;
        }
        long[] nulls = new long[Bitmaps.words(size)];
        for (int i = 0; i < bytes; i++) {
            nulls[i >>> 3] |= (~validity.get(i) & 0xFFL) << 8 * (i & 7);
        }
        return nulls;
    }

    private long[] decodeNumbers(DataType type, int size) {
        int width = ArrowSchemas.width(type);
        ByteBuffer in = buffer(type == SimpleType.BOOLEAN ? (size + 7L) / 8 : (long) size * width);
        long[] values = new long[size];
        if (type == SimpleType.BOOLEAN) {
            for (int i = 0; i < size; i++) {
                values[i] = in.get(i >>> 3) >>> (i & 7) & 1L;
            }
        } else if (type == SimpleType.FLOAT) {
            for (int i = 0; i < size; i++) {
                values[i] = Double.doubleToRawLongBits(in.getFloat(4 * i));
            }
        } else if (width == 8) {
            in.asLongBuffer().get(values);
        } else {
            for (int i = 0; i < size; i++) {
                values[i] = width == 4 ? in.getInt(4 * i) : width == 2 ? in.getShort(2 * i) : in.get(i);
            }
        }
        return values;
    }

    private FlatVector decodeDecimals(Layout layout, long @Nullable [] nulls, int size) {
        ByteBuffer in = buffer(16L * size);
        long[] low = new long[size];
        long[] high = new long[size];
        for (int i = 0; i < size; i++) {
            low[i] = in.getLong();
            high[i] = in.getLong();
        }
        return layout == Layout.LONG
                ? new LongVector(low, nulls, size)
                : new Int128Vector(high, low, nulls, size).narrowIfFits();
    }

    private FlatVector decodeIntervals(long @Nullable [] nulls, int size) {
        ByteBuffer in = buffer(16L * size);
        long[] high = new long[size];
        long[] low = new long[size];
        for (int i = 0; i < size; i++) {
            high[i] = CalendarInterval.highWord(in.getInt(), in.getInt());
            low[i] = in.getLong() / 1000;
        }
        return new Int128Vector(high, low, nulls, size);
    }

    /// Ranges within `limit` entries, of which the first is at `base`.
    private static Ranges decodeRanges(Column column, ByteBuffer offsets, int size, int base, int limit) {
        int[] starts = new int[size];
        int[] lengths = new int[size];
        boolean wide = column.wideOffsets();
        for (int i = 0; i < size; i++) {
            long start = wide ? offsets.getLong(8 * i) : offsets.getInt(4 * i);
            long end = wide ? offsets.getLong(8 * i + 8) : offsets.getInt(4 * i + 4);
            starts[i] = base + (int) Objects.checkFromToIndex(start, end, limit);
            lengths[i] = (int) (end - start);
        }
        return new Ranges(starts, lengths);
    }
}
