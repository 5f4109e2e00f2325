package dev.vonk.formats.parquet;

import static dev.vonk.formats.buffer.LittleEndian.getInt;
import static dev.vonk.formats.buffer.LittleEndian.getLong;
import static dev.vonk.formats.buffer.LittleEndian.putLong;

/// A Snappy decoder that can stop anywhere and go on, so that a page of many megabytes passes through the cache in
/// pieces and is decoded no further than its last wanted row.
///
/// A block is a series of elements, each a literal or a copy of earlier output, and each led by a tag byte whose low
/// two bits tell its kind. On Parquet pages they average four to six bytes, so the time goes into finding the next tag
/// and into mispredicted branches. Four loops share the work, and each leaves what it cannot do to the next:
/// [#decodeWords], [#decodeMixedElements], [#decodeShortElements] and [#decodeOneElement].
public final class SnappyDecoder {
    /// The most that one element takes in the input, a literal's own bytes apart.
    public static final int LONGEST_TAG = 5;

    /// The fast loops move whole words past an element's end, so they stay this far from the ends of the arrays.
    private static final int INPUT_MARGIN = 80;

    private static final int OUTPUT_MARGIN = 96;
    /// The tag of a literal of 60 bytes. A longer one has its length after the tag.
    private static final int LONGEST_SHORT_LITERAL = 59 << 2;

    private static final int LONGEST_STRETCH = 4096;
    private static final String DAMAGED = "a Snappy page is damaged";

    // Tables by tag, in one array so that they cost one register. Their entries for a literal, or for a copy with four
    // bytes of distance, give a distance of 0, at which the fast loops stop.
    private static final int LENGTH = 0;
    private static final int DISTANCE_MASK = 256;
    private static final int DISTANCE_IN_TAG = 2 * 256;
    /// The tag of the literal that makes eight bytes together with this copy.
    private static final int COMPLEMENT = 3 * 256;

    private static final int[] TABLE = new int[4 * 256];
    /// The bytes of such a word that come from the copy.
    private static final long[] COPIED_BYTES = new long[256];
    /// For a tag: the distance's mask, the distance in the tag, and the length, from the top down in 32, 16 and 16
    /// bits. A short literal has a distance of eight, which passes for a copy's.
    private static final long[] ELEMENTS = new long[256];

    static {
        for (int tag = 0; tag < 256; tag++) {
            int kind = tag & 3;
            int length = kind == 1 ? (tag >>> 2 & 7) + 4 : (tag >>> 2) + 1;
            TABLE[LENGTH + tag] = length;
            TABLE[DISTANCE_MASK + tag] = kind == 1 ? 0xFF : kind == 2 ? 0xFFFF : 0;
            TABLE[DISTANCE_IN_TAG + tag] = kind == 1 ? tag >>> 5 << 8 : 0;
            // A longer literal could make the pair fill a whole word of input, and a shift by 64 bits does nothing.
            TABLE[COMPLEMENT + tag] = length >= (kind == 1 ? 4 : 5) && length <= 7 ? 7 - length << 2 : -1;
            COPIED_BYTES[tag] = -1L << 8 * (8 - length);
            int inTag = kind == 0 && tag <= LONGEST_SHORT_LITERAL ? Long.BYTES : TABLE[DISTANCE_IN_TAG + tag];
            ELEMENTS[tag] = (long) TABLE[DISTANCE_MASK + tag] << 32 | inTag << 16 | length;
        }
    }

    /// Positions in the arrays of the current call. The caller moves them when it moves the bytes.
    public int read;

    public int written;
    private int literalLeft;
    /// How much output to leave to the general loop before the word loop gets another try.
    private int stretch = 1;

    /// Decodes a whole block into exactly `size` bytes.
    static void decompress(byte[] source, int start, int length, byte[] target, int size) {
        SnappyDecoder decoder = new SnappyDecoder();
        decoder.read = start;
        int end = start + length;
        decoder.begin(source, end, size);
        Damage.check(
                decoder.decode(source, end, target, size, size) && decoder.written == size && decoder.isAtEnd(end),
                DAMAGED);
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
    /// `outputEnd`. Returns false at a copy from before the start of `output`.
    public boolean decode(byte[] input, int inputEnd, byte[] output, int goal, int outputEnd) {
        int inputLimit = inputEnd - INPUT_MARGIN;
        int outputLimit = Math.min(goal, outputEnd - OUTPUT_MARGIN);
        int stretchEnd = 0;
        while (written < goal && read < inputEnd) {
            if (literalLeft > 0) {
                int length = Math.min(literalLeft, Math.min(inputEnd - read, goal - written));
                System.arraycopy(input, read, output, written, length);
                read += length;
                written += length;
                literalLeft -= length;
                continue;
            }
            if (read < inputLimit && written < outputLimit) {
                if (written >= stretchEnd) {
                    int before = written;
                    decodeWords(input, output, written + Math.min(outputLimit - written, inputLimit - read));
                    stretch = written - before >= 8 * Long.BYTES ? 1 : Math.min(LONGEST_STRETCH, 2 * stretch);
                    stretchEnd = written + Math.min(stretch, outputLimit - written);
                }
                if (stretch == LONGEST_STRETCH && !copiesFromWordBefore(input)) {
                    // The next loop ends the stretch, as it stops where a pair for the word loop would start.
                    decodeMixedElements(input, inputLimit, output, stretchEnd - 2 * Long.BYTES);
                }
                decodeShortElements(input, inputLimit, output, stretchEnd);
                if (written >= stretchEnd) {
                    continue;
                }
            }
            int before = read;
            if (!decodeOneElement(input, inputEnd, output, outputEnd)) {
                return false;
            }
            if (read == before) {
                break;
            }
        }
        return true;
    }

    /// A PLAIN page of 64-bit integers is, almost throughout, one pair of elements for each value: its low bytes
    /// as a literal, and its high bytes as a copy from an earlier value. This takes such a pair in one step, with
    /// no branch that depends on its lengths. It stores each value whole, so that a later copy's load is served
    /// from that store. A pair takes less input than it gives output, so one limit guards both.
    private void decodeWords(byte[] input, byte[] output, int outputLimit) {
        int in = read;
        int out = written;
        long word = getLong(input, in);
        for (; out < outputLimit; out += Long.BYTES) {
            long following = getLong(input, in + Long.BYTES);
            int literalTag = (int) word & 0xFF;
            int copy = (int) (word >>> 2 * literalTag + 16);
            int tag = copy & 0xFF;
            int distance = distance(copy);
            int from = out - distance;
            if (TABLE[COMPLEMENT + tag] != literalTag || distance < Long.BYTES || from < 0) {
                break;
            }
            long literal = word >>> 8;
            putLong(output, out, (getLong(output, from) ^ literal) & COPIED_BYTES[tag] ^ literal);
            int used = (literalTag >> 2) + 3 + (tag & 3);
            in += used;
            // Shifting the next pair in is quicker than waiting for a load from the new position.
            word = word >>> 8 * used | following << -8 * used;
        }
        read = in;
        written = out;
    }

    /// A guess, by the next copy, that these are numbers in order. Their copies would have to wait for the
    /// overlapping stores of [#decodeMixedElements].
    private boolean copiesFromWordBefore(byte[] input) {
        long word = getLong(input, read);
        int tag = (int) word & 0xFF;
        return distance((int) ((tag & 3) == 0 ? word >>> 2 * tag + 16 : word)) == Long.BYTES;
    }

    /// In text, literals and copies take turns in no pattern, so this treats them alike and has no branch to guess
    /// wrong. It finds each tag before it stores the element in front of it, which lets the two overlap.
    private void decodeMixedElements(byte[] input, int inputLimit, byte[] output, int outputLimit) {
        int in = read;
        int out = written;
        int word = getInt(input, in);
        while (in < inputLimit && out < outputLimit) {
            int tag = word & 0xFF;
            int kind = tag & 3;
            // The tag's kind picks a shift by 2, which leaves a literal's length, or by 31, which leaves nothing.
            int next = in + 1 + kind + (tag + 4 >>> (0x1F1F1F02 >>> (word << 3)));
            int nextWord = getInt(input, next);
            long element = ELEMENTS[tag];
            int distance = (word >>> 8 & (int) (element >>> 32)) + ((int) element >>> 16);
            int from = out - distance;
            if ((distance - Long.BYTES | from) < 0) {
                break;
            }
            int length = (int) element & 0xFFFF;
            byte[] source = kind == 0 ? input : output;
            from ^= (from ^ in + 1) & kind - 1 >> 31;
            putLong(output, out, getLong(source, from));
            putLong(output, out + 8, getLong(source, from + 8));
            putLong(output, out + 16, getLong(source, from + 16));
            if (length > 24) {
                putLong(output, out + 24, getLong(source, from + 24));
                putLong(output, out + 32, getLong(source, from + 32));
                putLong(output, out + 40, getLong(source, from + 40));
                putLong(output, out + 48, getLong(source, from + 48));
                putLong(output, out + 56, getLong(source, from + 56));
            }
            out += length;
            in = next;
            word = nextWord;
        }
        read = in;
        written = out;
    }

    /// Literals of up to 60 bytes, and copies from at least a word back, by whole words. A literal of up to four
    /// bytes is joined with the copy after it, as in [#decodeWords].
    private void decodeShortElements(byte[] input, int inputLimit, byte[] output, int outputLimit) {
        int in = read;
        int out = written;
        while (in < inputLimit && out < outputLimit) {
            long word = getLong(input, in);
            int tag = (int) word & 0xFF;
            if ((tag & 3) != 0) {
                int distance = distance((int) word);
                int from = out - distance;
                if ((distance - Long.BYTES | from) < 0) {
                    break;
                }
                int length = TABLE[LENGTH + tag];
                putLong(output, out, getLong(output, from));
                putLong(output, out + 8, getLong(output, from + 8));
                if (length > 16) {
                    copyRest(output, from, out, length);
                }
                in += 1 + (tag & 3);
                out += length;
                continue;
            }
            int copy = (int) (word >>> 2 * tag + 16);
            int distance = distance(copy);
            int from = out - distance;
            if ((12 - tag | distance - Long.BYTES | from) < 0) {
                if (tag > LONGEST_SHORT_LITERAL) {
                    break;
                }
                putLong(output, out, getLong(input, in + 1));
                putLong(output, out + 8, getLong(input, in + 9));
                for (int i = 16; i <= tag >> 2; i += 16) {
                    putLong(output, out + i, getLong(input, in + 1 + i));
                    putLong(output, out + i + 8, getLong(input, in + 9 + i));
                }
                in += (tag >> 2) + 2;
                out += (tag >> 2) + 1;
                continue;
            }
            long literal = word >>> 8;
            putLong(output, out, (getLong(output, from) ^ literal) & -256L << 2 * tag ^ literal);
            int length = (tag >> 2) + 1 + TABLE[LENGTH + (copy & 0xFF)];
            if (length > 8) {
                copyRest(output, from, out, length);
            }
            in += (tag >> 2) + 3 + (copy & 3);
            out += length;
        }
        read = in;
        written = out;
    }

    /// Finishes a copy whose first word is written. One from a word back repeats that word, and is cheaper to
    /// write at its longest than to count.
    private static void copyRest(byte[] output, int from, int to, int length) {
        if (to - from == Long.BYTES) {
            long word = getLong(output, to);
            putLong(output, to + 64, word);
            putLong(output, to + 8, word);
            putLong(output, to + 16, word);
            putLong(output, to + 24, word);
            putLong(output, to + 32, word);
            putLong(output, to + 40, word);
            putLong(output, to + 48, word);
            putLong(output, to + 56, word);
            return;
        }
        for (int i = Long.BYTES; i < length; i += Long.BYTES) {
            putLong(output, to + i, getLong(output, from + i));
        }
    }

    private static int distance(int copy) {
        return (copy >>> 8 & TABLE[DISTANCE_MASK + (copy & 0xFF)]) + TABLE[DISTANCE_IN_TAG + (copy & 0xFF)];
    }

    /// Any element, with every check. It reads nothing if the input ends within the tag.
    private boolean decodeOneElement(byte[] input, int inputEnd, byte[] output, int outputEnd) {
        int tag = input[read] & 0xFF;
        int kind = tag & 3;
        int extra = kind == 0 ? Math.max(0, (tag >>> 2) - 59) : 1 << kind - 1;
        if (extra >= inputEnd - read) {
            return true;
        }
        long operand = 0;
        for (int i = 0; i < extra; i++) {
            operand |= (input[read + 1 + i] & 0xFFL) << 8 * i;
        }
        int length = TABLE[LENGTH + tag];
        if (kind == 0) {
            Damage.check(operand < Integer.MAX_VALUE, DAMAGED);
            literalLeft = extra == 0 ? length : (int) operand + 1;
        } else {
            long distance = operand + TABLE[DISTANCE_IN_TAG + tag];
            Damage.check(distance > 0 && length <= outputEnd - written, DAMAGED);
            if (distance > written) {
                return false;
            }
            // A copy may overlap itself. What has been written of it doubles the pattern to copy from.
            for (int from = written - (int) distance, end = written + length; written < end; ) {
                int step = Math.min(written - from, end - written);
                System.arraycopy(output, from, output, written, step);
                written += step;
            }
        }
        read += 1 + extra;
        return true;
    }
}
