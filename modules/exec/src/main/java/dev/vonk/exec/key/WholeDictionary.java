package dev.vonk.exec.key;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.optimization.Optimization;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a cheap lookup of one key, which changes nothing, over a whole dictionary once that has had as many rows as it
/// has entries. Later rows then cost one array access.
public final class WholeDictionary implements KeyLookup {
    private static final int MOST_ENTRIES = 1 << 16;

    private final KeyLookup lookup;
    private @Nullable FlatVector dictionary;
    private long rowsSeen;
    private int @Nullable [] answers;

    public WholeDictionary(KeyLookup lookup) {
        this.lookup = lookup;
    }

    @Override
    public int[] of(Batch keys, Scratch scratch) {
        int[] known = answersFor(keys.column(0));
        return known == null
                ? lookup.of(keys, scratch)
                : Gather.ints(known, ((DictionaryVector) keys.column(0)).ids(), keys.size(), scratch);
    }

    /// The answer for each entry of the key's dictionary, if it has one and that pays.
    public int @Nullable [] answersFor(Vector key) {
        if (!(key instanceof DictionaryVector(FlatVector entries, var _, int rows)) || entries.size() > MOST_ENTRIES) {
            return null;
        }
        if (entries != dictionary) {
            dictionary = entries;
            rowsSeen = 0;
            answers = null;
        }
        rowsSeen += rows;
        if (answers == null && rowsSeen >= entries.size() && Optimization.LOOK_UP_WHOLE_DICTIONARIES.applies()) {
            answers = lookup.of(new Batch(List.of(entries), entries.size()), new Scratch());
        }
        return answers;
    }
}
