package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.parquet.Damage;

/// PLAIN byte arrays, each after its length. A vector's rows are ranges of the page itself.
final class PlainStrings implements ValueDecoder {
    private final PageBytes bytes;
    /// The index of the value that starts at `offset`.
    private int index;

    private int offset;

    PlainStrings(PageBytes bytes) {
        this.bytes = bytes;
    }

    @Override
    public BytesVector read(int first, Selection picks, Scratch scratch) {
        int[] rows = picks.rows();
        int count = picks.count();
        int firstPick = rows[0];
        skipTo(first + firstPick);
        int span = rows[count - 1] - firstPick + 1;
        int[] starts = scratch.ints(span);
        int[] lengths = scratch.ints(span);
        int length = walk(span, starts, lengths);
        int at = bytes.at(offset, length);
        if (count == span) {
            for (int i = 0; i < count; i++) {
                starts[i] += at;
            }
        } else {
            for (int i = 0; i < count; i++) {
                starts[i] = starts[rows[i] - firstPick] + at;
                lengths[i] = lengths[rows[i] - firstPick];
            }
        }
        index += span;
        offset += length;
        return new BytesVector(bytes.data(), starts, lengths, null, count);
    }

    private void skipTo(int target) {
        int size = bytes.size();
        int position = offset;
        for (int i = index; i < target; ) {
            int at = bytes.at(position, Integer.BYTES) - position;
            byte[] data = bytes.data();
            int lastInView = position + bytes.inView(position) - Integer.BYTES;
            for (; i < target && position <= lastInView; i++) {
                int length = LittleEndian.getInt(data, at + position);
                position += Integer.BYTES;
                checkLength(length, size - position);
                position += length;
            }
        }
        index = target;
        offset = position;
    }

    /// Finds the next `count` values, relative to `offset`, and returns how many bytes they take.
    private int walk(int count, int[] starts, int[] lengths) {
        int left = bytes.size() - offset;
        int done = 0;
        for (int i = 0; i < count; ) {
            int at = bytes.at(offset, done + (long) Integer.BYTES);
            byte[] data = bytes.data();
            int lastInView = bytes.inView(offset) - Integer.BYTES;
            for (; i < count && done <= lastInView; i++) {
                int length = LittleEndian.getInt(data, at + done);
                done += Integer.BYTES;
                checkLength(length, left - done);
                starts[i] = done;
                lengths[i] = length;
                done += length;
            }
        }
        return done;
    }

    private static void checkLength(int length, int left) {
        Damage.check(length >= 0 && length <= left, "a string is longer than its page");
    }
}
