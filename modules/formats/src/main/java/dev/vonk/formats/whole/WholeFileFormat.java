package dev.vonk.formats.whole;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// A format with fixed columns, in which a file is one row.
public sealed interface WholeFileFormat extends FileFormat permits BinaryFileFormat, ImageFormat {
    StructType columns();

    /// The value of each of [#columns], worked out when it is asked for; or null if the file gives no row.
    @Nullable
    IntFunction<FlatVector> row(DataFile file);

    @Override
    default StructType schema(DataFile file) {
        return columns();
    }

    @Override
    default long rows(DataFile file) {
        return 1;
    }

    @Override
    default ColumnStatistics statistics(DataFile file, Field field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    default List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        return List.of(new OneFile(
                this, file, schema.fields().stream().map(this::position).toList()));
    }

    private int position(Field asked) {
        List<Field> known = columns().fields();
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).name().equalsIgnoreCase(asked.name())
                    && known.get(i).type().equals(asked.type())) {
                return i;
            }
        }
        throw VonkException.analysis(
                "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                "`" + asked.name() + "` " + asked.type().sql() + " is not among this format's columns, "
                        + columns().sql() + ".");
    }

    /// @param positions for each field of the scan, its place among the format's columns
    record OneFile(WholeFileFormat format, DataFile file, List<Integer> positions) implements Split {
        @Override
        public long estimatedRows() {
            return 1;
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            IntFunction<FlatVector> row = format.row(file);
            return new SplitReader() {
                private boolean done = row == null;

                @Override
                public int next() {
                    int rows = done ? 0 : 1;
                    done = true;
                    return rows;
                }

                @Override
                public Vector column(int field, Selection rows, Scratch scratch) {
                    return Objects.requireNonNull(row).apply(positions.get(field));
                }

                @Override
                public void close() {}
            };
        }
    }
}
