package dev.vonk.formats.orc;

import dev.vonk.data.Setting;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.List;

/// Reads ORC files. A split is a stripe, or a few small ones.
///
/// @param byPosition whether columns are matched by position even where the file has real names for them
public record OrcFormat(boolean caseSensitive, boolean byPosition) implements FileFormat {
    public static OrcFormat of(FileOptions options) {
        String byPosition = "orc.force.positional.evolution";
        return new OrcFormat(
                options.settings().get(Setting.CASE_SENSITIVE),
                options.flag(false, byPosition, "spark.hadoop." + byPosition));
    }

    @Override
    public StructType schema(DataFile file) {
        return Orc.load().inspect(this, file, Orc.Footer::schema);
    }

    @Override
    public boolean hasRowIndexes() {
        return true;
    }

    @Override
    public long rows(DataFile file) {
        return Orc.load().inspect(this, file, Orc.Footer::rows);
    }

    @Override
    public ColumnStatistics statistics(DataFile file, Field field) {
        return Orc.load().inspect(this, file, footer -> footer.statistics(field));
    }

    @Override
    public List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        return Orc.load().inspect(this, file, footer -> footer.splits(schema, pruner));
    }

    /// The stripes from `first` up to but not including `end`.
    public record Stripes(OrcFormat format, DataFile file, StructType schema, int first, int end, long estimatedRows)
            implements Split {
        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return Orc.load().read(this, pruner, batchSize);
        }
    }
}
