package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.Interner;
import dev.vonk.formats.parquet.write.PhysicalType.Bounds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The values of one column chunk as a dictionary and ids, for as long as that looks like paying.
final class DictionaryEncoder {
    static final int MOST_EXPECTED_ENTRIES = 1 << 17;

    private static final int MOST_ENTRIES = 24_000;
    private static final int MOST_STRING_BYTES = 1 << 20;
    /// Nine in ten of this many values are distinct only if they are drawn from more than [#MOST_ENTRIES].
    private static final int TRIAL = 6144;
    /// A larger incoming dictionary has too few repeats for a table of its ids to pay.
    private static final int LARGEST_TRANSLATED = MOST_EXPECTED_ENTRIES + 1;

    private final PhysicalType type;
    private final Interner dictionary = new Interner();
    private int[] ids = new int[0];
    private int count;

    /// The incoming dictionary that was seen last, and our id for each of its entries: -1 until it is used.
    private @Nullable FlatVector source;

    private int[] translation = new int[0];
    private boolean translating;

    DictionaryEncoder(PhysicalType type) {
        this.type = type;
    }

    /// @param shared whether `values` is a dictionary or a constant, whose entries many rows may use
    void append(FlatVector values, boolean shared, int[] rows, int length, Scratch scratch) {
        if (ids.length < count + length) {
            ids = Arrays.copyOf(ids, Math.max(count + length, 2 * ids.length));
        }
        if (shared && startTranslating(values, length)) {
            translate(values, rows, length, scratch);
        } else {
            type.intern(values, rows, length, dictionary, ids, count);
        }
        count += length;
    }

    boolean isHopeless() {
        return dictionary.size() > MOST_ENTRIES
                || dictionary.stringBytes() > MOST_STRING_BYTES
                || (count >= TRIAL && dictionary.size() > 0.9 * count);
    }

    /// Whether it has outgrown even a dictionary that was expected.
    boolean isOverfull() {
        return dictionary.size() > MOST_EXPECTED_ENTRIES || dictionary.stringBytes() > 4 * MOST_STRING_BYTES;
    }

    /// Whether dictionary and ids take fewer bits for each value, with the ids in runs where that pays.
    boolean takesLessThan(double bitsPerValue) {
        if (count == 0) {
            return false;
        }
        double forIds = bitsPerValue * count
                - Byte.SIZE * type.plainBytes(entries(), Selection.all(size()).rows(), 0, size());
        return (double) count * width() < forIds
                || RunLengthEncoder.bits(RunLengthEncoder.runs(ids, 0, count), count, width()) < forIds;
    }

    /// Whether dictionary and ids are smaller than the plain values.
    boolean pays() {
        return count > 0
                && type.plainBytes(entries(), Selection.all(size()).rows(), 0, size())
                                + (long) count * width() / Byte.SIZE
                        < type.plainBytes(entries(), ids, 0, count);
    }

    FlatVector entries() {
        return dictionary.values();
    }

    int size() {
        return dictionary.size();
    }

    int[] ids() {
        return ids;
    }

    int count() {
        return count;
    }

    /// The bits in an id.
    int width() {
        return Math.max(1, RunLengthEncoder.width(size() - 1));
    }

    /// Looks at each entry that the values `from..to` use just once.
    Bounds bounds(int from, int to) {
        if (size() > to - from) {
            return type.bounds(entries(), ids, from, to);
        }
        boolean[] used = new boolean[size()];
        for (int i = from; i < to; i++) {
            used[ids[i]] = true;
        }
        int[] entries = new int[size()];
        int found = 0;
        for (int id = 0; id < used.length; id++) {
            entries[found] = id;
            found += used[id] ? 1 : 0;
        }
        Bounds bounds = type.bounds(entries(), entries, 0, found);
        // NaNs are counted by value, not by entry.
        return bounds.nans() == 0 ? bounds : type.bounds(entries(), ids, from, to);
    }

    /// About what the values will take in the file.
    long encodedBytes() {
        return 2L * count + dictionary.stringBytes();
    }

    long bytes() {
        return dictionary.bytes() + 4L * ids.length + 4L * translation.length;
    }

    /// Keeps the ids of the coming values in `array` for as long as they fit.
    void useForIds(int[] array) {
        ids = array;
    }

    void clear() {
        dictionary.clear();
        count = 0;
        source = null;
    }

    /// Clearing a table pays if the dictionary is small beside the batch, or has shown that it comes back.
    private boolean startTranslating(FlatVector values, int length) {
        boolean again = values == source;
        source = values;
        // A constant may lie in scratch memory, so nothing about a single entry is remembered.
        if (again && translating && values.size() > 1) {
            return true;
        }
        translating = values.size() <= (again ? LARGEST_TRANSLATED : Math.min(length, LARGEST_TRANSLATED));
        if (translating) {
            if (translation.length < values.size()) {
                translation = new int[values.size()];
            }
            Arrays.fill(translation, 0, values.size(), -1);
        }
        return translating;
    }

    private void translate(FlatVector values, int[] rows, int length, Scratch scratch) {
        int[] known = translation;
        int[] target = ids;
        int at = count;
        int signs = 0;
        for (int i = 0; i < length; i++) {
            int id = known[rows[i]];
            target[at + i] = id;
            signs |= id;
        }
        int[] entry = scratch.ints(1);
        for (int i = 0; signs < 0 && i < length; i++) {
            int row = rows[i];
            if (translation[row] < 0) {
                entry[0] = row;
                type.intern(values, entry, 1, dictionary, translation, row);
            }
            ids[count + i] = translation[row];
        }
    }
}
