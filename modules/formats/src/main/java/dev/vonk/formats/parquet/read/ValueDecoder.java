package dev.vonk.formats.parquet.read;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Node;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/// Decodes the values of one page, nulls apart, in their physical form: a [LongVector] for booleans and numbers (with
/// floats widened to doubles) and a [BytesVector] for the rest.
interface ValueDecoder {
    /// The values at `first + picks`, of which there is at least one. Each call asks for later values than the
    /// last. The caller may write to the vector's arrays, its bytes apart, and may use it until the next call.
    FlatVector read(int first, Selection picks, Scratch scratch);

    static ValueDecoder of(Encoding encoding, Node.Leaf leaf, PageBytes bytes) {
        Type type = leaf.physical();
        boolean integers = type == Type.INT32 || type == Type.INT64;
        boolean binary = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
        return switch (encoding) {
            case PLAIN -> type == Type.BYTE_ARRAY ? new PlainStrings(bytes) : new PlainValues(leaf, bytes);
            case RLE -> {
                checkFits(type == Type.BOOLEAN, encoding);
                yield booleans(new HybridDecoder(bytes.from(Integer.BYTES), 1));
            }
            case DELTA_BINARY_PACKED -> {
                checkFits(integers, encoding);
                yield new DeltaIntegers(bytes, type == Type.INT32);
            }
            case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY -> {
                checkFits(binary, encoding);
                yield new DeltaStrings(bytes.whole(), encoding == Encoding.DELTA_BYTE_ARRAY);
            }
            case BYTE_STREAM_SPLIT -> splitStreams(leaf, bytes.whole());
            default -> throw VonkException.unsupported("the Parquet encoding " + encoding + " for values");
        };
    }

    private static void checkFits(boolean fits, Encoding encoding) {
        if (!fits) {
            throw new Damage("the encoding " + encoding + " does not fit the column's type");
        }
    }

    private static ValueDecoder booleans(HybridDecoder runs) {
        return (first, picks, scratch) -> {
            int[] bits = runs.read(first, picks, scratch);
            long[] values = scratch.longs(picks.count());
            for (int i = 0; i < picks.count(); i++) {
                values[i] = bits[i] & 1;
            }
            return new LongVector(values, null, picks.count());
        };
    }

    /// Each byte of a value lies in a stream of its own. The picked values are put together as PLAIN would have
    /// them.
    private static ValueDecoder splitStreams(Node.Leaf leaf, PageBytes bytes) {
        int width = leaf.width();
        int total = bytes.size() / width;
        return (first, picks, scratch) -> {
            int[] rows = picks.rows();
            int count = picks.count();
            Damage.check(
                    bytes.size() % width == 0 && first + rows[count - 1] < total, "a page ends before its values do");
            byte[] plain = scratch.bytes(count * width + Window.SLACK);
            int at = bytes.at(0, bytes.size()) + first;
            byte[] data = bytes.data();
            for (int stream = 0; stream < width; stream++, at += total) {
                for (int i = 0; i < count; i++) {
                    plain[i * width + stream] = data[at + rows[i]];
                }
            }
            PageBytes joined = new PageBytes(new MemoryWindow(plain, count * width), 0, count * width);
            return new PlainValues(leaf, joined).read(0, Selection.all(count), scratch);
        };
    }
}
