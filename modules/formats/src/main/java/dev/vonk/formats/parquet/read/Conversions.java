package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Int96;
import dev.vonk.formats.parquet.Meaning;
import dev.vonk.formats.parquet.Node;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Which stored types can be read as which wanted ones: each as itself, and as any type that holds all its values.
final class Conversions {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private Conversions() {}

    /// Returns null if the leaf cannot be read as `wanted`.
    static @Nullable Conversion of(Node.Leaf leaf, DataType wanted, LegacyCalendar calendar) {
        Meaning meaning = Meaning.of(leaf.element());
        Type physical = leaf.physical();
        boolean timestamp = wanted == SimpleType.TIMESTAMP || wanted == SimpleType.TIMESTAMP_NTZ;
        return switch (physical) {
            case BOOLEAN -> wanted == SimpleType.BOOLEAN ? Conversion.NONE : null;
            case FLOAT -> wanted.isFloating() ? Conversion.NONE : null;
            case DOUBLE -> wanted == SimpleType.DOUBLE ? Conversion.NONE : null;
            case INT96 -> timestamp ? ((Conversion) Conversions::fromInt96).then(calendar.int96()) : null;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                if (meaning instanceof Meaning.Decimal(int precision, int scale)
                        && wanted instanceof DecimalType decimal) {
                    yield Decimals.widen(Decimals::fromBytes, precision, scale, decimal);
                }
                yield wanted instanceof StringType || wanted == SimpleType.BINARY ? Conversion.NONE : null;
            }
            case INT32, INT64 ->
                switch (meaning) {
                    case Meaning.Decimal(int precision, int scale) ->
                        wanted instanceof DecimalType decimal
                                ? Decimals.widen(Conversion.NONE, precision, scale, decimal)
                                : null;
                    case Meaning.Timestamp(ChronoUnit unit, boolean _)
                    when timestamp -> {
                        Conversion rebase = wanted == SimpleType.TIMESTAMP ? calendar.timestamps() : Conversion.NONE;
                        yield switch (unit) {
                            case MICROS -> rebase;
                            case MILLIS ->
                                Conversion.each(millis -> scaled(millis, 1000)).then(rebase);
                            default -> null;
                        };
                    }
                    case Meaning.Simple simple
                    when simple == Meaning.Simple.DATE && wanted == SimpleType.TIMESTAMP_NTZ ->
                        calendar.dates().then(Conversion.each(days -> scaled(days, MICROS_PER_DAY)));
                    default ->
                        physical == Type.INT32 ? fromInt32(meaning, wanted, calendar) : fromInt64(meaning, wanted);
                };
        };
    }

    private static @Nullable Conversion fromInt32(Meaning meaning, DataType wanted, LegacyCalendar calendar) {
        Conversion whole = meaning.isUnsigned() ? Conversion.each(value -> value & 0xFFFF_FFFFL) : Conversion.NONE;
        return switch (wanted) {
            case SimpleType.BYTE -> whole.then(within(Byte.SIZE, wanted));
            case SimpleType.SHORT -> whole.then(within(Short.SIZE, wanted));
            case SimpleType.INT -> meaning.isUnsigned() ? whole.then(within(Integer.SIZE, wanted)) : whole;
            case SimpleType.LONG -> whole;
            case SimpleType.DOUBLE -> whole.then(Conversion.each(value -> Double.doubleToRawLongBits((double) value)));
            case SimpleType.DATE -> meaning.isUnsigned() ? null : calendar.dates();
            case IntervalType interval when interval.countsMonths() -> whole;
            case DecimalType decimal -> Decimals.widen(whole, 10, 0, decimal);
            default -> null;
        };
    }

    private static @Nullable Conversion fromInt64(Meaning meaning, DataType wanted) {
        if (wanted instanceof DecimalType decimal) {
            return Decimals.widen(meaning.isUnsigned() ? Decimals::fromUnsigned : Conversion.NONE, 20, 0, decimal);
        }
        boolean fits = wanted == SimpleType.LONG || wanted instanceof IntervalType interval && !interval.countsMonths();
        return fits && !meaning.isUnsigned() ? Conversion.NONE : null;
    }

    private static Conversion within(int bits, DataType type) {
        return (vector, _) -> {
            long[] values = ((LongVector) vector).values();
            long outside = 0;
            for (int i = 0; i < vector.size(); i++) {
                outside |= (values[i] + (1L << bits - 1)) >>> bits;
            }
            if (outside != 0) {
                throw new Damage("a value does not fit " + type.sql());
            }
            return vector;
        };
    }

    private static long scaled(long value, long factor) {
        long product = value * factor;
        Damage.check(Math.multiplyHigh(value, factor) == product >> 63, "a timestamp is out of range");
        return product;
    }

    private static FlatVector fromInt96(FlatVector values, Scratch scratch) {
        BytesVector stored = (BytesVector) values;
        long[] micros = scratch.longs(stored.size());
        for (int i = 0; i < stored.size(); i++) {
            micros[i] = Int96.getMicros(stored.data(), stored.starts()[i]);
        }
        return new LongVector(micros, null, stored.size());
    }
}
