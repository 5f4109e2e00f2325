package dev.vonk.formats.orc.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.orc.Orc;
import dev.vonk.formats.orc.OrcFormat;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/// A file whose footer has been read.
final class OpenOrcFile implements Orc.Footer, AutoCloseable {
    /// Stripes are joined into one split until it has this many bytes.
    private static final long SPLIT_BYTES = 4 << 20;

    final FileInput input;
    final Reader reader;
    private final OrcFormat format;
    private final DataFile file;

    interface Step<T> {
        T run() throws IOException;
    }

    OpenOrcFile(OrcFormat format, DataFile file) {
        this.format = format;
        this.file = file;
        input = file.open();
        try {
            reader = reading(() -> {
                OrcFile.ReaderOptions options = OrcFile.readerOptions(new Configuration(false))
                        .filesystem(Streams.reading(input))
                        .maxLength(file.size());
                Reader opened = OrcFile.createReader(Streams.THE_FILE, options);
                // The library then leaves dates as they are, and those of the hybrid calendar are rebased as in Spark.
                options.convertToProlepticGregorian(opened.writerUsedProlepticGregorian());
                Damage.check(
                        opened.getSchema().getCategory() == TypeDescription.Category.STRUCT,
                        "its rows are not structs");
                return opened;
            });
        } catch (RuntimeException e) {
            input.close();
            throw e;
        }
    }

    /// Names the file in any failure. The library allocates what a damaged length says, so that may be of memory.
    <T> T reading(Step<T> step) {
        try {
            return step.run();
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError | AssertionError e) {
            Throwable cause = e;
            while (!(cause instanceof VonkException) && cause.getCause() != null) {
                cause = cause.getCause();
            }
            RuntimeException problem = cause instanceof VonkException || cause instanceof Damage
                    ? (RuntimeException) cause
                    : new Damage("it is not ORC, is damaged, or does not suit the schema (" + cause + ")");
            throw Damage.report("FAILED_READ_FILE.NO_HINT", file.path(), problem);
        }
    }

    @Override
    public StructType schema() {
        return (StructType) OrcTypes.type(reader.getSchema());
    }

    @Override
    public long rows() {
        return reader.getNumberOfRows();
    }

    @Override
    public ColumnStatistics statistics(Field field) {
        int column = position(reader.getSchema(), field.name());
        return column < 0
                ? ColumnStatistics.UNKNOWN
                : bounds(column, field.type(), rows(), id -> element(reader.getStatistics(), id));
    }

    @Override
    public List<Split> splits(StructType schema, Pruner pruner) {
        List<StripeInformation> stripes = reader.getStripes();
        List<StripeStatistics> statistics =
                pruner.fields().isEmpty() ? List.of() : reading(reader::getStripeStatistics);
        List<Split> splits = new ArrayList<>();
        for (int first = 0, end; first < stripes.size(); first = Math.max(end, first + 1)) {
            long rows = 0;
            long bytes = 0;
            for (end = first; end < stripes.size() && bytes < SPLIT_BYTES; end++) {
                StripeInformation stripe = stripes.get(end);
                if (statistics.size() == stripes.size()) {
                    var columns = statistics.get(end).getColumnStatistics();
                    if (!mayMatch(pruner, schema, stripe.getNumberOfRows(), id -> element(columns, id))) {
                        pruner.count(Metric.ROW_GROUPS_PRUNED, end == first ? 1 : 0);
                        break;
                    }
                }
                rows += stripe.getNumberOfRows();
                bytes += stripe.getLength();
            }
            if (end > first) {
                splits.add(new OrcFormat.Stripes(format, file, schema, first, end, rows));
            }
        }
        return splits;
    }

    /// @param statistics of some rows, by ORC's id for a column
    boolean mayMatch(
            Pruner pruner,
            StructType schema,
            long rows,
            IntFunction<org.apache.orc.@Nullable ColumnStatistics> statistics) {
        return pruner.mayMatch(field -> {
            int column = column(schema, field);
            return column < 0
                    ? new ColumnStatistics(null, null, rows, rows, 0)
                    : bounds(column, schema.fields().get(field).type(), rows, statistics);
        });
    }

    /// Which of the file's columns a field of the scan is, or -1. Old versions of Hive wrote `_col0` for any name.
    int column(StructType schema, int field) {
        List<String> names = reader.getSchema().getFieldNames();
        if (format.byPosition() || names.stream().allMatch(name -> name.startsWith("_col"))) {
            return field < names.size() ? field : -1;
        }
        return position(reader.getSchema(), schema.fields().get(field).name());
    }

    int position(TypeDescription struct, String name) {
        List<String> names = struct.getFieldNames();
        int[] found = IntStream.range(0, names.size())
                .filter(i -> format.caseSensitive()
                        ? names.get(i).equals(name)
                        : names.get(i).equalsIgnoreCase(name))
                .toArray();
        Damage.check(found.length < 2, "several of its columns are called `" + name + "`, if case is ignored");
        return found.length == 0 ? -1 : found[0];
    }

    @Override
    public void close() {
        input.close();
    }

    private ColumnStatistics bounds(
            int column, DataType type, long rows, IntFunction<org.apache.orc.@Nullable ColumnStatistics> statistics) {
        TypeDescription stored = reader.getSchema().getChildren().get(column);
        return stored.getCategory().isPrimitive() && OrcTypes.type(stored).equals(type)
                ? Bounds.of(statistics.apply(stored.getId()), stored, rows, reader.getWriterVersion())
                : ColumnStatistics.UNKNOWN;
    }

    private static <T> @Nullable T element(T[] all, int position) {
        return position < all.length ? all[position] : null;
    }
}
