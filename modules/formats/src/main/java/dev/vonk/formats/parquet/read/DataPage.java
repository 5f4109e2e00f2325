package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.parquet.Damage;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// The levels and values of a page that is wanted.
final class DataPage {
    private final LeafColumn column;
    private final @Nullable HybridDecoder repetitions;
    private final @Nullable HybridDecoder definitions;
    private final Encoding encoding;
    private final PageBytes bytes;
    private final @Nullable Dictionary dictionary;
    // A page of nulls may have no bytes for a decoder's header, so the decoders start with the first value.
    private @Nullable HybridDecoder ids;
    private @Nullable ValueDecoder decoder;

    /// There are no `repetitions` if every entry starts a row, and no `definitions` if every entry has a value.
    DataPage(
            LeafColumn column,
            @Nullable HybridDecoder repetitions,
            @Nullable HybridDecoder definitions,
            Encoding encoding,
            PageBytes bytes,
            @Nullable Dictionary dictionary) {
        this.column = column;
        this.repetitions = repetitions;
        this.definitions = definitions;
        this.encoding = encoding;
        this.bytes = bytes;
        this.dictionary = dictionary;
    }

    boolean isAllDefined() {
        return definitions == null;
    }

    void readRepetitions(int first, int count, int[] target) {
        readLevels(repetitions, 0, column.leaf().repetition(), first, count, target);
    }

    void readDefinitions(int first, int count, int[] target) {
        readLevels(definitions, column.leaf().definition(), column.leaf().definition(), first, count, target);
    }

    /// Whether each of the entries `first..first + count` is known to start a row.
    boolean startsRows(int first, int count) {
        return repetitions == null || repetitions.repeatedOver(first, count) == 0;
    }

    /// The definition level that all of those entries are known to have, or else -1.
    int sharedDefinition(int first, int count) {
        int level = definitions == null ? column.leaf().definition() : definitions.repeatedOver(first, count);
        Damage.check(level <= column.leaf().definition(), "a level is deeper than the schema");
        return level;
    }

    /// For a column outside any struct or list: see [HybridDecoder#markZeros].
    int markNulls(int first, int count, long[] target) {
        return definitions == null ? 0 : definitions.markZeros(first, count, target);
    }

    private static void readLevels(
            @Nullable HybridDecoder levels, int usual, int greatest, int first, int count, int[] target) {
        if (levels == null) {
            Arrays.fill(target, 0, count, usual);
            return;
        }
        levels.read(first, count, target, 0);
        int outside = 0;
        for (int i = 0; i < count; i++) {
            outside |= greatest - target[i];
        }
        Damage.check(outside >= 0, "a level is deeper than the schema");
    }

    /// The values at `first + picks`, counting no nulls, in the wanted type. They are valid until the next call.
    Vector values(int first, Selection picks, Scratch scratch) {
        if (dictionary != null) {
            if (ids == null) {
                ids = new HybridDecoder(bytes.from(1), bytes.byteAt(0));
            }
            return dictionary.vector(ids.read(first, picks, scratch), picks.count());
        }
        return column.conversion().apply(decoder().read(first, picks, scratch), scratch);
    }

    /// Null unless every entry is a value in DELTA_BINARY_PACKED.
    @Nullable
    DeltaIntegers deltas() {
        return encoding == Encoding.DELTA_BINARY_PACKED && isAllDefined() ? (DeltaIntegers) decoder() : null;
    }

    private ValueDecoder decoder() {
        if (decoder == null) {
            decoder = ValueDecoder.of(encoding, column.leaf(), bytes);
        }
        return decoder;
    }
}
