package dev.vonk.formats.file;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Works out the columns of files that no catalog or log describes: theirs or the user's, and then the folders'.
final class FolderSchema {
    private FolderSchema() {}

    /// @param declared the schema that the user gave. Without one, there must be a file.
    static StructType of(
            String formatName,
            FileFormat format,
            Partitioning partitioning,
            @Nullable StructType declared,
            FileOptions options) {
        Schemas schemas = Schemas.of(options);
        List<Field> fields = new ArrayList<>();
        if (declared == null) {
            boolean merge = options.flag(false, "mergeSchema", "spark.sql." + formatName + ".mergeSchema");
            fields.addAll(infer(format, partitioning.files(), merge, options).fields());
        } else {
            schemas.checkDistinct(declared);
            fields.addAll(declared.fields());
            fields.removeAll(partitioning.columns());
        }
        // A partition column that the files hold too keeps its place, and takes its values from the folders.
        for (Field column : partitioning.columns()) {
            int at = schemas.indexOf(fields, column.name());
            if (at < 0) {
                fields.add(column);
            } else {
                fields.set(at, column);
            }
        }
        StructType schema = Schemas.nullable(new StructType(fields));
        schemas.checkDistinct(schema);
        return schema;
    }

    private static StructType infer(FileFormat format, List<DataFile> files, boolean merge, FileOptions options) {
        List<DataFile> filled = FileTable.withContent(files);
        Tolerance tolerance = Tolerance.of(options);
        StructType ofAll = format.schemaOfAll(filled, tolerance);
        if (ofAll != null) {
            return ofAll;
        }
        // If all are empty, the format says so, and names one.
        List<DataFile> readable = filled.isEmpty() ? files : filled;
        StructType schema = null;
        for (int from = 0; from < readable.size() && (merge || schema == null); ) {
            List<DataFile> some = readable.subList(from, Math.min(from + (merge ? 256 : 1), readable.size()));
            for (var found : FileTable.lookInto(some, tolerance, file -> Map.entry(file, format.schema(file)))) {
                schema = schema == null
                        ? found.getValue()
                        : Schemas.of(options).merge(schema, found.getValue(), found.getKey());
            }
            from += some.size();
        }
        if (schema == null) {
            throw VonkException.analysis(
                    "UNABLE_TO_INFER_SCHEMA",
                    "All of the files, such as " + files.getFirst().path() + ", are corrupt or missing.");
        }
        return schema;
    }
}
