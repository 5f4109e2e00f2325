package dev.vonk.workers.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.vonk.data.CalendarInterval;
import dev.vonk.data.Values;
import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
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
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/// The buffers of one record batch. They are measured first and filled afterwards, so that each value is copied once,
/// into an array of the right size.
final class RecordBatchBody {
    private record Node(int rows, int nulls) {}

    /// `filler` gets zeroed memory of exactly `length` bytes.
    private record Region(long offset, long length, Consumer<ByteBuffer> filler) {}

    private final Scratch scratch = new Scratch();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();
    private final boolean wideOffsets;
    private int rows;
    private long length;

    RecordBatchBody(StructType schema, List<Batch> batches, boolean wideOffsets) {
        this.wideOffsets = wideOffsets;
        for (Batch batch : batches) {
            rows += batch.size();
        }
        addColumns(schema, batches.stream().map(Batch::columns).toList());
    }

    long length() {
        return length;
    }

    /// Writes the batch's header, and returns its offset. Flatbuffers are built back to front.
    int describe(FlatBufferBuilder out) {
        RecordBatch.startNodesVector(out, nodes.size());
        for (Node node : nodes.reversed()) {
            FieldNode.createFieldNode(out, node.rows(), node.nulls());
        }
        int nodeVector = out.endVector();
        RecordBatch.startBuffersVector(out, regions.size());
        for (Region region : regions.reversed()) {
            Buffer.createBuffer(out, region.offset(), region.length());
        }
        return RecordBatch.createRecordBatch(out, rows, nodeVector, out.endVector(), 0, 0);
    }

    /// Fills the zeroed memory from the position of `target` on.
    void writeTo(ByteBuffer target) {
        for (Region region : regions) {
            region.filler()
                    .accept(target.slice(target.position() + (int) region.offset(), (int) region.length())
                            .order(ByteOrder.LITTLE_ENDIAN));
        }
    }

    private void addRegion(long bytes, Consumer<ByteBuffer> filler) {
        regions.add(new Region(length, bytes, filler));
        length += ArrowWriter.padded(bytes);
    }

    private void addColumns(StructType struct, List<List<Vector>> pieces) {
        for (int i = 0; i < struct.fields().size(); i++) {
            List<FlatVector> column = new ArrayList<>(pieces.size());
            for (List<Vector> piece : pieces) {
                column.add(piece.get(i).flatten(scratch));
            }
            addColumn(struct.fields().get(i).type(), column);
        }
    }

    /// Adds one Arrow column that holds the rows of all of `pieces`.
    private void addColumn(DataType type, List<FlatVector> pieces) {
        if (type == SimpleType.VARIANT) {
            addColumn(
                    Variants.HALVES,
                    pieces.stream()
                            .<FlatVector>map(piece -> Variants.split((BytesVector) piece))
                            .toList());
            return;
        }
        int size = 0;
        int nulls = 0;
        for (FlatVector piece : pieces) {
            size += piece.size();
            nulls += countNulls(piece);
        }
        if (type == SimpleType.NULL) {
            nodes.add(new Node(size, size));
            return;
        }
        nodes.add(new Node(size, nulls));
        if (nulls == 0) {
            addRegion(0, _ -> {});
        } else {
            addRegion((size + 7) / 8, out -> writeValidity(pieces, out));
        }
        switch (type.layout()) {
            case LONG, INT128 -> addFixedWidth(type, pieces, size);
            case BYTES -> {
                addOffsets(pieces, size, wideOffsets);
                long bytes = 0;
                for (FlatVector piece : pieces) {
                    bytes += totalLength(piece);
                }
                addRegion(bytes, out -> pieces.forEach(piece -> writeBytes((BytesVector) piece, out)));
            }
            case LIST -> {
                addOffsets(pieces, size, false);
                addColumn(
                        Values.elementType(type),
                        pieces.stream()
                                .map(piece -> elementsInOrder((ListVector) piece))
                                .toList());
            }
            case STRUCT ->
                addColumns(
                        (StructType) type,
                        pieces.stream()
                                .map(piece -> ((StructVector) piece).fields())
                                .toList());
        }
    }

    private void addFixedWidth(DataType type, List<FlatVector> pieces, int size) {
        if (type == SimpleType.BOOLEAN) {
            addRegion((size + 7) / 8, out -> writeBooleans(pieces, out));
            return;
        }
        int width = type instanceof DecimalType || type == SimpleType.CALENDAR_INTERVAL ? 16 : ArrowSchemas.width(type);
        addRegion((long) size * width, out -> {
            for (FlatVector piece : pieces) {
                int start = out.position();
                if (type instanceof DecimalType) {
                    writeDecimals(piece, out);
                } else if (type == SimpleType.CALENDAR_INTERVAL) {
                    writeIntervals(piece, out);
                } else {
                    writeNumbers(type, ((LongVector) piece).values(), piece.size(), out);
                }
                clearNulls(piece, out, start, width);
            }
        });
    }

    private void addOffsets(List<FlatVector> pieces, int size, boolean wide) {
        addRegion((size + 1L) * (wide ? 8 : 4), out -> {
            out.position(wide ? 8 : 4);
            int end = 0;
            for (FlatVector piece : pieces) {
                int[] lengths = lengthsOf(piece);
                long[] nulls = piece.nulls();
                for (int i = 0; i < piece.size(); i++) {
                    end += nulls != null && Bitmaps.get(nulls, i) ? 0 : lengths[i];
                    if (wide) {
                        out.putLong(end);
                    } else {
                        out.putInt(end);
                    }
                }
            }
        });
    }

    private FlatVector elementsInOrder(ListVector lists) {
        int[] positions = new int[Math.toIntExact(totalLength(lists))];
        int count = 0;
        for (int row = 0; row < lists.size(); row++) {
            for (int i = 0, end = lists.isNull(row) ? 0 : lists.lengths()[row]; i < end; i++) {
                positions[count++] = lists.starts()[row] + i;
            }
        }
        return lists.elements().take(positions, count, scratch).flatten(scratch);
    }

    private static int[] lengthsOf(FlatVector ranges) {
        return ranges instanceof BytesVector bytes ? bytes.lengths() : ((ListVector) ranges).lengths();
    }

    private static long totalLength(FlatVector ranges) {
        int[] lengths = lengthsOf(ranges);
        long[] nulls = ranges.nulls();
        long total = 0;
        for (int i = 0, size = ranges.size(); i < size; i++) {
            total += nulls != null && Bitmaps.get(nulls, i) ? 0 : lengths[i];
        }
        return total;
    }

    private static int countNulls(FlatVector vector) {
        long[] nulls = vector.nulls();
        int count = 0;
        for (int start = 0; nulls != null && start < vector.size(); start += 64) {
            count += Long.bitCount(nulls[start >>> 6] << Math.max(0, start + 64 - vector.size()));
        }
        return count;
    }

    private static void writeValidity(List<FlatVector> pieces, ByteBuffer out) {
        int bit = 0;
        for (FlatVector piece : pieces) {
            long[] nulls = piece.nulls();
            for (int i = 0, size = piece.size(); i < size; i++) {
                setBit(out, bit++, nulls == null || !Bitmaps.get(nulls, i));
            }
        }
    }

    private static void writeBooleans(List<FlatVector> pieces, ByteBuffer out) {
        int bit = 0;
        for (FlatVector piece : pieces) {
            LongVector truths = (LongVector) piece;
            for (int i = 0; i < truths.size(); i++) {
                setBit(out, bit++, truths.values()[i] != 0 && !truths.isNull(i));
            }
        }
    }

    private static void setBit(ByteBuffer out, int bit, boolean value) {
        out.put(bit >>> 3, (byte) (out.get(bit >>> 3) | (value ? 1 : 0) << (bit & 7)));
    }

    private static void writeNumbers(DataType type, long[] values, int size, ByteBuffer out) {
        int width = ArrowSchemas.width(type);
        int start = out.position();
        if (width == 8) {
            out.asLongBuffer().put(values, 0, size);
        } else if (type == SimpleType.FLOAT) {
            for (int i = 0; i < size; i++) {
                out.putFloat(start + 4 * i, (float) Double.longBitsToDouble(values[i]));
            }
        } else if (width == 4) {
            for (int i = 0; i < size; i++) {
                out.putInt(start + 4 * i, (int) values[i]);
            }
        } else if (width == 2) {
            for (int i = 0; i < size; i++) {
                out.putShort(start + 2 * i, (short) values[i]);
            }
        } else {
            for (int i = 0; i < size; i++) {
                out.put(start + i, (byte) values[i]);
            }
        }
        out.position(start + size * width);
    }

    private static void writeIntervals(FlatVector intervals, ByteBuffer out) {
        for (int i = 0; i < intervals.size(); i++) {
            CalendarInterval value =
                    Values.get(SimpleType.CALENDAR_INTERVAL, intervals, i) instanceof CalendarInterval given
                            ? given
                            : new CalendarInterval(0, 0, 0);
            if (value.microseconds() * 1000 / 1000 != value.microseconds()) {
                throw VonkException.arithmetic(
                        "DATETIME_OVERFLOW", "The interval " + value + " is too long for Arrow's nanoseconds.");
            }
            out.putInt(value.months()).putInt(value.days()).putLong(value.microseconds() * 1000);
        }
    }

    private static void writeDecimals(FlatVector decimals, ByteBuffer out) {
        if (decimals instanceof Int128Vector wide) {
            for (int i = 0; i < wide.size(); i++) {
                out.putLong(wide.low()[i]).putLong(wide.high()[i]);
            }
        } else {
            long[] values = ((LongVector) decimals).values();
            for (int i = 0, size = decimals.size(); i < size; i++) {
                out.putLong(values[i]).putLong(values[i] >> 63);
            }
        }
    }

    /// The entry of a null row is whatever its memory held before, which must not leave the process.
    private static void clearNulls(FlatVector vector, ByteBuffer out, int start, int width) {
        long[] nulls = vector.nulls();
        for (int i = 0; nulls != null && i < vector.size(); i++) {
            if (Bitmaps.get(nulls, i)) {
                int from = out.arrayOffset() + start + i * width;
                Arrays.fill(out.array(), from, from + width, (byte) 0);
            }
        }
    }

    /// Ranges that follow one another, as a builder leaves them, are copied in one move.
    private static void writeBytes(BytesVector bytes, ByteBuffer out) {
        int from = 0;
        int to = 0;
        for (int i = 0; i < bytes.size(); i++) {
            if (bytes.isNull(i)) {
                continue;
            }
            if (bytes.starts()[i] != to) {
                out.put(bytes.data(), from, to - from);
                from = bytes.starts()[i];
            }
            to = bytes.starts()[i] + bytes.lengths()[i];
        }
        out.put(bytes.data(), from, to - from);
    }
}
