package dev.vonk.data;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Single values, boxed: for literals, statistics and rows handed to users, and never for a hot path.
///
/// | Type | Value |
/// |---|---|
/// | boolean | `Boolean` |
/// | integers, dates, times, timestamps, ANSI intervals | `Long` |
/// | calendar interval | [CalendarInterval] |
/// | float, double | `Double` |
/// | decimal | `BigDecimal` with the type's scale |
/// | string, binary, variant | [Bytes] |
/// | array, struct | `List` of values |
/// | map | `List` of two-element lists |
public final class Values {
    private Values() {}

    public static @Nullable Object get(DataType type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (vector) {
            case ConstantVector constant -> get(type, constant.value(), 0);
            case DictionaryVector encoded -> get(type, encoded.dictionary(), encoded.ids()[row]);
            case LongVector longs -> fromLong(type, longs.values()[row]);
            case Int128Vector wide
            when type == SimpleType.CALENDAR_INTERVAL -> CalendarInterval.ofWords(wide.high()[row], wide.low()[row]);
            case Int128Vector wide -> new BigDecimal(wide.get(row), ((DecimalType) type).scale());
            case BytesVector bytes -> {
                int start = bytes.starts()[row];
                yield new Bytes(Arrays.copyOfRange(bytes.data(), start, start + bytes.lengths()[row]));
            }
            case ListVector lists -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (int i = 0; i < lists.lengths()[row]; i++) {
                    elements.add(get(elementType(type), lists.elements(), lists.starts()[row] + i));
                }
                yield elements;
            }
            case StructVector struct -> {
                List<@Nullable Object> members = new ArrayList<>();
                for (DataType member : ((StructType) type).types()) {
                    members.add(get(member, struct.fields().get(members.size()), row));
                }
                yield members;
            }
        };
    }

    /// The value that a `long` in a vector of `type` stands for.
    public static Object fromLong(DataType type, long stored) {
        return switch (type) {
            case SimpleType.BOOLEAN -> stored != 0;
            case SimpleType.FLOAT, SimpleType.DOUBLE -> Double.longBitsToDouble(stored);
            case DecimalType decimal -> BigDecimal.valueOf(stored, decimal.scale());
            case SimpleType.CALENDAR_INTERVAL -> CalendarInterval.ofWords(stored >> 63, stored);
            default -> stored;
        };
    }

    /// The `long` that a vector holds for a value whose type has the LONG layout.
    public static long toLong(Object value) {
        return switch (value) {
            case Boolean truth -> truth ? 1 : 0;
            case Double number -> Double.doubleToRawLongBits(number);
            case BigDecimal decimal -> decimal.unscaledValue().longValueExact();
            default -> (Long) value;
        };
    }

    public static FlatVector toVector(DataType type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        for (Object value : values) {
            builder.appendValue(value);
        }
        return builder.build();
    }

    /// Spark's order for two values of one type: NaN is greatest, -0.0 equals 0.0, and a nested null is least.
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        return switch (left) {
            case Boolean truth -> truth.compareTo((Boolean) right);
            case Long number -> number.compareTo((Long) right);
            case Double number -> Double.compare(number + 0.0, (Double) right + 0.0);
            case BigDecimal decimal -> decimal.compareTo((BigDecimal) right);
            // These have no order in SQL, but sets and statistics need one.
            case CalendarInterval interval -> CalendarInterval.BY_FIELDS.compare(interval, (CalendarInterval) right);
            case Bytes bytes -> bytes.compareTo((Bytes) right);
            default -> compareLists((List<?>) left, (List<?>) right);
        };
    }

    /// The type of the elements in a [ListVector] of an array or map type.
    public static DataType elementType(DataType listType) {
        return listType instanceof MapType map ? map.entry() : ((ArrayType) listType).element();
    }

    private static int compareLists(List<?> left, List<?> right) {
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int order = compare(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }
}
