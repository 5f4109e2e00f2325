package dev.vonk.workers.jvm.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.data.vector.BytesBuilder;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongBuilder;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.*;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils$;
import org.apache.spark.sql.catalyst.util.SparkIntervalUtils$;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;
import scala.math.BigInt;

/// The values that have no parts, from vectors and to them. Timestamps go through the client's own conversions,
/// which know the old calendar of `java.sql`'s classes. Those for dates would need a flag of the JVM.
final class Leaves {
    private static final SparkDateTimeUtils$ TIMES = SparkDateTimeUtils$.MODULE$;

    private Leaves() {}

    /// Where several classes stand for a type, `wanted` says which.
    static Decoder decoder(DataType type, Class<?> wanted) {
        return switch (type) {
            case SimpleType.NULL -> new Decoder(type, (values, _) -> new Object[values.size()]);
            case SimpleType.BOOLEAN -> longs(type, value -> value != 0);
            case SimpleType.BYTE -> longs(type, value -> (byte) value);
            case SimpleType.SHORT -> longs(type, value -> (short) value);
            case SimpleType.INT -> common(type);
            case SimpleType.LONG -> common(type);
            case SimpleType.FLOAT -> longs(type, value -> (float) Double.longBitsToDouble(value));
            case SimpleType.DOUBLE -> common(type);
            case SimpleType.DATE ->
                longs(
                        type,
                        wanted == LocalDate.class
                                ? LocalDate::ofEpochDay
                                : days -> java.sql.Date.valueOf(LocalDate.ofEpochDay(days)));
            case SimpleType.TIMESTAMP ->
                longs(type, wanted == Instant.class ? TIMES::microsToInstant : TIMES::toJavaTimestamp);
            case SimpleType.TIMESTAMP_NTZ -> longs(type, TIMES::microsToLocalDateTime);
            case TimeType _ -> longs(type, LocalTime::ofNanoOfDay);
            case IntervalType interval ->
                longs(
                        type,
                        interval.countsMonths()
                                ? months -> SparkIntervalUtils$.MODULE$.monthsToPeriod((int) months)
                                : SparkIntervalUtils$.MODULE$::microsToDuration);
            case StringType _ -> new Decoder(type, new StringDecoder());
            case SimpleType.BINARY -> boxed(type, value -> ((Bytes) value).array());
            case SimpleType.VARIANT -> boxed(type, value -> variant(((Bytes) value).array()));
            case SimpleType.CALENDAR_INTERVAL ->
                boxed(type, value -> {
                    var interval = (dev.vonk.data.CalendarInterval) value;
                    return new CalendarInterval(interval.months(), interval.days(), interval.microseconds());
                });
            case DecimalType _ -> boxed(type, value -> decimalAs(wanted, (BigDecimal) value));
            case ArrayType _, MapType _, StructType _ -> throw new IllegalArgumentException(type.sql());
        };
    }

    /// It takes any of the classes that stand for the type.
    static Writer writer(DataType type, boolean ansi) {
        return switch (type) {
            case SimpleType.NULL -> new Boxed(type, _ -> null);
            case SimpleType.BOOLEAN -> new Longs(type, value -> (Boolean) value ? 1 : 0);
            case SimpleType.BYTE -> new Longs(type, value -> (Byte) value);
            case SimpleType.SHORT -> new Longs(type, value -> (Short) value);
            case SimpleType.INT -> new Longs(type, value -> (Integer) value);
            case SimpleType.LONG -> new Longs(type, value -> (Long) value);
            case SimpleType.FLOAT -> new Longs(type, value -> Double.doubleToRawLongBits((Float) value));
            case SimpleType.DOUBLE -> new Longs(type, value -> Double.doubleToRawLongBits((Double) value));
            case SimpleType.DATE ->
                new Longs(
                        type,
                        value -> value instanceof LocalDate date
                                ? TIMES.localDateToDays(date)
                                : ((java.sql.Date) value).toLocalDate().toEpochDay());
            case SimpleType.TIMESTAMP ->
                new Longs(
                        type,
                        value -> value instanceof Instant instant
                                ? TIMES.instantToMicros(instant)
                                : TIMES.fromJavaTimestamp((java.sql.Timestamp) value));
            case SimpleType.TIMESTAMP_NTZ ->
                new Longs(type, value -> TIMES.localDateTimeToMicros((LocalDateTime) value));
            case TimeType time ->
                new Longs(type, value -> ((LocalTime) value).toNanoOfDay() / time.step() * time.step());
            case IntervalType interval -> new Longs(type, value -> length(interval, value));
            case StringType _ -> new Strings(type);
            case SimpleType.BINARY -> new Boxed(type, value -> new Bytes((byte[]) value));
            case SimpleType.VARIANT -> new Boxed(type, value -> joined((VariantVal) value));
            case SimpleType.CALENDAR_INTERVAL ->
                new Boxed(type, value -> {
                    CalendarInterval interval = (CalendarInterval) value;
                    return new dev.vonk.data.CalendarInterval(interval.months, interval.days, interval.microseconds);
                });
            case DecimalType decimal -> new Boxed(type, value -> fitted(value, decimal, ansi));
            case ArrayType _, MapType _, StructType _ -> throw new IllegalArgumentException(type.sql());
        };
    }

    private static Decoder longs(DataType type, LongFunction<Object> convert) {
        return new Decoder(type, (values, scratch) -> {
            LongVector flat = (LongVector) values.flatten(scratch);
            @Nullable Object[] objects = new Object[flat.size()];
            for (int row = 0; row < objects.length; row++) {
                if (!flat.isNull(row)) {
                    objects[row] = convert.apply(flat.values()[row]);
                }
            }
            return objects;
        });
    }

    /// The commonest types do without a call for each value.
    private static Decoder common(DataType type) {
        return new Decoder(type, (values, scratch) -> {
            LongVector flat = (LongVector) values.flatten(scratch);
            long[] stored = flat.values();
            @Nullable Object[] objects = new Object[flat.size()];
            for (int row = 0; row < objects.length; row++) {
                if (flat.isNull(row)) {
                    continue;
                }
                if (type == SimpleType.LONG) {
                    objects[row] = stored[row];
                } else if (type == SimpleType.INT) {
                    objects[row] = (int) stored[row];
                } else {
                    objects[row] = Double.longBitsToDouble(stored[row]);
                }
            }
            return objects;
        });
    }

    /// Makes each entry of a small dictionary only once.
    private static final class StringDecoder implements Decoder.Body {
        private static final int MOST_ENTRIES = 1 << 16;

        private @Nullable FlatVector dictionary;
        private @Nullable String[] entries = new String[0];

        @Override
        @SuppressWarnings("ReferenceEquality") // A dictionary never changes, and is known by its identity.
        public @Nullable Object[] decode(Vector values, Scratch scratch) {
            @Nullable Object[] objects = new Object[values.size()];
            if (values instanceof DictionaryVector(BytesVector words, int[] ids, var _)
                    && words.size() <= MOST_ENTRIES) {
                if (words != dictionary) {
                    dictionary = words;
                    entries = new String[words.size()];
                }
                for (int row = 0; row < objects.length; row++) {
                    if (entries[ids[row]] == null) {
                        entries[ids[row]] = text(words, ids[row]);
                    }
                    objects[row] = entries[ids[row]];
                }
                return objects;
            }
            BytesVector flat = (BytesVector) values.flatten(scratch);
            for (int row = 0; row < objects.length; row++) {
                objects[row] = text(flat, row);
            }
            return objects;
        }

        private static @Nullable String text(BytesVector flat, int row) {
            return flat.isNull(row) ? null : new String(flat.data(), flat.starts()[row], flat.lengths()[row], UTF_8);
        }
    }

    private static Decoder boxed(DataType type, Function<Object, Object> convert) {
        return new Decoder(type, (values, _) -> {
            @Nullable Object[] objects = new Object[values.size()];
            for (int row = 0; row < objects.length; row++) {
                Object value = Values.get(type, values, row);
                if (value != null) {
                    objects[row] = convert.apply(value);
                }
            }
            return objects;
        });
    }

    private static Object decimalAs(Class<?> wanted, BigDecimal value) {
        if (wanted == scala.math.BigDecimal.class) {
            return scala.math.BigDecimal.javaBigDecimal2bigDecimal(value);
        } else if (wanted == BigInt.class) {
            return BigInt.apply(value.toBigInteger());
        } else if (wanted == BigInteger.class) {
            return value.toBigInteger();
        }
        return wanted == Decimal.class ? Decimal.apply(value) : value;
    }

    private static @Nullable BigDecimal fitted(Object value, DecimalType type, boolean ansi) {
        BigDecimal exact = switch (value) {
            case scala.math.BigDecimal decimal -> decimal.bigDecimal();
            case BigInt whole -> new BigDecimal(whole.bigInteger());
            case BigInteger whole -> new BigDecimal(whole);
            case Decimal decimal -> decimal.toJavaBigDecimal();
            default -> (BigDecimal) value;
        };
        BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
        boolean fits = rounded.precision() <= type.precision();
        if (!fits && ansi) {
            throw VonkException.arithmetic(
                    "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", exact + " does not fit " + type.sql() + ".");
        }
        return fits ? rounded : null;
    }

    private static long length(IntervalType type, Object value) {
        long exact = type.countsMonths()
                ? SparkIntervalUtils$.MODULE$.periodToMonths((Period) value)
                : SparkIntervalUtils$.MODULE$.durationToMicros((Duration) value);
        return type.end() == IntervalType.Unit.SECOND
                ? exact
                : exact - exact % type.end().length();
    }

    private static VariantVal variant(byte[] encoded) {
        int start = Variants.valueStart(encoded, 0, encoded.length);
        return new VariantVal(Arrays.copyOfRange(encoded, start, encoded.length), Arrays.copyOf(encoded, start));
    }

    private static Bytes joined(VariantVal variant) {
        int start = variant.getMetadata().length;
        byte[] encoded = Arrays.copyOf(variant.getMetadata(), start + variant.getValue().length);
        System.arraycopy(variant.getValue(), 0, encoded, start, encoded.length - start);
        return new Bytes(encoded);
    }

    /// Writes into a builder, which it replaces whenever its vector is taken.
    private abstract static class Flat extends Writer {
        VectorBuilder builder;

        Flat(DataType type) {
            super(type);
            builder = VectorBuilder.of(type, 0);
        }

        @Override
        final void writeNull() {
            builder.appendValue(null);
        }

        @Override
        final Vector take() {
            Vector built = builder.build();
            builder = VectorBuilder.of(type, built.size());
            if (builder instanceof BytesBuilder strings) {
                strings.reserveBytes(built.bytes());
            }
            return built;
        }
    }

    private static final class Longs extends Flat {
        private final ToLongFunction<Object> convert;

        Longs(DataType type, ToLongFunction<Object> convert) {
            super(type);
            this.convert = convert;
        }

        @Override
        void writePresent(Object value) {
            ((LongBuilder) builder).appendLong(convert.applyAsLong(value));
        }
    }

    private static final class Strings extends Flat {
        Strings(DataType type) {
            super(type);
        }

        @Override
        void writePresent(Object value) {
            byte[] bytes = ((String) value).getBytes(UTF_8);
            ((BytesBuilder) builder).appendBytes(bytes, 0, bytes.length);
        }
    }

    private static final class Boxed extends Flat {
        private final Function<Object, @Nullable Object> convert;

        Boxed(DataType type, Function<Object, @Nullable Object> convert) {
            super(type);
            this.convert = convert;
        }

        @Override
        void writePresent(Object value) {
            builder.appendValue(convert.apply(value));
        }
    }
}
