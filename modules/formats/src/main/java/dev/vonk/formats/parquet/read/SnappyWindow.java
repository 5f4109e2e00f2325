package dev.vonk.formats.parquet.read;

import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.SnappyDecoder;

/// A Snappy page, decompressed just ahead of its reader. Some writers make pages of tens of megabytes; this keeps a
/// few hundred kilobytes of one, which stay in the L2 cache.
final class SnappyWindow extends Window {
    /// How far back the usual compressors copy from. The format allows more, and then the whole page is kept.
    private static final int HISTORY = 64 << 10;

    private static final int CAPACITY = 256 << 10;
    private static final int DECODE_AHEAD = 16 << 10;
    private static final int ROOM_TO_OVERSHOOT = 256;

    private final SnappyDecoder decoder = new SnappyDecoder();
    private final PageBytes compressed;
    private final int size;
    private int consumed;
    private boolean keepsAll;

    SnappyWindow(PageBytes compressed, int size) {
        this.compressed = compressed;
        this.size = size;
        rewind();
    }

    private void rewind() {
        int length = Math.min(compressed.size(), SnappyDecoder.LONGEST_TAG);
        int first = compressed.at(0, length);
        decoder.read = first;
        decoder.begin(compressed.data(), first + length, size);
        consumed = decoder.read - first;
        start = 0;
        end = 0;
    }

    @Override
    void fill(long position, int length) {
        if (position < start) {
            rewind();
        }
        long goal = Math.min(size, position + length + DECODE_AHEAD);
        while (end < goal) {
            long step = Math.min(goal, end + HISTORY);
            long reach = Math.min(size, step + ROOM_TO_OVERSHOOT);
            if (reach > start + capacity()) {
                long kept = keepsAll ? 0 : Math.max(start, Math.min(position, end - HISTORY));
                slide(kept, (int) Math.min(size - kept, Math.max(CAPACITY, (reach - kept) * 3 / 2)));
            }
            decode((int) (step - start), (int) (reach - start));
        }
    }

    private void decode(int goal, int outputEnd) {
        int first = compressed.at(consumed, Math.min(compressed.size() - consumed, SnappyDecoder.LONGEST_TAG));
        int inputEnd = first + compressed.inView(consumed);
        decoder.read = first;
        decoder.written = (int) (end - start);
        if (!decoder.decode(compressed.data(), inputEnd, data, goal, outputEnd)) {
            Damage.check(start > 0, "a Snappy page is damaged");
            keepsAll = true;
            rewind();
            return;
        }
        Damage.check(decoder.read > first, "a Snappy page ends early");
        consumed += decoder.read - first;
        end = start + decoder.written;
        Damage.check(
                end < size || decoder.isAtEnd(inputEnd) && consumed == compressed.size(), "a Snappy page is damaged");
    }
}
