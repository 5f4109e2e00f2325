package dev.vonk.exec.key;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// 64-bit hashes of normalised keys. Exchanges use the upper half and tables the lower, so that the keys of one
/// partition still spread over a table. A decimal hashes the same in both of its layouts.
public final class KeyHash {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long SEED = 0x2545F4914F6CDD1DL;
    private static final int PAIR = 2 * Long.BYTES;
    private static final long NULL = 0x6A09E667F3BCC909L;

    private KeyHash() {}

    public static long[] of(List<FlatVector> keys, int size, Scratch scratch) {
        List<long[]> words = new ArrayList<>(keys.size());
        for (FlatVector key : keys) {
            words.add(words(key, size, scratch));
        }
        return combine(words, size, scratch);
    }

    /// The same hashes for keys that are yet to be normalised. A dictionary with fewer entries than the batch has rows
    /// is hashed in their place.
    public static long[] of(List<DataType> types, Batch keys, Scratch scratch) {
        List<long[]> words = new ArrayList<>();
        for (Vector key : keys.columns()) {
            DataType type = types.get(words.size());
            if (key instanceof DictionaryVector(FlatVector entries, int[] ids, int size) && entries.size() < size) {
                long[] ofEntries = words(Keys.normalize(type, entries, scratch), entries.size(), scratch);
                words.add(Gather.longs(ofEntries, ids, size, scratch));
            } else {
                words.add(words(Keys.normalize(type, key, scratch), keys.size(), scratch));
            }
        }
        return combine(words, keys.size(), scratch);
    }

    private static long[] combine(List<long[]> columns, int size, Scratch scratch) {
        long[] hashes = scratch.longs(size);
        Arrays.fill(hashes, 0, size, SEED);
        for (long[] words : columns) {
            for (int i = 0; i < size; i++) {
                hashes[i] = mix(hashes[i] + words[i]);
            }
        }
        return hashes;
    }

    /// Spreads each bit over the whole word.
    public static long mix(long word) {
        long mixed = (word ^ word >>> 32) * MULTIPLIER;
        mixed = (mixed ^ mixed >>> 29) * MULTIPLIER;
        return mixed ^ mixed >>> 32;
    }

    /// One word for each row that equal values share.
    private static long[] words(FlatVector key, int size, Scratch scratch) {
        if (key instanceof LongVector(long[] values, long[] nulls, int _) && nulls == null) {
            return values;
        }
        long[] words = scratch.longs(size);
        switch (key) {
            case LongVector longs -> System.arraycopy(longs.values(), 0, words, 0, size);
            case Int128Vector(long[] high, long[] low, var _, int _) -> {
                for (int i = 0; i < size; i++) {
                    words[i] = low[i] + (high[i] ^ low[i] >> 63) * MULTIPLIER;
                }
            }
            case BytesVector(byte[] data, int[] starts, int[] lengths, var _, int _) -> {
                for (int i = 0; i < size; i++) {
                    words[i] = ofBytes(data, starts[i], lengths[i]);
                }
            }
            case ListVector(Vector elements, int[] starts, int[] lengths, var _, int _) -> {
                long[] elementWords = words((FlatVector) elements, elements.size(), scratch);
                for (int i = 0; i < size; i++) {
                    words[i] = SEED;
                    for (int element = starts[i]; element < starts[i] + lengths[i]; element++) {
                        words[i] = mix(words[i] + elementWords[element]);
                    }
                }
            }
            case StructVector struct -> {
                List<FlatVector> fields =
                        struct.fields().stream().map(FlatVector.class::cast).toList();
                System.arraycopy(of(fields, size, scratch), 0, words, 0, size);
            }
        }
        Bitmaps.fillAt(key.nulls(), words, size, NULL);
        return words;
    }

    private static long ofBytes(byte[] data, int start, int length) {
        long hash = length * MULTIPLIER + NULL;
        if (length < Long.BYTES) {
            return hash + ByteWords.head(data, start, length);
        }
        int end = start + length;
        for (int at = start; at < end - PAIR; at += PAIR) {
            hash = fold(ByteWords.get(data, at), ByteWords.get(data, at + Long.BYTES), hash);
        }
        return fold(ByteWords.get(data, Math.max(start, end - PAIR)), ByteWords.get(data, end - Long.BYTES), hash);
    }

    private static long fold(long first, long second, long hash) {
        return (first ^ SEED) * (second ^ hash) ^ Math.unsignedMultiplyHigh(first ^ SEED, second ^ hash);
    }
}
