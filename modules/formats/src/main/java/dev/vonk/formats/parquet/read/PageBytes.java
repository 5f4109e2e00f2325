package dev.vonk.formats.parquet.read;

import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.parquet.Damage;

/// A page's bytes or a part of them, by offset from its own start. Nothing is read or decompressed before [#at].
record PageBytes(Window window, long start, int size) {
    /// Brings a range into view and returns where it starts in [#data]. Earlier ranges may go out of view.
    int at(long offset, long length) {
        if (length < 0 || offset + length > size) {
            throw new Damage("a page ends before its values do");
        }
        return window.at(start + offset, (int) length);
    }

    /// Call this after [#at], which can change the array.
    byte[] data() {
        return window.data;
    }

    /// How many bytes are in view from an `offset` that is in view.
    int inView(int offset) {
        return (int) (Math.min(window.end - start, size) - offset);
    }

    int intAt(int offset) {
        int at = at(offset, Integer.BYTES);
        return LittleEndian.getInt(data(), at);
    }

    int byteAt(long offset) {
        int at = at(offset, 1);
        return data()[at] & 0xFF;
    }

    PageBytes slice(int offset, int length) {
        Damage.check(offset >= 0 && length >= 0 && length <= size - offset, "a page ends before its values do");
        return new PageBytes(window, start + offset, length);
    }

    PageBytes from(long offset) {
        return slice(Math.toIntExact(offset), (int) (size - offset));
    }

    /// Brings all of it into view, for a decoder that does not read from front to back.
    PageBytes whole() {
        at(0, size);
        return this;
    }

    void copyTo(byte[] target) {
        int at = at(0, size);
        System.arraycopy(data(), at, target, 0, size);
    }
}
