package dev.vonk.functions.type;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import java.util.List;

/// Questions about types that binders share.
public final class Types {
    private Types() {}

    public static boolean isTimestamp(DataType type) {
        return type == SimpleType.TIMESTAMP || type == SimpleType.TIMESTAMP_NTZ;
    }

    public static boolean isDateTime(DataType type) {
        return type == SimpleType.DATE || isTimestamp(type);
    }

    public static boolean isNested(DataType type) {
        return type.layout() == Layout.LIST || type.layout() == Layout.STRUCT;
    }

    /// What a nested type is made of: an array's element, a map's key and value, or a struct's fields.
    public static List<Field> members(DataType type) {
        if (type instanceof ArrayType array) {
            return List.of(new Field("element", array.element(), array.containsNull()));
        } else if (type instanceof MapType map) {
            return map.entry().fields();
        }
        return type instanceof StructType struct ? struct.fields() : List.of();
    }

    /// Whether `part` is the type itself or occurs in it at any depth.
    public static boolean contains(DataType type, SimpleType part) {
        for (Field member : members(type)) {
            if (contains(member.type(), part)) {
                return true;
            }
        }
        return type == part;
    }

    public static boolean holdsMap(DataType type) {
        return type instanceof MapType || members(type).stream().anyMatch(member -> holdsMap(member.type()));
    }

    /// Whether values can be compared, which maps, variants and calendar intervals cannot.
    public static boolean isOrdered(DataType type) {
        for (Field member : members(type)) {
            if (!isOrdered(member.type())) {
                return false;
            }
        }
        return !(type instanceof MapType) && type != SimpleType.CALENDAR_INTERVAL && type != SimpleType.VARIANT;
    }

    /// Whether the types differ in nothing but the names and the nullability of their members.
    public static boolean haveSameShape(DataType left, DataType right) {
        if (!isNested(left) || left.getClass() != right.getClass()) {
            return left.equals(right);
        }
        List<Field> lefts = members(left);
        List<Field> rights = members(right);
        boolean same = lefts.size() == rights.size();
        for (int i = 0; same && i < lefts.size(); i++) {
            same = haveSameShape(lefts.get(i).type(), rights.get(i).type());
        }
        return same;
    }

    /// How many bits of its `long` an integer or an interval may use.
    public static int bits(DataType type) {
        if (type == SimpleType.BYTE || type == SimpleType.SHORT) {
            return type == SimpleType.BYTE ? 8 : 16;
        }
        return type == SimpleType.INT || (type instanceof IntervalType interval && interval.countsMonths()) ? 32 : 64;
    }
}
