package dev.vonk.formats.parquet.read;

/// The part of a long run of bytes that is in memory now. Asking for a range may drop everything before it.
abstract sealed class Window implements AutoCloseable permits FileWindow, SnappyWindow, MemoryWindow {
    /// The array goes on for this many bytes after the last one in view, so that decoders can load whole words.
    static final int SLACK = 64;

    byte[] data = Buffers.NONE;
    /// The position of `data[0]`.
    long start;
    /// The position after the last byte in view.
    long end;

    /// Brings a range into view, and returns where it starts in [#data], which may be another array afterwards.
    final int at(long position, int length) {
        if (position + length > end || position < start) {
            fill(position, length);
        }
        return (int) (position - start);
    }

    abstract void fill(long position, int length);

    final int capacity() {
        return data.length - SLACK;
    }

    /// Moves the bytes from `position` on to the front of an array with at least `capacity` bytes.
    final void slide(long position, int capacity) {
        byte[] old = data;
        if (capacity > capacity()) {
            data = Buffers.take(capacity);
        }
        if (position >= start && position < end) {
            System.arraycopy(old, (int) (position - start), data, 0, (int) (end - position));
        } else {
            end = position;
        }
        start = position;
        if (old != data) {
            Buffers.give(old);
        }
    }

    @Override
    public void close() {
        Buffers.give(data);
        data = Buffers.NONE;
        start = 0;
        end = 0;
    }
}
