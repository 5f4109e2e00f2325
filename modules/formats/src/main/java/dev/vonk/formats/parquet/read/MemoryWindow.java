package dev.vonk.formats.parquet.read;

import dev.vonk.formats.parquet.Damage;

/// Bytes that are all in view at once.
final class MemoryWindow extends Window {
    MemoryWindow() {}

    /// Over an array that is not the pool's, and has [#SLACK] bytes to spare. Such a window is never closed.
    MemoryWindow(byte[] bytes, int length) {
        data = bytes;
        end = length;
    }

    /// Makes room for `length` new bytes, which the caller then writes at the start of [#data].
    PageBytes reset(int length) {
        end = 0;
        slide(0, length);
        end = length;
        return new PageBytes(this, 0, length);
    }

    @Override
    void fill(long position, int length) {
        throw new Damage("a page ends before its values do");
    }
}
