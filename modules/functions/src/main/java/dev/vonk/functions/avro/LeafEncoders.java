package dev.vonk.functions.avro;

import static dev.vonk.functions.avro.Encoders.writeLong;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.avro.Encoders.Encoder;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// The encoders of values that hold no others.
record LeafEncoders(HybridCalendar calendar) {
    private interface OfLong {
        void write(long stored, TextWriter out);
    }

    private interface OfBytes {
        void write(Text value, TextWriter out);
    }

    Encoder of(DataType type, Schema schema, String path) {
        Encoder encoder = switch (schema.getType()) {
            case BOOLEAN -> type == SimpleType.BOOLEAN ? longs((value, out) -> out.append((char) value)) : null;
            case INT -> toInt(type);
            case LONG -> toLong(type, schema);
            case FLOAT -> type == SimpleType.FLOAT ? longs(LeafEncoders::writeFloat) : null;
            case DOUBLE -> type == SimpleType.DOUBLE ? longs(LeafEncoders::writeDouble) : null;
            case STRING -> type instanceof StringType ? bytes(LeafEncoders::writeBytes) : null;
            case ENUM -> type instanceof StringType ? symbol(schema, path) : null;
            case BYTES, FIXED -> {
                int length = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
                if (type == SimpleType.BINARY) {
                    yield length < 0 ? bytes(LeafEncoders::writeBytes) : fixed(length, path);
                }
                yield type instanceof DecimalType && type.equals(AvroTypes.leaf(schema)) ? decimal(length) : null;
            }
            default -> null;
        };
        if (encoder == null) {
            throw unwritable(type, schema, path);
        }
        return encoder;
    }

    static VonkException unwritable(DataType type, Schema schema, String path) {
        return AvroSchemas.incompatible(AvroSchemas.subject(path) + " is a " + type.sql()
                + ", which cannot be written as Avro's " + AvroSchemas.describe(schema) + ".");
    }

    private @Nullable Encoder toInt(DataType type) {
        return switch (type) {
            case SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT -> integers();
            case IntervalType interval when interval.countsMonths() -> integers();
            case SimpleType.DATE -> longs((day, out) -> writeLong(calendar.writeDay(day), out));
            default -> null;
        };
    }

    private @Nullable Encoder toLong(DataType type, Schema schema) {
        String logical = AvroSchemas.logicalName(schema);
        boolean suits = logical.isEmpty() || type == AvroTypes.leaf(schema);
        long unit = logical.endsWith("micros") ? 1 : 1000;
        return switch (type) {
            case SimpleType.LONG -> integers();
            case IntervalType interval when !interval.countsMonths() -> integers();
            case SimpleType.TIMESTAMP ->
                suits ? longs((micros, out) -> writeLong(inUnits(calendar.writeMicros(micros), unit), out)) : null;
            case SimpleType.TIMESTAMP_NTZ ->
                suits ? longs((micros, out) -> writeLong(inUnits(micros, unit), out)) : null;
            default -> null;
        };
    }

    private static long inUnits(long micros, long unit) {
        return unit == 1 ? micros : Math.floorDiv(micros, 1000);
    }

    private static Encoder integers() {
        return (vector, _) -> {
            long[] values = ((LongVector) vector).values();
            return (row, out) -> writeLong(values[row], out);
        };
    }

    private static Encoder longs(OfLong writer) {
        return (vector, _) -> {
            long[] values = ((LongVector) vector).values();
            return (row, out) -> writer.write(values[row], out);
        };
    }

    private static Encoder bytes(OfBytes writer) {
        return (vector, _) -> {
            BytesVector values = (BytesVector) vector;
            Text window = new Text(values.data());
            return (row, out) -> writer.write(window.moveToRow(values, row), out);
        };
    }

    private static void writeFloat(long bits, TextWriter out) {
        int at = out.extend(Float.BYTES);
        AvroInput.INTS.set(out.data(), at, Float.floatToRawIntBits((float) Double.longBitsToDouble(bits)));
    }

    private static void writeDouble(long bits, TextWriter out) {
        int at = out.extend(Double.BYTES);
        AvroInput.LONGS.set(out.data(), at, bits);
    }

    private static void writeBytes(Text value, TextWriter out) {
        Encoders.writeBytes(value.data(), value.start(), value.length(), out);
    }

    private static Encoder fixed(int length, String path) {
        return bytes((value, out) -> {
            if (value.length() != length) {
                throw unfit(path, "has " + value.length() + " bytes, and the Avro schema fixes it at " + length);
            }
            out.append(value);
        });
    }

    private static Encoder symbol(Schema schema, String path) {
        Text[] symbols = schema.getEnumSymbols().stream()
                .map(symbol -> new Text(symbol.getBytes(UTF_8)))
                .toArray(Text[]::new);
        return bytes((value, out) -> {
            for (int i = 0; i < symbols.length; i++) {
                if (symbols[i].sameAs(value)) {
                    writeLong(i, out);
                    return;
                }
            }
            throw unfit(path, "is '" + value + "', and the Avro enum has only " + schema.getEnumSymbols());
        });
    }

    /// Big-endian two's complement, in `length` bytes or, if that is negative, in as few as it takes.
    private static Encoder decimal(int length) {
        Int128 value = new Int128();
        return (vector, _) -> (row, out) -> {
            value.setEntry(vector, row);
            long sign = value.high() >> 63;
            int count = length;
            if (length < 0) {
                int spare = value.high() == sign
                        ? Long.SIZE + Long.numberOfLeadingZeros(value.low() ^ sign)
                        : Long.numberOfLeadingZeros(value.high() ^ sign);
                count = (2 * Long.SIZE - spare) / Byte.SIZE + 1;
                writeLong(count, out);
            }
            int last = out.extend(count) + count - 1;
            for (int i = 0; i < count; i++) {
                long word = i < Long.BYTES ? value.low() : i < 2 * Long.BYTES ? value.high() : sign;
                out.data()[last - i] = (byte) (word >> i % Long.BYTES * Byte.SIZE);
            }
        };
    }

    private static VonkException unfit(String path, String problem) {
        return new VonkException(
                VonkException.Kind.RUNTIME,
                "AVRO_INCOMPATIBLE_SCHEMA",
                AvroSchemas.subject(path) + " " + problem + ".");
    }
}
