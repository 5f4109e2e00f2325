package dev.vonk.formats.parquet;

/// A Snappy decoder that can stop anywhere and go on, so that a page of many megabytes passes through the cache in
/// pieces and is decoded no further than its last wanted row.
public final class SnappyDecoder {
    /// The most that one element takes in the input, a literal's own bytes apart.
    public static final int LONGEST_TAG = 5;
    /// The most that one copy writes.
    public static final int LONGEST_COPY = 64;

    /// Positions in the arrays of the current call. The caller moves them when it moves the bytes.
    public int read;

    public int written;
    private int literalLeft;

    /// Decodes a whole block into exactly `size` bytes.
    static void decompress(byte[] source, int start, int length, byte[] target, int targetStart, int size) {
        SnappyDecoder decoder = new SnappyDecoder();
        decoder.read = start;
        decoder.written = targetStart;
        int end = start + length;
        decoder.begin(source, end, size);
        boolean sound = decoder.decode(source, end, target, targetStart, targetStart + size, targetStart + size);
        Damage.check(
                sound && decoder.written == targetStart + size && decoder.isAtEnd(end), "a Snappy page is damaged");
    }

    /// Reads the length with which a block starts.
    public void begin(byte[] input, int inputEnd, int size) {
        long stated = 0;
        int part = 0x80;
        for (int shift = 0; part >= 0x80 && shift < Integer.SIZE && read < inputEnd; shift += 7) {
            part = input[read++] & 0xFF;
            stated |= (long) (part & 0x7F) << shift;
        }
        Damage.check(part < 0x80 && stated == size, "a page does not hold the bytes that its header says");
        literalLeft = 0;
    }

    public boolean isAtEnd(int inputEnd) {
        return read == inputEnd && literalLeft == 0;
    }

    /// Decodes until `goal` is reached or the input has no whole tag left, and never writes at or past
    /// `outputEnd`. Returns false at a copy from before `outputStart`.
    public boolean decode(byte[] input, int inputEnd, byte[] output, int outputStart, int goal, int outputEnd) {
        while (written < goal && read < inputEnd) {
            if (literalLeft > 0) {
                int length = Math.min(literalLeft, Math.min(inputEnd - read, goal - written));
                System.arraycopy(input, read, output, written, length);
                read += length;
                written += length;
                literalLeft -= length;
                continue;
            }
            decodeShortElements(input, inputEnd - 32, output, outputStart, Math.min(goal, outputEnd - 96));
            if (written >= goal) {
                break;
            }
            int tag = input[read] & 0xFF;
            int kind = tag & 3;
            int extra = kind == 0 ? Math.max(0, (tag >>> 2) - 59) : 1 << kind - 1;
            if (extra >= inputEnd - read) {
                break;
            }
            long operand = 0;
            for (int i = 0; i < extra; i++) {
                operand |= (input[read + 1 + i] & 0xFFL) << 8 * i;
            }
            if (kind == 0) {
                Damage.check(operand < Integer.MAX_VALUE, "a Snappy page is damaged");
                literalLeft = (extra == 0 ? tag >>> 2 : (int) operand) + 1;
            } else {
                int length = kind == 1 ? (tag >>> 2 & 7) + 4 : (tag >>> 2) + 1;
                long distance = kind == 1 ? operand | tag >>> 5 << 8 : operand;
                Damage.check(distance > 0 && length <= outputEnd - written, "a Snappy page is damaged");
                if (distance > written - outputStart) {
                    return false;
                }
                for (int end = written + length; written < end; written++) {
                    output[written] = output[written - (int) distance];
                }
            }
            read += 1 + extra;
        }
        return true;
    }

    private void decodeShortElements(byte[] input, int inputLimit, byte[] output, int outputStart, int outputLimit) {
        int in = read;
        int out = written;
        while (in < inputLimit && out < outputLimit) {
            int word = LittleEndian.getInt(input, in);
            int kind = word & 3;
            int length = (word >>> 2 & 63) + 1;
            if (kind == 0) {
                if (length > 16) {
                    break;
                }
                LittleEndian.putLong(output, out, LittleEndian.getLong(input, in + 1));
                LittleEndian.putLong(output, out + 8, LittleEndian.getLong(input, in + 9));
                in += length + 1;
            } else {
                int distance = kind == 1 ? (word & 0xE0) << 3 | word >>> 8 & 0xFF : word >>> 8 & 0xFFFF;
                length = kind == 1 ? (word >>> 2 & 7) + 4 : length;
                if (kind == 3 || distance < 8 || distance > out - outputStart) {
                    break;
                }
                for (int i = 0; i < length; i += 8) {
                    LittleEndian.putLong(output, out + i, LittleEndian.getLong(output, out - distance + i));
                }
                in += kind + 1;
            }
            out += length;
        }
        read = in;
        written = out;
    }
}
