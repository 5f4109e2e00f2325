package dev.vonk.delta.log;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// The columns of a checkpoint, which mirror the JSON of the actions.
final class CheckpointSchema {
    private static final DataType TEXT = StringType.STRING;
    private static final DataType INT = SimpleType.INT;
    private static final DataType LONG = SimpleType.LONG;
    private static final DataType FLAG = SimpleType.BOOLEAN;
    private static final DataType TEXTS = new ArrayType(TEXT, true);
    static final DataType MAP = new MapType(TEXT, TEXT, true);
    private static final DataType VECTOR =
            struct("storageType", TEXT, "pathOrInlineDv", TEXT, "offset", INT, "sizeInBytes", INT, "cardinality", LONG);

    private CheckpointSchema() {}

    /// @param parsed more members for `add`: its statistics and partition values in their own types
    static StructType with(List<Field> parsed, boolean v2) {
        List<Field> add = new ArrayList<>(struct(
                        "path",
                        TEXT,
                        "partitionValues",
                        MAP,
                        "size",
                        LONG,
                        "modificationTime",
                        LONG,
                        "dataChange",
                        FLAG,
                        "tags",
                        MAP,
                        "deletionVector",
                        VECTOR,
                        "clusteringProvider",
                        TEXT,
                        "stats",
                        TEXT)
                .fields());
        add.addAll(parsed);
        List<Field> columns = new ArrayList<>(struct(
                        "protocol",
                                struct(
                                        "minReaderVersion",
                                        INT,
                                        "minWriterVersion",
                                        INT,
                                        "readerFeatures",
                                        TEXTS,
                                        "writerFeatures",
                                        TEXTS),
                        "metaData",
                                struct(
                                        "id",
                                        TEXT,
                                        "name",
                                        TEXT,
                                        "description",
                                        TEXT,
                                        "format",
                                        struct("provider", TEXT, "options", MAP),
                                        "schemaString",
                                        TEXT,
                                        "partitionColumns",
                                        TEXTS,
                                        "configuration",
                                        MAP,
                                        "createdTime",
                                        LONG),
                        "txn", struct("appId", TEXT, "version", LONG, "lastUpdated", LONG),
                        "domainMetadata", struct("domain", TEXT, "configuration", TEXT, "removed", FLAG),
                        "remove",
                                struct(
                                        "path",
                                        TEXT,
                                        "deletionTimestamp",
                                        LONG,
                                        "dataChange",
                                        FLAG,
                                        "extendedFileMetadata",
                                        FLAG,
                                        "partitionValues",
                                        MAP,
                                        "size",
                                        LONG,
                                        "deletionVector",
                                        VECTOR),
                        "add", new StructType(add))
                .fields());
        if (v2) {
            columns.addAll(struct(
                            "checkpointMetadata",
                            struct("version", LONG, "tags", MAP),
                            "sidecar",
                            struct("path", TEXT, "sizeInBytes", LONG, "modificationTime", LONG, "tags", MAP))
                    .fields());
        }
        return new StructType(columns);
    }

    static StructType struct(Object... namesAndTypes) {
        return new StructType(IntStream.range(0, namesAndTypes.length / 2)
                .mapToObj(i -> new Field((String) namesAndTypes[2 * i], (DataType) namesAndTypes[2 * i + 1], true))
                .toList());
    }
}
