package dev.vonk.syntax;

import dev.vonk.data.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A function that is written in SQL. Its body and its defaults stay text, which is what the catalog stores.
///
/// @param result a struct of the columns for a table function. Null where it is left to the body to tell.
/// @param readsData null where it is left to the body to tell
public record SqlFunction(
        List<Parameter> parameters,
        boolean returnsTable,
        @Nullable DataType result,
        String body,
        @Nullable String comment,
        @Nullable Boolean readsData) {
    public record Parameter(
            String name,
            DataType type,
            @Nullable String defaultValue,
            @Nullable String comment) {}

    /// The function with all that its body has told.
    public SqlFunction completed(DataType actualResult, boolean actuallyReadsData) {
        return new SqlFunction(parameters, returnsTable, actualResult, body, comment, actuallyReadsData);
    }
}
