package dev.vonk.formats.parquet.write;

import dev.vonk.data.Setting;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.parquet.Int96;
import dev.vonk.formats.parquet.Meaning;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.datetime.HybridCalendar.Rebase;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// The settings with which Spark writes Parquet for older readers.
///
/// @param legacyLayout whether lists and decimals are laid out as in Spark 1.4, which Hive and Impala once needed
/// @param dates the calendar of dates, and of timestamps in 64 bits
public record Dialect(
        boolean legacyLayout, Timestamps timestamps, HybridCalendar dates, HybridCalendar int96, boolean fieldIds) {
    public enum Timestamps {
        INT96,
        TIMESTAMP_MICROS,
        TIMESTAMP_MILLIS
    }

    /// Turns values, none of them null, into what a leaf stores.
    interface StoredForm {
        FlatVector of(FlatVector values, Scratch scratch);
    }

    static Dialect of(FileOptions options) {
        String timestamps = options.get(Setting.PARQUET_TIMESTAMP_TYPE.key())
                .orElseThrow()
                .oneOf("int96", "timestamp_micros", "timestamp_millis");
        return new Dialect(
                options.settings().get(Setting.PARQUET_LEGACY_LAYOUT),
                Timestamps.valueOf(timestamps.toUpperCase(Locale.ROOT)),
                calendar(options, Setting.PARQUET_DATETIME_WRITE_REBASE),
                calendar(options, Setting.PARQUET_INT96_WRITE_REBASE),
                options.flag(true, "spark.sql.parquet.fieldId.write.enabled"));
    }

    private static HybridCalendar calendar(FileOptions options, Setting<String> mode) {
        Rebase rebase = Rebase.named(options.settings().get(mode), mode.key());
        return new HybridCalendar(
                rebase, options.settings().get(Setting.TIME_ZONE).getId(), mode.key());
    }

    /// What tells readers which calendar the file uses.
    List<KeyValue> notes() {
        List<KeyValue> notes = new ArrayList<>();
        if (dates.mode() == Rebase.LEGACY) {
            notes.add(new KeyValue("org.apache.spark.legacyDateTime").setValue(""));
        }
        if (int96.mode() == Rebase.LEGACY) {
            notes.add(new KeyValue("org.apache.spark.legacyINT96").setValue(""));
        }
        if (!notes.isEmpty()) {
            notes.add(new KeyValue("org.apache.spark.timeZone").setValue(dates.zone()));
        }
        return notes;
    }

    /// Null if the leaf stores values in the form that vectors have.
    @Nullable
    StoredForm storedForm(SchemaElement leaf) {
        if (leaf.getType() == Type.FIXED_LEN_BYTE_ARRAY) {
            return new ByteArrayType(leaf.getType_length(), false)::decimalBytes;
        }
        if (leaf.getType() == Type.INT96) {
            return this::toInt96;
        }
        boolean rebases = dates.mode() != Rebase.CORRECTED;
        return switch (Meaning.of(leaf)) {
            case Meaning.Simple simple when simple == Meaning.Simple.DATE && rebases -> each(dates::writeDay);
            case Meaning.Timestamp(ChronoUnit unit, boolean _)
            when unit == ChronoUnit.MILLIS -> each(micros -> Math.floorDiv(dates.writeMicros(micros), 1000));
            case Meaning.Timestamp(ChronoUnit _, boolean instant) when instant && rebases -> each(dates::writeMicros);
            default -> null;
        };
    }

    private static StoredForm each(LongUnaryOperator change) {
        return (values, scratch) -> {
            long[] stored = scratch.longs(values.size());
            for (int i = 0; i < values.size(); i++) {
                stored[i] = change.applyAsLong(((LongVector) values).values()[i]);
            }
            return new LongVector(stored, null, values.size());
        };
    }

    private FlatVector toInt96(FlatVector values, Scratch scratch) {
        byte[] data = scratch.bytes(values.size() * Int96.BYTES);
        int[] starts = scratch.ints(values.size());
        int[] lengths = scratch.ints(values.size());
        for (int i = 0; i < values.size(); i++) {
            long micros = int96.writeMicros(((LongVector) values).values()[i]);
            starts[i] = i * Int96.BYTES;
            lengths[i] = Int96.BYTES;
            Int96.putMicros(data, starts[i], micros);
        }
        return new BytesVector(data, starts, lengths, null, values.size());
    }
}
