package dev.vonk.functions.document;

import dev.vonk.data.type.StructType;
import dev.vonk.functions.row.Text;
import org.jspecify.annotations.Nullable;

/// Works out the struct that suits the records of one format. It belongs to one thread: each part of the input gets
/// its own, and [#merge] joins what they found.
public interface Guesser {
    /// Takes a record into account. Returns what is wrong with it if it is malformed, and then nothing is learnt.
    @Nullable
    String add(Text record);

    /// What the records so far have shown, with VOID where they tell nothing.
    StructType found();

    StructType merge(StructType left, StructType right);

    /// The schema, once all is found and merged.
    StructType settle(StructType found);
}
