package dev.vonk.delta.schema;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.delta.action.Json;
import java.util.ArrayList;
import java.util.List;

/// The changes of type under which a table's old files can still be read.
public final class Widening {
    private Widening() {}

    /// What ALTER COLUMN may do to a table with type widening.
    public static boolean isPossible(DataType from, DataType to) {
        if (to instanceof DecimalType(int precision, int scale)) {
            DecimalType held = from instanceof DecimalType decimal
                    ? decimal
                    : from.isIntegral() ? new DecimalType(from == SimpleType.LONG ? 20 : 10, 0) : null;
            return held != null
                    && !held.equals(from.isIntegral() ? from : to)
                    && scale >= held.scale()
                    && precision - scale >= held.precision() - held.scale();
        }
        return (from.isIntegral() && to.isIntegral() && ((SimpleType) from).compareTo((SimpleType) to) < 0)
                || (to == SimpleType.DOUBLE
                        && (from == SimpleType.FLOAT || (from.isIntegral() && from != SimpleType.LONG)))
                || (from == SimpleType.DATE && to == SimpleType.TIMESTAMP_NTZ);
    }

    /// Notes in each field how it has been widened since `before`, as the protocol asks.
    public static StructType noteChanges(StructType before, StructType after) {
        return new StructType(after.fields().stream()
                .map(field -> {
                    int position = Fields.position(before, field.name());
                    if (position < 0) {
                        return field;
                    }
                    List<Object> changes = new ArrayList<>(Fields.notes(field).list(Fields.TYPE_CHANGES));
                    DataType noted = compare(before.fields().get(position).type(), field.type(), "", changes);
                    return Fields.withNote(
                            Fields.withType(field, noted), Fields.TYPE_CHANGES, changes.isEmpty() ? null : changes);
                })
                .toList());
    }

    private static DataType compare(DataType before, DataType after, String path, List<Object> changes) {
        if (before instanceof StructType from && after instanceof StructType to) {
            return noteChanges(from, to);
        } else if (before instanceof ArrayType from && after instanceof ArrayType to) {
            return new ArrayType(compare(from.element(), to.element(), path + ".element", changes), to.containsNull());
        } else if (before instanceof MapType from && after instanceof MapType to) {
            return new MapType(
                    compare(from.key(), to.key(), path + ".key", changes),
                    compare(from.value(), to.value(), path + ".value", changes),
                    to.valueContainsNull());
        } else if (isPossible(before, after)) {
            changes.add(new Json()
                    .set("fromType", name(before))
                    .set("toType", name(after))
                    .set("fieldPath", path.isEmpty() ? null : path.substring(1)));
        }
        return after;
    }

    private static String name(DataType type) {
        return TypeJson.print(type).replace("\"", "");
    }
}
