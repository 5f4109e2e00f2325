package dev.vonk.formats.parquet;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.parquet.format.Type;

/// The types that Spark gives to a file's columns. As in Spark, everything read from a file may be null.
public final class SparkTypes {
    private SparkTypes() {}

    static StructType schema(Footer footer, ReadOptions options) {
        return SparkSchemaNote.apply(footer, struct(footer.columns(), options));
    }

    /// A group's members just as they are stored.
    public static StructType stored(Node.Struct group) {
        return struct(group.members(), ReadOptions.LITERAL);
    }

    private static StructType struct(List<Node> members, ReadOptions options) {
        return new StructType(members.stream()
                .map(member -> new Field(member.name(), type(member, options), true))
                .toList());
    }

    private static DataType type(Node node, ReadOptions options) {
        return switch (node) {
            case Node.Leaf leaf -> type(leaf, options);
            case Node.Struct struct -> struct.variant() ? SimpleType.VARIANT : struct(struct.members(), options);
            case Node.Repeated map
            when map.map() -> {
                List<DataType> entry = ((StructType) type(map.element(), options)).types();
                yield new MapType(entry.get(0), entry.get(1), true);
            }
            case Node.Repeated list -> new ArrayType(type(list.element(), options), true);
            case Node.Unreadable other -> throw VonkException.unsupported(other.feature());
        };
    }

    private static DataType type(Node.Leaf leaf, ReadOptions options) {
        Type physical = leaf.physical();
        return switch (Meaning.of(leaf.element())) {
            case Meaning.Simple.NONE ->
                switch (physical) {
                    case BOOLEAN -> SimpleType.BOOLEAN;
                    case INT32 -> SimpleType.INT;
                    case INT64 -> SimpleType.LONG;
                    case INT96 -> SimpleType.TIMESTAMP;
                    case FLOAT -> SimpleType.FLOAT;
                    case DOUBLE -> SimpleType.DOUBLE;
                    case BYTE_ARRAY -> options.binaryAsString() ? StringType.STRING : SimpleType.BINARY;
                    case FIXED_LEN_BYTE_ARRAY -> SimpleType.BINARY;
                };
            case Meaning.Simple.TEXT -> StringType.STRING;
            case Meaning.Simple.DATE -> SimpleType.DATE;
            case Meaning.Whole(int bits, boolean signed) ->
                switch (signed ? bits : 2 * bits) {
                    case 8 -> SimpleType.BYTE;
                    case 16 -> SimpleType.SHORT;
                    case 32 -> SimpleType.INT;
                    case 64 -> SimpleType.LONG;
                    case 128 -> new DecimalType(20, 0);
                    default -> throw illegal(leaf, bits + "-bit integer", "");
                };
            case Meaning.Decimal(int precision, int scale) -> new DecimalType(precision, scale);
            case Meaning.Timestamp(ChronoUnit unit, boolean _)
            when unit == ChronoUnit.NANOS -> {
                if (!options.nanosAsLong()) {
                    throw illegal(
                            leaf,
                            "TIMESTAMP in nanoseconds",
                            " Set spark.sql.legacy.parquet.nanosAsLong to read it as BIGINT.");
                }
                yield SimpleType.LONG;
            }
            case Meaning.Timestamp(ChronoUnit _, boolean instant) ->
                instant || !options.inferTimestampNtz() ? SimpleType.TIMESTAMP : SimpleType.TIMESTAMP_NTZ;
            case Meaning.Other(String name) -> throw illegal(leaf, name, "");
        };
    }

    private static VonkException illegal(Node.Leaf leaf, String type, String advice) {
        return VonkException.analysis(
                "PARQUET_TYPE_ILLEGAL",
                "The column `" + leaf.name() + "` has the Parquet type " + leaf.physical() + " (" + type
                        + "), for which there is no SQL type." + advice);
    }
}
