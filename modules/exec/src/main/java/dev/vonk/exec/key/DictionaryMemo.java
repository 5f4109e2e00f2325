package dev.vonk.exec.key;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.optimization.Optimization;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/// Remembers what a lookup by key gave for each combination of dictionary ids, so that most rows cost one array access
/// and no hashing. Columns that share their ids count as one, and constants as none.
public final class DictionaryMemo implements KeyLookup {
    /// The combinations of several ids are seldom all met, so their array must stay in the cache.
    private static final int MOST_COMBINED = 1 << 17;
    private static final int MOST_ENTRIES = 1 << 22;
    /// Keeps small inputs from paying for a large array.
    private static final int ENTRIES_PER_ROW = 128;
    /// Grouping sets come in turn, each with other keys constant.
    private static final int MOST_SHAPES = 12;
    /// Added to each answer, so that 0 can stand for none.
    private static final int BIAS = 2;

    /// @param values the dictionary or the constant of each column
    /// @param radices the size of each column's dictionary, or 0 if it adds nothing to the ids of earlier columns
    /// @param firstWithIds the first column with the same ids
    private record Shape(FlatVector[] values, int[] radices, int[] firstWithIds) {
        boolean isSame(Shape other) {
            for (int i = 0; i < values.length; i++) {
                if (values[i] != other.values[i]) {
                    return false;
                }
            }
            return Arrays.equals(firstWithIds, other.firstWithIds);
        }
    }

    private static final class Entry {
        final Shape shape;
        long rowsSeen;
        int @Nullable [] answers;

        Entry(Shape shape) {
            this.shape = shape;
        }
    }

    private final KeyLookup lookup;

    private final Deque<Entry> entries = new ArrayDeque<>();

    public DictionaryMemo(KeyLookup lookup) {
        this.lookup = lookup;
    }

    @Override
    public int[] of(Batch keys, Scratch scratch) {
        Shape shape = shapeOf(keys);
        int[] answers = shape == null ? null : answersFor(shape, keys.size());
        if (shape == null || answers == null) {
            return lookup.of(keys, scratch);
        }
        int size = keys.size();
        int[] combinations = combine(keys, shape.radices, scratch);
        int[] results = scratch.ints(size);
        int anyUnknown = 0;
        for (int i = 0; i < size; i++) {
            int answer = answers[combinations[i]];
            results[i] = answer - BIAS;
            anyUnknown |= answer - 1;
        }
        if (anyUnknown < 0) {
            learn(keys, combinations, answers, results, scratch);
        }
        return results;
    }

    public void clear() {
        entries.clear();
    }

    public long bytes() {
        long bytes = 0;
        for (Entry entry : entries) {
            bytes += entry.answers == null ? 0 : 4L * entry.answers.length;
        }
        return bytes;
    }

    private static @Nullable Shape shapeOf(Batch keys) {
        int width = keys.columns().size();
        if (width == 0) {
            return null;
        }
        for (Vector key : keys.columns()) {
            if (key instanceof FlatVector) {
                return null;
            }
        }
        Shape shape = new Shape(new FlatVector[width], new int[width], new int[width]);
        for (int i = 0; i < width; i++) {
            if (keys.column(i) instanceof DictionaryVector key) {
                int first = 0;
                while (!(keys.column(first) instanceof DictionaryVector earlier && earlier.ids() == key.ids())) {
                    first++;
                }
                shape.values[i] = key.dictionary();
                shape.firstWithIds[i] = first;
                shape.radices[i] = first == i ? key.dictionary().size() : 0;
            } else {
                shape.values[i] = ((ConstantVector) keys.column(i)).value();
                shape.firstWithIds[i] = -1;
            }
        }
        return shape;
    }

    private int @Nullable [] answersFor(Shape shape, int rows) {
        long combinations = 1;
        for (int radix : shape.radices) {
            int most = combinations > 1 && radix > 1 ? MOST_COMBINED : MOST_ENTRIES;
            combinations *= Math.max(1, radix);
            if (combinations > most) {
                return null;
            }
        }
        Entry entry = entryFor(shape);
        entry.rowsSeen += rows;
        if (entry.answers == null
                && combinations <= ENTRIES_PER_ROW * entry.rowsSeen
                && Optimization.REMEMBER_DICTIONARY_KEYS.applies()) {
            entry.answers = new int[(int) combinations];
        }
        return entry.answers;
    }

    private Entry entryFor(Shape shape) {
        for (Entry entry : entries) {
            if (entry.shape.isSame(shape)) {
                return entry;
            }
        }
        // A new dictionary in the place of another means that the scan has moved on.
        entries.removeIf(entry -> Arrays.equals(entry.shape.firstWithIds, shape.firstWithIds));
        if (entries.size() == MOST_SHAPES) {
            entries.removeLast();
        }
        entries.addFirst(new Entry(shape));
        return entries.getFirst();
    }

    private static int[] combine(Batch keys, int[] radices, Scratch scratch) {
        int size = keys.size();
        int[] combinations = null;
        for (int column = 0; column < radices.length; column++) {
            int radix = radices[column];
            if (radix == 0) {
                continue;
            }
            int[] ids = ((DictionaryVector) keys.column(column)).ids();
            if (combinations == null) {
                combinations = ids;
                continue;
            }
            int[] combined = scratch.ints(size);
            for (int i = 0; i < size; i++) {
                combined[i] = combinations[i] * radix + ids[i];
            }
            combinations = combined;
        }
        if (combinations == null) {
            combinations = scratch.ints(size);
            Arrays.fill(combinations, 0, size, 0);
        }
        return combinations;
    }

    /// Looks up one row of each new combination.
    private void learn(Batch keys, int[] combinations, int[] answers, int[] results, Scratch scratch) {
        int[] unknown = scratch.ints(keys.size());
        int unknownCount = 0;
        for (int i = 0; i < keys.size(); i++) {
            unknown[unknownCount] = i;
            unknownCount += results[i] + BIAS - 1 >>> 31;
        }
        int[] firsts = scratch.ints(unknownCount);
        int count = 0;
        for (int i = 0; i < unknownCount; i++) {
            int answer = answers[combinations[unknown[i]]];
            answers[combinations[unknown[i]]] = 1;
            firsts[count] = unknown[i];
            count += 1 - answer;
        }
        int[] found = lookup.of(keys.take(firsts, count, scratch), scratch);
        for (int i = 0; i < count; i++) {
            answers[combinations[firsts[i]]] = found[i] + BIAS;
        }
        for (int i = 0; i < unknownCount; i++) {
            results[unknown[i]] = answers[combinations[unknown[i]]] - BIAS;
        }
    }
}
