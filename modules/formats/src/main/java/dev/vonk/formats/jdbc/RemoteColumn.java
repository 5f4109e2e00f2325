package dev.vonk.formats.jdbc;

import dev.vonk.data.type.DataType;

/// A column of a database, as it is read.
///
/// @param identifier its name, quoted for the database
/// @param typeName the database's name for its type, or for that of its elements
record RemoteColumn(String name, String identifier, String typeName, DataType type, Likeness likeness) {
    /// How far the database's tests of the column give what Spark's would.
    enum Likeness {
        NONE,
        NULLS,
        /// It finds every value that Spark calls equal, and perhaps more, as a collation that ignores case
        /// does.
        LOOSE_EQUALITY,
        /// As that, and all its comparisons agree under the collation "C".
        UNDER_C_COLLATION,
        EXACT
    }

    /// Another type means a conversion, which the database does not make before it compares.
    RemoteColumn as(DataType wanted) {
        return wanted.equals(type)
                ? this
                : new RemoteColumn(
                        name, identifier, typeName, wanted, likeness == Likeness.NONE ? likeness : Likeness.NULLS);
    }
}
