package dev.vonk.formats.parquet.read;

import dev.vonk.formats.buffer.LittleEndian;

/// Unpacks integers of up to 32 bits, packed least significant bit first.
final class BitUnpacker {
    private BitUnpacker() {}

    /// The value that starts `bit` bits after `data[at]`.
    static int get(byte[] data, int at, int bit, int mask) {
        return (int) (LittleEndian.getLong(data, at + (bit >>> 3)) >>> (bit & 7)) & mask;
    }

    static int mask(int width) {
        return (int) ((1L << width) - 1);
    }

    /// Unpacks `count` values to `target[to..]`, after passing over `skip` (fewer than eight) of those at
    /// `data[at]`.
    static void unpack(byte[] data, int at, int width, int skip, int count, int[] target, int to) {
        int mask = mask(width);
        int head = Math.min(count, -skip & 7);
        for (int i = 0; i < head; i++) {
            target[to + i] = get(data, at, (skip + i) * width, mask);
        }
        // Eight values take `width` whole bytes, so every group of eight is laid out alike.
        int groups = (count - head) >>> 3;
        int first = skip == 0 ? at : at + width;
        if (width <= 8) {
            unpackByEights(data, first, width, groups, target, to + head);
        } else if (width <= 16) {
            unpackByFours(data, first, width, groups, target, to + head);
        } else if (width <= 28) {
            unpackByTwos(data, first, width, groups, target, to + head);
        } else {
            groups = 0;
        }
        for (int i = head + 8 * groups; i < count; i++) {
            target[to + i] = get(data, at, (skip + i) * width, mask);
        }
    }

    private static void unpackByEights(byte[] data, int at, int width, int groups, int[] target, int to) {
        int mask = mask(width);
        for (int i = to, end = to + 8 * groups; i < end; i += 8, at += width) {
            long word = LittleEndian.getLong(data, at);
            putFour(word, width, mask, target, i);
            putFour(word >>> 4 * width, width, mask, target, i + 4);
        }
    }

    private static void unpackByFours(byte[] data, int at, int width, int groups, int[] target, int to) {
        int mask = mask(width);
        for (int i = to, end = to + 8 * groups; i < end; i += 8, at += width) {
            putFour(LittleEndian.getLong(data, at), width, mask, target, i);
            putFour(LittleEndian.getLong(data, at + (width >>> 1)) >>> (4 * width & 7), width, mask, target, i + 4);
        }
    }

    private static void unpackByTwos(byte[] data, int at, int width, int groups, int[] target, int to) {
        int mask = mask(width);
        for (int i = to, end = to + 8 * groups, bit = 0; i < end; i += 2, bit += 2 * width) {
            long word = LittleEndian.getLong(data, at + (bit >>> 3)) >>> (bit & 7);
            target[i] = (int) word & mask;
            target[i + 1] = (int) (word >>> width) & mask;
        }
    }

    private static void putFour(long word, int width, int mask, int[] target, int to) {
        long upper = word >>> 2 * width;
        target[to] = (int) word & mask;
        target[to + 1] = (int) (word >>> width) & mask;
        target[to + 2] = (int) upper & mask;
        target[to + 3] = (int) (upper >>> width) & mask;
    }
}
