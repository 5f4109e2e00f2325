package dev.vonk.functions.kernel;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.collation.SortKeys;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Spark's order for the values of a type, wherever in vectors they lie: null is least, NaN is greatest, and -0.0
/// equals 0.0.
public record Ordering(boolean floating, @Nullable SortKeys collated, List<Ordering> members) {
    public static Ordering of(DataType type) {
        List<Ordering> members = new ArrayList<>();
        for (Field member : Types.members(type)) {
            members.add(of(member.type()));
        }
        return new Ordering(
                type.isFloating(),
                SortKeys.of(type),
                type instanceof MapType ? List.of(new Ordering(false, null, members)) : members);
    }

    /// A number that is ordered as the double is.
    public static long rank(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ bits >> 63 >>> 1;
    }

    /// For two values of which the second is not null.
    public boolean equal(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        if (left instanceof BytesVector x && right instanceof BytesVector y && collated == null) {
            int length = x.lengths()[leftRow];
            if (length <= Long.BYTES && x.nulls() == null) {
                return length == y.lengths()[rightRow] && x.prefix(leftRow) == y.prefix(rightRow);
            }
        }
        return compare(left, leftRow, right, rightRow) == 0;
    }

    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        FlatVector a = Vectors.entries(left);
        FlatVector b = Vectors.entries(right);
        int i = Vectors.entryOf(left, leftRow);
        int j = Vectors.entryOf(right, rightRow);
        if (Vectors.isNull(a, i) || Vectors.isNull(b, j)) {
            return Boolean.compare(b.isNull(j), a.isNull(i));
        } else if (a instanceof LongVector x && b instanceof LongVector y) {
            return Long.compare(rankOfEntry(x.values()[i]), rankOfEntry(y.values()[j]));
        } else if (a instanceof BytesVector x && b instanceof BytesVector y) {
            return collated == null ? x.compare(i, y, j) : collated.compare(x, i, y, j);
        } else if (a instanceof ListVector x && b instanceof ListVector y) {
            int order = 0;
            for (int k = 0; order == 0 && k < Math.min(x.lengths()[i], y.lengths()[j]); k++) {
                order = members.getFirst().compare(x.elements(), x.starts()[i] + k, y.elements(), y.starts()[j] + k);
            }
            return order != 0 ? order : Integer.compare(x.lengths()[i], y.lengths()[j]);
        } else if (a instanceof StructVector x && b instanceof StructVector y) {
            int order = 0;
            for (int k = 0; order == 0 && k < members.size(); k++) {
                order = members.get(k).compare(x.fields().get(k), i, y.fields().get(k), j);
            }
            return order;
        }
        return new Int128().setEntry(a, i).compare(new Int128().setEntry(b, j));
    }

    /// For a type whose layout is LONG: a number that is ordered as the value with this entry is.
    public long rankOfEntry(long entry) {
        return floating ? rank(Double.longBitsToDouble(entry)) : entry;
    }
}
