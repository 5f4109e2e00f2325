package dev.vonk.functions.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.avro.AvroInput.Malformed;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import java.util.function.LongUnaryOperator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// The decoders of values that hold no others, with the widenings that Spark allows.
record LeafDecoders(HybridCalendar calendar) {
    private static final long MILLIS_PER_DAY = 86_400_000;

    /// @param written of the same kind as `read`, or one that Avro promotes to it
    Decoder of(Schema written, Schema read, DataType type, String path) {
        DataType stored = AvroTypes.leaf(read);
        if (written.getType() == Schema.Type.FIXED && written.getFixedSize() != read.getFixedSize()) {
            throw AvroSchemas.incompatible(AvroSchemas.subject(path) + " was written with " + written.getFixedSize()
                    + " bytes, and the Avro schema gives it " + read.getFixedSize() + ".");
        }
        Decoder decoder = switch (read.getType()) {
            case BOOLEAN -> type != stored ? null : (in, out, row) -> out.setLong(row, in.readBoolean() ? 1 : 0);
            case INT -> fromInt(stored, type);
            case LONG -> fromLong(stored, AvroSchemas.logicalName(read).endsWith("micros"), type);
            case FLOAT, DOUBLE -> type == stored || type == SimpleType.DOUBLE ? floating(written, stored) : null;
            case ENUM -> type instanceof StringType ? symbol(written, read) : null;
            case STRING -> type instanceof StringType ? bytes(written) : null;
            case BYTES, FIXED ->
                type == SimpleType.BINARY
                        ? bytes(written)
                        : stored instanceof DecimalType from && type instanceof DecimalType to && holds(to, from)
                                ? decimal(written, from, to)
                                : null;
            default -> null;
        };
        if (decoder == null) {
            throw unreadable(read, type, path);
        }
        return decoder;
    }

    static VonkException unreadable(Schema read, DataType type, String path) {
        return VonkException.analysis(
                "AVRO_INCOMPATIBLE_READ_TYPE",
                AvroSchemas.subject(path) + " is Avro's " + AvroSchemas.describe(read) + ", which cannot be read as "
                        + type.sql() + ".");
    }

    private @Nullable Decoder fromInt(DataType stored, DataType type) {
        boolean isInterval = stored instanceof IntervalType;
        return switch (type) {
            case SimpleType.INT, SimpleType.LONG -> (in, out, row) -> out.setLong(row, in.readInt());
            case SimpleType.DOUBLE -> (in, out, row) -> out.setDouble(row, in.readInt());
            // Avro has no narrower integers, so a table with such columns holds them as ints.
            case SimpleType.BYTE -> converted(value -> narrowed(value, (byte) value, type));
            case SimpleType.SHORT -> converted(value -> narrowed(value, (short) value, type));
            case SimpleType.DATE ->
                isInterval ? null : (in, out, row) -> out.setLong(row, calendar.readDay(in.readInt()));
            case SimpleType.TIMESTAMP_NTZ ->
                stored == SimpleType.DATE
                        ? converted(day -> Math.multiplyExact(calendar.readDay(day), MILLIS_PER_DAY * 1000))
                        : null;
            case IntervalType interval
            when interval.countsMonths() && stored != SimpleType.DATE ->
                (in, out, row) -> out.setLong(row, in.readInt());
            default -> null;
        };
    }

    private @Nullable Decoder fromLong(DataType stored, boolean inMicros, DataType type) {
        boolean bare = stored == SimpleType.LONG;
        long unit = inMicros ? 1 : 1000;
        return switch (type) {
            case SimpleType.LONG -> (in, out, row) -> out.setLong(row, in.readLong());
            case SimpleType.TIMESTAMP ->
                bare || stored == type
                        ? (in, out, row) ->
                                out.setLong(row, calendar.readMicros(Math.multiplyExact(in.readLong(), unit)))
                        : null;
            case SimpleType.TIMESTAMP_NTZ ->
                bare || stored == type ? converted(value -> Math.multiplyExact(value, unit)) : null;
            // Before Spark 2.4, dates were written as milliseconds.
            case SimpleType.DATE -> bare ? converted(millis -> Math.toIntExact(millis / MILLIS_PER_DAY)) : null;
            case IntervalType interval
            when !interval.countsMonths() && (bare || stored instanceof IntervalType) ->
                converted(LongUnaryOperator.identity());
            case DecimalType to
            when stored instanceof DecimalType from && holds(to, from) -> {
                Int128 value = new Int128();
                yield (in, out, row) -> out.setWords(row, fitted(value.setLong(in.readLong()), from, to));
            }
            default -> null;
        };
    }

    private static Decoder converted(LongUnaryOperator conversion) {
        return (in, out, row) -> out.setLong(row, conversion.applyAsLong(in.readLong()));
    }

    private static long narrowed(long value, long narrow, DataType type) {
        if (value != narrow) {
            throw new Malformed(value + " does not fit a " + type.sql());
        }
        return value;
    }

    private static Decoder floating(Schema written, DataType stored) {
        return switch (written.getType()) {
            case DOUBLE -> (in, out, row) -> out.setLong(row, in.readDoubleBits());
            case FLOAT -> (in, out, row) -> out.setDouble(row, in.readFloat());
            default ->
                stored == SimpleType.FLOAT
                        ? (in, out, row) -> out.setDouble(row, (float) in.readLong())
                        : (in, out, row) -> out.setDouble(row, (double) in.readLong());
        };
    }

    private static Decoder bytes(Schema written) {
        if (written.getType() != Schema.Type.FIXED) {
            return (in, out, row) -> out.setBytes(row, in.readBytes());
        }
        int length = written.getFixedSize();
        return (in, out, row) -> out.setBytes(row, in.readFixed(length));
    }

    private static Decoder symbol(Schema written, Schema read) {
        @Nullable Text[] symbols = new Text[written.getEnumSymbols().size()];
        for (int i = 0; i < symbols.length; i++) {
            String symbol = written.getEnumSymbols().get(i);
            String known = read.hasEnumSymbol(symbol) ? symbol : read.getEnumDefault();
            symbols[i] = known == null ? null : new Text(known.getBytes(UTF_8));
        }
        return (in, out, row) -> {
            int choice = in.readChoice(symbols.length);
            Text symbol = symbols[choice];
            if (symbol == null) {
                throw new Malformed("the enum " + read.getName() + " has no symbol "
                        + written.getEnumSymbols().get(choice) + ", and no default");
            }
            out.setBytes(row, symbol);
        };
    }

    private static boolean holds(DecimalType wide, DecimalType narrow) {
        return wide.scale() >= narrow.scale() && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
    }

    private static Decoder decimal(Schema written, DecimalType from, DecimalType to) {
        int length = written.getType() == Schema.Type.FIXED ? written.getFixedSize() : -1;
        Int128 value = new Int128();
        return (in, out, row) -> {
            Text digits = length < 0 ? in.readBytes() : in.readFixed(length);
            long low = digits.length() == 0 ? 0 : digits.at(0) >> 7;
            long high = low;
            for (int i = 0; i < digits.length(); i++) {
                if (high >> 55 != high >> 63) {
                    throw new Malformed("a decimal has more than " + from.precision() + " digits");
                }
                high = high << 8 | low >>> 56;
                low = low << 8 | (digits.at(i) & 0xFF);
            }
            out.setWords(row, fitted(value.set(high, low), from, to));
        };
    }

    private static Int128 fitted(Int128 value, DecimalType from, DecimalType to) {
        if ((to.scale() != from.scale() && !value.rescale(to.scale() - from.scale())) || !value.fits(to.precision())) {
            throw new Malformed("a decimal has more than " + to.precision() + " digits");
        }
        return value;
    }
}
