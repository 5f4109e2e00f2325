package dev.vonk.formats.text;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.Tolerance;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Reads CSV, JSON, XML and text files. CSV's columns are matched by position.
///
/// @param hasDefaults whether the table has a column with a DEFAULT, which Spark puts in place of a missing value
/// @param prunes whether a CSV record is judged only by the columns that a query reads
/// @param keepsSource whether a JSON value that is read as a STRING stays just as it is written
/// @param remembers whether inferred schemas are kept
public record TextFormat(
        TextSyntax syntax,
        Map<String, String> options,
        Mode mode,
        boolean caseSensitive,
        boolean hasDefaults,
        boolean prunes,
        boolean keepsSource,
        boolean remembers,
        int parallelism,
        long openCost,
        long largestSplit)
        implements FileFormat {
    /// A guess, as the files do not say how many rows they have.
    private static final int BYTES_PER_ROW = 64;

    public static TextFormat of(
            TextSyntax syntax, Map<String, String> options, Settings settings, boolean hasDefaults) {
        FileOptions given = new FileOptions(options, settings);
        TextLayout layout = TextLayout.of(syntax, new Options(options));
        boolean prunes = given.flag(true, "spark.sql.csv.parser.columnPruning.enabled") && !layout.multiLine();
        return new TextFormat(
                syntax,
                Map.copyOf(options),
                Mode.of(settings),
                settings.get(Setting.CASE_SENSITIVE),
                hasDefaults,
                given.flag(prunes, "columnPruning"),
                given.flag(true, "spark.sql.json.enableExactStringParsing")
                        && given.get("encoding", "charset").isEmpty(),
                settings.get(Setting.CACHE),
                settings.get(Setting.PARALLELISM),
                settings.get(Setting.FILE_OPEN_COST),
                settings.get(Setting.FILE_PARTITION_BYTES));
    }

    @Override
    public StructType schema(DataFile file) {
        return schemaOfAll(List.of(file), Tolerance.NONE);
    }

    @Override
    public StructType schemaOfAll(List<DataFile> files, Tolerance tolerance) {
        return FileInference.schema(this, files, tolerance);
    }

    @Override
    public void check(StructType schema) {
        syntax.checkTypes(schema.fields(), false);
        var _ = ParseMode.of(new Options(options), schema);
    }

    @Override
    public long rows(DataFile file) {
        return Math.ceilDiv(file.size(), BYTES_PER_ROW);
    }

    @Override
    public ColumnStatistics statistics(DataFile file, Field field) {
        return ColumnStatistics.UNKNOWN;
    }

    /// A single file is cut where Spark cuts it, so its rows fall into the same partitions.
    @Override
    public List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        long bytes = Math.max(1, Math.min(largestSplit, Math.max(openCost, (file.size() + openCost) / parallelism)));
        return Part.cut(layout(), file, bytes).stream()
                .<Split>map(part -> new PartSplit(this, part, schema))
                .toList();
    }

    TextLayout layout() {
        return TextLayout.of(syntax, new Options(options));
    }

    /// Bytes of a file, for [Records].
    record Part(DataFile file, long from, long to) {
        static List<Part> cut(TextLayout layout, DataFile file, long bytes) {
            long step =
                    file.size() > bytes && layout.canSplit(file) && !namesVariantFields(layout) ? bytes : file.size();
            List<Part> parts = new ArrayList<>();
            for (long from = 0; from < file.size(); from += step) {
                parts.add(new Part(file, from, Math.min(file.size(), from + step)));
            }
            return parts;
        }

        /// A single variant takes its keys from the header, which only the first part would see.
        private static boolean namesVariantFields(TextLayout layout) {
            return layout.options().singleVariant() != null && layout.options().flag("header", false);
        }

        Records open(TextLayout layout) {
            return new Records(layout, file, from, to);
        }
    }

    private record PartSplit(TextFormat format, Part part, StructType schema) implements Split {
        @Override
        public long estimatedRows() {
            return Math.ceilDiv(part.to() - part.from(), BYTES_PER_ROW);
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return new TextFileReader(format, part, schema, pruner, batchSize);
        }
    }
}
