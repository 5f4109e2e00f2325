package dev.vonk.delta.protocol;

import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Fields;
import dev.vonk.functions.type.Types;
import java.util.EnumSet;
import java.util.Optional;
import java.util.stream.Stream;

/// The table features that Vonk knows. It can read a table with any of them, and write one unless [#isWritable] says
/// no.
public enum Feature {
    APPEND_ONLY("appendOnly", 1, 2),
    INVARIANTS("invariants", 1, 2),
    CHECK_CONSTRAINTS("checkConstraints", 1, 3),
    CHANGE_DATA_FEED("changeDataFeed", 1, 4),
    GENERATED_COLUMNS("generatedColumns", 1, 4),
    COLUMN_MAPPING("columnMapping", 2, 5),
    IDENTITY_COLUMNS("identityColumns", 1, 6),
    COLUMN_DEFAULTS("allowColumnDefaults", 1, 7),
    DOMAIN_METADATA("domainMetadata", 1, 7),
    CLUSTERING("clustering", 1, 7),
    IN_COMMIT_TIMESTAMPS("inCommitTimestamp", 1, 7),
    ROW_TRACKING("rowTracking", 1, 7),
    ICEBERG_V1("icebergCompatV1", 1, 7),
    ICEBERG_V2("icebergCompatV2", 1, 7),
    DELETION_VECTORS("deletionVectors", 3, 7),
    TIMESTAMP_NTZ("timestampNtz", 3, 7),
    V2_CHECKPOINT("v2Checkpoint", 3, 7),
    VACUUM_PROTOCOL_CHECK("vacuumProtocolCheck", 3, 7),
    TYPE_WIDENING("typeWidening", 3, 7),
    TYPE_WIDENING_PREVIEW("typeWidening-preview", 3, 7),
    VARIANT("variantType", 3, 7),
    VARIANT_PREVIEW("variantType-preview", 3, 7),
    VARIANT_SHREDDING("variantShredding", 3, 7),
    VARIANT_SHREDDING_PREVIEW("variantShredding-preview", 3, 7);

    private final String title;

    /// The first versions of the protocol that can have the feature.
    final int reader;

    final int writer;

    Feature(String title, int reader, int writer) {
        this.title = title;
        this.reader = reader;
        this.writer = writer;
    }

    public static Optional<Feature> named(String title) {
        return Stream.of(values())
                .filter(feature -> feature.title.equalsIgnoreCase(title))
                .findFirst();
    }

    /// The name in the log.
    public String title() {
        return title;
    }

    /// Whether the protocol lists the feature, or its versions imply it.
    public boolean isIn(Protocol protocol) {
        return protocol.minWriterVersion() >= Protocol.WRITER_WITH_FEATURES
                ? protocol.writerFeatures().contains(title)
                : protocol.minWriterVersion() >= writer && protocol.minReaderVersion() >= reader;
    }

    /// Whether Vonk can write the tables that make use of it, and not only read them.
    public boolean isSupported() {
        return !EnumSet.of(ROW_TRACKING, IDENTITY_COLUMNS, ICEBERG_V1, ICEBERG_V2)
                .contains(this);
    }

    boolean isWritable(Metadata metadata) {
        return isSupported() || (this != ROW_TRACKING && !isUsedBy(metadata));
    }

    boolean isUsedBy(Metadata metadata) {
        StructType schema = metadata.schema();
        return switch (this) {
            case APPEND_ONLY -> TableProperty.APPEND_ONLY.of(metadata);
            case INVARIANTS ->
                Fields.all(schema).stream()
                        .anyMatch(field -> !field.nullable() || Fields.has(field, Fields.INVARIANTS));
            case CHECK_CONSTRAINTS ->
                metadata.properties().keySet().stream().anyMatch(key -> key.startsWith(TableProperty.CONSTRAINT));
            case CHANGE_DATA_FEED -> TableProperty.CHANGE_DATA_FEED.of(metadata);
            case GENERATED_COLUMNS -> anyHas(schema, Fields.GENERATION);
            case COLUMN_MAPPING -> ColumnMapping.of(metadata) != ColumnMapping.NONE;
            case IDENTITY_COLUMNS -> anyHas(schema, Fields.IDENTITY);
            case COLUMN_DEFAULTS -> anyHas(schema, Fields.DEFAULT);
            case IN_COMMIT_TIMESTAMPS -> TableProperty.IN_COMMIT_TIMESTAMPS.of(metadata);
            case ROW_TRACKING -> TableProperty.ROW_TRACKING.of(metadata);
            case ICEBERG_V1 -> TableProperty.ICEBERG_V1.of(metadata);
            case ICEBERG_V2 -> TableProperty.ICEBERG_V2.of(metadata);
            case DELETION_VECTORS -> TableProperty.DELETION_VECTORS.of(metadata);
            case TIMESTAMP_NTZ -> Types.contains(schema, SimpleType.TIMESTAMP_NTZ);
            case V2_CHECKPOINT -> TableProperty.CHECKPOINT_POLICY.of(metadata).equals("v2");
            case TYPE_WIDENING -> TableProperty.TYPE_WIDENING.of(metadata);
            case VARIANT -> Types.contains(schema, SimpleType.VARIANT);
            case VARIANT_SHREDDING -> TableProperty.VARIANT_SHREDDING.of(metadata);
            default -> false;
        };
    }

    private static boolean anyHas(StructType schema, String note) {
        return schema.fields().stream().anyMatch(field -> Fields.has(field, note));
    }
}
