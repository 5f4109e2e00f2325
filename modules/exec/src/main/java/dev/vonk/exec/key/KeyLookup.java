package dev.vonk.exec.key;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;

/// Gives each row a number of -1 or more, and equal keys the same one every time.
public interface KeyLookup {
    int[] of(Batch keys, Scratch scratch);
}
