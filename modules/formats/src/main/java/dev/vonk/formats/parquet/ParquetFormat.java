package dev.vonk.formats.parquet;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.cache.ColumnSource;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.formats.parquet.read.FileColumns;
import dev.vonk.formats.parquet.read.RowGroupSplit;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.format.Type;

/// Reads Parquet files. A split is a row group.
public record ParquetFormat(ReadOptions options, boolean cached) implements FileFormat {
    public ParquetFormat(Map<String, String> options, Settings settings) {
        this(ReadOptions.of(options, settings), settings.get(Setting.CACHE));
    }

    @Override
    public boolean hasRowIndexes() {
        return true;
    }

    @Override
    public StructType schema(DataFile file) {
        return withFooter(file, footer -> SparkTypes.schema(footer, options));
    }

    @Override
    public long rows(DataFile file) {
        return Footer.of(file).rows();
    }

    @Override
    public void checkUnchanged(DataFile file) {
        file.checkUnchanged();
    }

    @Override
    public ColumnStatistics statistics(DataFile file, Field field) {
        return withFooter(
                file,
                footer ->
                        new FileColumns(file.path(), footer, new StructType(List.of(field)), options).summary(file, 0));
    }

    @Override
    public List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        return withFooter(file, footer -> {
            FileColumns columns = new FileColumns(file.path(), footer, schema, options);
            long[] firstRows = footer.firstRows();
            List<Split> splits = IntStream.range(0, footer.metadata().row_groups.size())
                    .filter(group -> columns.mayMatch(group, pruner))
                    .<Split>mapToObj(group -> new RowGroupSplit(
                            file,
                            group,
                            firstRows[group],
                            footer.rowGroup(group).num_rows,
                            new ColumnSource.Range(0, footer.rowGroup(group).num_rows),
                            schema,
                            options,
                            cached))
                    .toList();
            pruner.count(Metric.ROW_GROUPS_PRUNED, footer.metadata().row_groups.size() - splits.size());
            return splits;
        });
    }

    /// As [dev.vonk.formats.file.FileEncoding.Encoder#statistics], for a file that anyone wrote.
    public Map<List<String>, ColumnStatistics> exactStatistics(DataFile file, StructType schema) {
        return withFooter(file, footer -> new FileColumns(file.path(), footer, schema, options).exactStatistics());
    }

    @Override
    public boolean isColumnar() {
        return true;
    }

    @Override
    public ColumnStatistics exactStatistics(DataFile file, Field field) {
        return withFooter(file, ParquetFormat::hasLooseNumbers)
                ? ColumnStatistics.UNKNOWN
                : exactStatistics(file, new StructType(List.of(field)))
                        .getOrDefault(List.of(field.name()), ColumnStatistics.UNKNOWN);
    }

    /// A writer may say that a bound is no value of the column.
    private static boolean hasLooseNumbers(Footer footer) {
        return footer.metadata().row_groups.stream()
                .flatMap(group -> group.columns.stream())
                .map(chunk -> chunk.meta_data)
                .filter(chunk -> chunk != null && chunk.statistics != null && chunk.type != Type.BYTE_ARRAY)
                .map(chunk -> chunk.statistics)
                .anyMatch(bounds -> (bounds.isSetIs_min_value_exact() && !bounds.is_min_value_exact)
                        || (bounds.isSetIs_max_value_exact() && !bounds.is_max_value_exact));
    }

    private static <T> T withFooter(DataFile file, Function<Footer, T> action) {
        Footer footer = Footer.of(file);
        try {
            return action.apply(footer);
        } catch (RuntimeException e) {
            throw Damage.report("FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER", file.path(), e);
        }
    }
}
