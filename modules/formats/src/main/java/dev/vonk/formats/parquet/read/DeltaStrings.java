package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.parquet.Damage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// DELTA_LENGTH_BYTE_ARRAY, which is all the lengths and then all the bytes, and DELTA_BYTE_ARRAY, which first says
/// how long a prefix each value shares with the one before.
final class DeltaStrings implements ValueDecoder {
    private static final int STEP = 512;

    private final @Nullable DeltaIntegers prefixes;
    private final DeltaIntegers suffixes;
    private final PageBytes bytes;
    private final long[] prefixLengths = new long[STEP];
    private final long[] suffixLengths = new long[STEP];
    private int index;
    private int offset;
    private byte[] current = new byte[0];
    private int currentLength;
    private byte[] picked = new byte[0];

    DeltaStrings(PageBytes page, boolean prefixed) {
        prefixes = prefixed ? new DeltaIntegers(page, true) : null;
        PageBytes rest = prefixed ? page.from(DeltaIntegers.length(page)) : page;
        suffixes = new DeltaIntegers(rest, true);
        bytes = rest.from(DeltaIntegers.length(rest));
    }

    @Override
    public BytesVector read(int first, Selection picks, Scratch scratch) {
        int[] rows = picks.rows();
        int count = picks.count();
        if (prefixes == null) {
            return readInPlace(first, rows, count, scratch);
        }
        int[] starts = scratch.ints(count);
        int[] lengths = scratch.ints(count);
        int end = first + rows[count - 1] + 1;
        int done = 0;
        int used = 0;
        while (index < end) {
            int step = Math.min(STEP, end - index);
            suffixes.next(step, suffixLengths);
            prefixes.next(step, prefixLengths);
            for (int i = 0; i < step; i++, index++) {
                int start = bytes.at(offset, suffixLengths[i]);
                int length = (int) suffixLengths[i];
                offset += length;
                extend((int) prefixLengths[i], start, length);
                if (index == first + rows[done]) {
                    starts[done] = used;
                    lengths[done] = currentLength;
                    used = Math.addExact(used, currentLength);
                    picked = withRoom(picked, used);
                    System.arraycopy(current, 0, picked, starts[done++], currentLength);
                }
            }
        }
        return new BytesVector(picked, starts, lengths, null, count);
    }

    /// With no prefixes, the strings are ranges of the page.
    private BytesVector readInPlace(int first, int[] rows, int count, Scratch scratch) {
        long end = offset;
        long signs = 0;
        while (index < first) {
            int step = Math.min(STEP, first - index);
            suffixes.next(step, suffixLengths);
            for (int i = 0; i < step; i++) {
                end += suffixLengths[i];
                signs |= suffixLengths[i];
            }
            index += step;
        }
        int span = rows[count - 1] + 1;
        long[] stored = scratch.longs(span);
        suffixes.next(span, stored);
        int[] starts = scratch.ints(span);
        int[] lengths = scratch.ints(span);
        int origin = bytes.at(0, bytes.size());
        for (int i = 0; i < span; i++) {
            starts[i] = origin + (int) end;
            lengths[i] = (int) stored[i];
            end += stored[i];
            signs |= stored[i];
        }
        Damage.check(signs >= 0 && end <= bytes.size(), "a string is longer than its page");
        index += span;
        offset = (int) end;
        for (int i = 0; count < span && i < count; i++) {
            starts[i] = starts[rows[i]];
            lengths[i] = lengths[rows[i]];
        }
        return new BytesVector(bytes.data(), starts, lengths, null, count);
    }

    private void extend(int prefix, int suffixStart, int suffixLength) {
        Damage.check(prefix >= 0 && prefix <= currentLength, "a prefix is longer than the value before it");
        currentLength = prefix + suffixLength;
        current = withRoom(current, currentLength);
        System.arraycopy(bytes.data(), suffixStart, current, prefix, suffixLength);
    }

    private static byte[] withRoom(byte[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, Math.max(length, 2 * array.length));
    }
}
