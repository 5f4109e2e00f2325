package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.Extremes;
import dev.vonk.formats.buffer.Interner;
import dev.vonk.formats.buffer.LittleEndian;
import java.util.Arrays;

/// Strings, binary values, and wide decimals as big-endian bytes.
///
/// @param fixedWidth the bytes in a decimal or an INT96, or 0 for values of any length
/// @param annotated whether values of any length are text, whose bounds must be text too
record ByteArrayType(int fixedWidth, boolean annotated) implements PhysicalType {
    private static final int LONGEST_BOUND = 64;
    private static final int WIDE = 2 * Long.BYTES;

    /// Decimals, in either of their layouts, as the bytes that the other methods take.
    BytesVector decimalBytes(FlatVector decimals, Scratch scratch) {
        Int128Vector wide = Int128Vector.widen(decimals, scratch);
        byte[] data = scratch.bytes(wide.size() * WIDE);
        int[] starts = scratch.ints(wide.size());
        int[] lengths = scratch.ints(wide.size());
        for (int i = 0; i < wide.size(); i++) {
            LittleEndian.putLong(data, i * WIDE, Long.reverseBytes(wide.high()[i]));
            LittleEndian.putLong(data, i * WIDE + Long.BYTES, Long.reverseBytes(wide.low()[i]));
            starts[i] = i * WIDE + WIDE - fixedWidth;
            lengths[i] = fixedWidth;
        }
        return new BytesVector(data, starts, lengths, null, wide.size());
    }

    @Override
    public long plainBytes(FlatVector values, int[] rows, int from, int to) {
        int[] lengths = ((BytesVector) values).lengths();
        long total = fixedWidth > 0 ? 0 : (long) Integer.BYTES * (to - from);
        for (int i = from; i < to; i++) {
            total += lengths[rows[i]];
        }
        return total;
    }

    @Override
    public void writePlain(FlatVector values, int[] rows, int from, int to, ByteSink out) {
        BytesVector strings = (BytesVector) values;
        byte[] data = strings.data();
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        byte[] target = out.reserve(plainBytes(values, rows, from, to));
        int at = out.size();
        for (int i = from; i < to; i++) {
            int length = lengths[rows[i]];
            if (fixedWidth == 0) {
                LittleEndian.putInt(target, at, length);
                at += Integer.BYTES;
            }
            System.arraycopy(data, starts[rows[i]], target, at, length);
            at += length;
        }
        out.resize(at);
    }

    @Override
    public void intern(FlatVector values, int[] rows, int count, Interner dictionary, int[] ids, int at) {
        BytesVector strings = (BytesVector) values;
        for (int i = 0; i < count; i++) {
            ids[at + i] = dictionary.idOf(strings.data(), strings.starts()[rows[i]], strings.lengths()[rows[i]]);
        }
    }

    @Override
    public Bounds bounds(FlatVector values, int[] rows, int from, int to) {
        BytesVector strings = (BytesVector) values;
        Extremes found = Extremes.rowsOf(strings, rows, from, to, fixedWidth > 0);
        return new Bounds(copy(strings, (int) found.min()), copy(strings, (int) found.max()), 0);
    }

    @Override
    public int compare(byte[] left, byte[] right) {
        return fixedWidth > 0 && left[0] != right[0]
                ? Byte.compare(left[0], right[0])
                : Arrays.compareUnsigned(left, right);
    }

    @Override
    public Bounds shorten(Bounds exact) {
        return new Bounds(
                exact.min().length > LONGEST_BOUND ? roundDown(exact.min()) : exact.min(),
                exact.max().length > LONGEST_BOUND ? roundUp(exact.max()) : exact.max(),
                0);
    }

    private byte[] roundDown(byte[] value) {
        int length = LONGEST_BOUND;
        while (length > 0 && continuesCharacter(value[length])) {
            length--;
        }
        return Arrays.copyOf(value, length);
    }

    /// A prefix with its last byte raised. In text that must be the last byte of a character, and stay a valid
    /// one.
    private byte[] roundUp(byte[] value) {
        for (int length = LONGEST_BOUND; length > 0; length--) {
            int last = value[length - 1] & 0xFF;
            boolean canRise = annotated ? last != 0x7F && last < 0xBF : last != 0xFF;
            if (canRise && !continuesCharacter(value[length])) {
                byte[] bound = Arrays.copyOf(value, length);
                bound[length - 1]++;
                return bound;
            }
        }
        return value;
    }

    private boolean continuesCharacter(byte next) {
        return annotated && (next & 0xC0) == 0x80;
    }

    private static byte[] copy(BytesVector strings, int row) {
        int start = strings.starts()[row];
        return Arrays.copyOfRange(strings.data(), start, start + strings.lengths()[row]);
    }
}
