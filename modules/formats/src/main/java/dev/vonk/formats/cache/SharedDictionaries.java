package dev.vonk.formats.cache;

import dev.vonk.data.vector.FlatVector;

/// Gives all zones of a column one copy of each dictionary that the file has for it.
interface SharedDictionaries {
    /// @param path names the part of a nested column: the positions of the members and elements that lead to it
    FlatVector of(String path, FlatVector found);
}
