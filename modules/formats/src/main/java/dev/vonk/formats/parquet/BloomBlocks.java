package dev.vonk.formats.parquet;

import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;
import java.util.stream.IntStream;

/// Parquet's Bloom filter: a value's hash picks one block of eight 32-bit words, and one bit in each word.
public final class BloomBlocks {
    public static final int BLOCK_BYTES = 32;

    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };

    private BloomBlocks() {}

    /// Of a value's PLAIN bytes, less the length in front of a string.
    public static long hash(byte[] bytes, int start, int length) {
        return XxHash64JavaHasher.hash(bytes, start, length, 0);
    }

    /// Where the hash's block starts in a filter of `length` bytes.
    public static int blockStart(long hash, int length) {
        return (int) ((hash >>> 32) * (length / BLOCK_BYTES) >>> 32) * BLOCK_BYTES;
    }

    public static void insert(long hash, byte[] bytes, int block) {
        for (int word = 0; word < SALTS.length; word++) {
            int bit = bit(hash, word);
            bytes[block + (bit >>> 3)] |= (byte) (1 << (bit & 7));
        }
    }

    public static boolean mayHold(long hash, byte[] block) {
        return IntStream.range(0, SALTS.length)
                .map(word -> bit(hash, word))
                .allMatch(bit -> (block[bit >>> 3] >>> (bit & 7) & 1) != 0);
    }

    private static int bit(long hash, int word) {
        return word * Integer.SIZE + ((int) hash * SALTS[word] >>> 27);
    }
}
