package dev.vonk.formats.text;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileFormat;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.functions.csv.CsvTokenizer;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Reads CSV or JSON-lines files. A split is a whole file, and CSV's columns are matched by position.
///
/// @param hasDefaults whether the table has a column with a DEFAULT, which Spark puts in place of a missing value
public record TextFormat(
        TextSyntax syntax, Map<String, String> options, Mode mode, String corruptName, boolean hasDefaults)
        implements FileFormat {
    /// A guess, as the files do not say how many rows they have.
    private static final int BYTES_PER_ROW = 64;

    public static TextFormat of(
            TextSyntax syntax, Map<String, String> options, Settings settings, boolean hasDefaults) {
        FileOptions given = new FileOptions(options, settings);
        syntax.checkOptions(given);
        given.require("false", "multiLine");
        given.require("PERMISSIVE", "mode");
        given.require("true", "enforceSchema");
        given.get("maxColumns", "maxCharsPerColumn").ifPresent(FileOptions.Choice::refuse);
        if (syntax == TextSyntax.JSON) {
            given.require("true", "spark.sql.json.enablePartialResults");
        }
        String corruptName = given.get("columnNameOfCorruptRecord", "spark.sql.columnNameOfCorruptRecord")
                .map(FileOptions.Choice::value)
                .orElse("_corrupt_record");
        return new TextFormat(syntax, Map.copyOf(options), Mode.of(settings), corruptName, hasDefaults);
    }

    /// The columns of a CSV file are strings, as many as its first line has.
    @Override
    public StructType schema(DataFile file) {
        Options given = new Options(options);
        if (syntax == TextSyntax.JSON || given.flag("inferSchema", false)) {
            throw VonkException.unsupported("inferring the types in " + syntax + " files (give a schema)");
        }
        List<String> names = new ArrayList<>();
        try (Lines lines = new Lines(file)) {
            Text first = lines.next();
            if (first == null && file.size() > 0) {
                throw VonkException.unsupported(
                        "taking columns from the blank file " + file.path() + " (give a schema)");
            } else if (first != null) {
                CsvTokenizer values = new CsvTokenizer(given);
                values.open(first);
                while (values.hasNext()) {
                    names.add(values.next().toString());
                }
            }
        }
        List<String> folded =
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            int position = fields.size();
            boolean unnamed = !hasHeader() || name.isEmpty() || name.equals(given.get("nullValue"));
            boolean repeated = Collections.frequency(folded, folded.get(position)) > 1;
            fields.add(
                    new Field(unnamed ? "_c" + position : repeated ? name + position : name, StringType.STRING, true));
        }
        return new StructType(fields);
    }

    @Override
    public long rows(DataFile file) {
        return Math.ceilDiv(file.size(), BYTES_PER_ROW);
    }

    @Override
    public ColumnStatistics statistics(DataFile file, Field field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(DataFile file, StructType schema, Pruner pruner) {
        syntax.checkTypes(schema.fields());
        if (schema.names().contains(corruptName)) {
            throw VonkException.unsupported("the column of corrupt records, `" + corruptName + "`, in files");
        } else if (!Documents.hasTextKeys(schema)) {
            throw VonkException.unsupported("reading JSON files as maps whose keys are not strings");
        }
        return List.of(new WholeFile(this, file, schema));
    }

    boolean hasHeader() {
        return syntax == TextSyntax.CSV && new Options(options).flag("header", false);
    }

    private record WholeFile(TextFormat format, DataFile file, StructType schema) implements Split {
        @Override
        public long estimatedRows() {
            return format.rows(file);
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return new TextFileReader(format, file, schema, batchSize);
        }
    }
}
