package dev.vonk.formats.orc.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.vonk.data.SparkSettings;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.orc.OrcEncoding;
import dev.vonk.functions.row.Int128;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/// Hands batches to the library's writer. Dates are written in the proleptic calendar, and the file says so.
final class StripeWriter implements FileEncoding.Encoder {
    private static final int BATCH_ROWS = 1024;

    private final OrcEncoding encoding;
    private final Path file;
    private final TypeDescription description;
    private final VectorizedRowBatch rows;
    private @Nullable Writer writer;

    StripeWriter(OrcEncoding encoding, Path file, StructType columns) {
        this.encoding = encoding;
        this.file = file;
        description = OrcTypes.description(columns, "");
        rows = description.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, BATCH_ROWS);
    }

    @Override
    public void write(Batch batch, Scratch scratch) throws IOException {
        for (int from = 0; from < batch.size(); from += BATCH_ROWS) {
            long mark = scratch.mark();
            Batch part = batch.slice(from, Math.min(BATCH_ROWS, batch.size() - from), scratch);
            rows.reset();
            rows.size = part.size();
            for (int i = 0; i < rows.cols.length; i++) {
                fill(part.column(i), rows.cols[i], scratch);
            }
            writer().addRowBatch(rows);
            scratch.release(mark);
        }
    }

    @Override
    public long bytes() {
        return writer == null ? 0 : writer.estimateMemory();
    }

    /// The library has no other way to end a stripe. Readers never see that footer.
    @Override
    public void flush() throws IOException {
        writer().writeIntermediateFooter();
    }

    @Override
    public void finish() throws IOException {
        writer().close();
    }

    private Writer writer() throws IOException {
        if (writer == null) {
            Configuration properties = new Configuration(false);
            encoding.properties().forEach(properties::set);
            writer = OrcFile.createWriter(
                    Streams.THE_FILE,
                    OrcFile.writerOptions(properties)
                            .setSchema(description)
                            .compress(CompressionKind.valueOf(encoding.codec().toUpperCase(Locale.ROOT)))
                            .setProlepticGregorian(true)
                            .blockPadding(false)
                            // Or else the library looks for one on the class path of whoever embeds us.
                            .setKeyProvider(new InMemoryKeystore())
                            .memory(new Unmanaged())
                            .fileSystem(Streams.writing(new BufferedOutputStream(new Appender(file), 64 << 10))));
            writer.addUserMetadata("org.apache.spark.version", ByteBuffer.wrap(SparkSettings.VERSION.getBytes(UTF_8)));
        }
        return writer;
    }

    private static void fill(Vector source, ColumnVector target, Scratch scratch) {
        FlatVector values = source.flatten(scratch);
        int count = values.size();
        target.ensureSize(count, false);
        target.isRepeating = false;
        target.noNulls = values.nulls() == null;
        for (int row = 0; row < count; row++) {
            target.isNull[row] = values.isNull(row);
        }
        switch (target) {
            case LongColumnVector longs -> {
                if (longs instanceof DateColumnVector dates) {
                    dates.setUsingProlepticCalendar(true);
                }
                System.arraycopy(((LongVector) values).values(), 0, longs.vector, 0, count);
            }
            case DoubleColumnVector doubles -> {
                long[] bits = ((LongVector) values).values();
                for (int row = 0; row < count; row++) {
                    doubles.vector[row] = Double.longBitsToDouble(bits[row]);
                }
            }
            case TimestampColumnVector times -> {
                times.setUsingProlepticCalendar(true);
                long[] micros = ((LongVector) values).values();
                for (int row = 0; row < count; row++) {
                    times.time[row] = Math.floorDiv(micros[row], 1000);
                    times.nanos[row] = Math.floorMod(micros[row], 1_000_000) * 1000;
                }
            }
            case BytesColumnVector bytes -> {
                BytesVector strings = (BytesVector) values;
                Arrays.fill(bytes.vector, 0, count, strings.data());
                System.arraycopy(strings.starts(), 0, bytes.start, 0, count);
                System.arraycopy(strings.lengths(), 0, bytes.length, 0, count);
            }
            case DecimalColumnVector decimals -> fillDecimals(values, decimals);
            case MultiValuedColumnVector lists -> fillLists(((ListVector) values).pack(scratch), lists, scratch);
            default -> {
                ColumnVector[] members = ((StructColumnVector) target).fields;
                for (int i = 0; i < members.length; i++) {
                    fill(((StructVector) values).fields().get(i), members[i], scratch);
                }
            }
        }
    }

    private static void fillDecimals(FlatVector values, DecimalColumnVector target) {
        Int128 value = new Int128();
        for (int row = 0; row < values.size(); row++) {
            if (value.setEntry(values, row).fits(DecimalType.MAX_LONG_PRECISION)) {
                target.vector[row].setFromLongAndScale(value.low(), target.scale);
            } else if (!values.isNull(row) && value.fits(DecimalType.MAX_PRECISION)) {
                target.vector[row].set(HiveDecimal.create(value.toDecimal(target.scale)));
            }
        }
    }

    private static void fillLists(ListVector lists, MultiValuedColumnVector target, Scratch scratch) {
        for (int row = 0; row < lists.size(); row++) {
            target.offsets[row] = lists.starts()[row];
            target.lengths[row] = lists.lengths()[row];
        }
        target.childCount = lists.elements().size();
        if (target instanceof MapColumnVector maps) {
            List<Vector> entries = ((StructVector) lists.elements().flatten(scratch)).fields();
            fill(entries.getFirst(), maps.keys, scratch);
            fill(entries.getLast(), maps.values, scratch);
        } else {
            fill(lists.elements(), ((ListColumnVector) target).child, scratch);
        }
    }

    /// The task counts our memory. The library's own manager would keep hold of a writer that was dropped.
    private static final class Unmanaged implements MemoryManager {
        @Override
        public void addWriter(org.apache.hadoop.fs.Path path, long requested, Callback callback) {}

        @Override
        public void removeWriter(org.apache.hadoop.fs.Path path) {}

        @Override
        @Deprecated
        public void addedRow(int rows) {}
    }

    /// Has the file open only while it writes.
    private static final class Appender extends OutputStream {
        private final Path file;

        Appender(Path file) {
            this.file = file;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] source, int start, int length) throws IOException {
            try (OutputStream out = Files.newOutputStream(file, CREATE, APPEND)) {
                out.write(source, start, length);
            }
        }
    }
}
