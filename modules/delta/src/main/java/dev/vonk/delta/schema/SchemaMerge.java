package dev.vonk.delta.schema;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.Schemas;
import java.util.ArrayList;
import java.util.List;

/// The schema that holds both a table's rows and new ones, whose columns are matched by name.
///
/// @param widens whether a column may take the wider type of the new rows
/// @param acceptsNarrower whether new rows may have a type that [Widening] turns into the column's
/// @param keepsTypes whether any other difference is left to a cast, as in INSERT and MERGE, and is no error
public record SchemaMerge(boolean widens, boolean acceptsNarrower, boolean keepsTypes) {
    /// New fields go last, and are nullable. The result equals `table` if the rows fit it.
    public StructType merge(StructType table, StructType rows) {
        List<Field> fields = new ArrayList<>(table.fields());
        for (Field field : rows.fields()) {
            int position = Fields.position(table, field.name());
            if (position < 0) {
                fields.addAll(asNewColumns(new StructType(List.of(field))).fields());
            } else {
                Field old = fields.get(position);
                fields.set(position, Fields.withType(old, merge(old.type(), field.type(), old.name())));
            }
        }
        return new StructType(fields);
    }

    /// The columns that a table gets from a query.
    public static StructType asNewColumns(StructType rows) {
        return Fields.withoutInternalNotes(Schemas.nullable(rows));
    }

    private DataType merge(DataType table, DataType rows, String column) {
        if (table instanceof StructType left && rows instanceof StructType right) {
            return merge(left, right);
        } else if (table instanceof ArrayType left && rows instanceof ArrayType right) {
            return new ArrayType(merge(left.element(), right.element(), column), left.containsNull());
        } else if (table instanceof MapType left && rows instanceof MapType right) {
            return new MapType(
                    merge(left.key(), right.key(), column),
                    merge(left.value(), right.value(), column),
                    left.valueContainsNull());
        } else if (table == SimpleType.NULL) {
            return Schemas.nullableType(rows);
        } else if (widens && Widening.isPossible(table, rows)) {
            return rows;
        } else if (keepsTypes
                || table.equals(rows)
                || rows == SimpleType.NULL
                || (acceptsNarrower && Widening.isPossible(rows, table))) {
            return table;
        } else if (isStoredAsInt(table) && isStoredAsInt(rows)) {
            return Widening.isPossible(table, rows) ? rows : table;
        }
        throw analysis(
                "DELTA_FAILED_TO_MERGE_FIELDS",
                "The column " + quote(column) + " is " + table.sql() + " in the table and " + rows.sql()
                        + " in the new rows. Cast it, or overwrite the table with the option overwriteSchema.");
    }

    private static boolean isStoredAsInt(DataType type) {
        return type.isIntegral() && type != SimpleType.LONG;
    }
}
