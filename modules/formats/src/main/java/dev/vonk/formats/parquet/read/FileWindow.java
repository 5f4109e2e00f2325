package dev.vonk.formats.parquet.read;

import dev.vonk.formats.parquet.OpenFile;

/// A column chunk's bytes as they lie in the file, by their position there.
final class FileWindow extends Window {
    /// Enough to make a system call's own cost small, and little enough for the L2 cache.
    static final int READ_AHEAD = 64 << 10;

    private static final int SMALL_CHUNK = 8 << 10;

    private final OpenFile file;
    private final long chunkEnd;

    FileWindow(OpenFile file, long chunkEnd) {
        this.file = file;
        this.chunkEnd = Math.min(chunkEnd, file.size());
    }

    /// As [#at], with little reading ahead: for the header of a page that may not be wanted.
    int peek(long position, int length) {
        if (position + length > end || position < start) {
            // The rest of a small chunk costs less than a second call would.
            long rest = Math.min(chunkEnd + length, file.size()) - position;
            load(position, rest <= SMALL_CHUNK ? (int) Math.max(length, rest) : length);
        }
        return (int) (position - start);
    }

    @Override
    void fill(long position, int length) {
        // Growing by half keeps the copying linear when a caller asks for a little more again and again.
        long wanted = length > READ_AHEAD && position < end ? length + length / 2L : READ_AHEAD;
        load(position, Math.max(length, Math.clamp(chunkEnd - position, 0, (int) Math.min(wanted, 1 << 30))));
    }

    private void load(long position, int length) {
        file.checkRange(position, length);
        slide(position, length);
        int kept = (int) (end - start);
        file.read(end, data, kept, length - kept);
        end = position + length;
    }
}
