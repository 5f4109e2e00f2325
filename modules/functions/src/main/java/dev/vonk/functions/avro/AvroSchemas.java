package dev.vonk.functions.avro;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// Avro's schemas from text and from Spark's types, and what readers and writers both ask of them.
public final class AvroSchemas {
    /// The property under which Spark notes a type that Avro lacks.
    static final String SPARK_TYPE = "spark.sql.catalyst.type";

    private AvroSchemas() {}

    /// As in Spark, names and defaults are not checked: many writers break those rules.
    public static Schema parse(String json) {
        try {
            return new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(json);
        } catch (RuntimeException e) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_AVRO_SCHEMA",
                    "The Avro schema is not valid: " + e.getMessage(),
                    e);
        }
    }

    /// The schema that Spark writes values of `type` with.
    public static Schema of(DataType type, boolean nullable, String name, String namespace) {
        Schema plain;
        try {
            plain = notNull(type, name, namespace);
        } catch (AvroRuntimeException e) {
            throw VonkException.analysis(
                    "INVALID_COLUMN_NAME_AS_PATH",
                    "Avro's names are of letters, digits and underscores. Rename the column: " + e.getMessage());
        }
        return nullable && type != SimpleType.NULL ? Schema.createUnion(plain, Schema.create(Schema.Type.NULL)) : plain;
    }

    private static Schema notNull(DataType type, String name, String namespace) {
        String inner = namespace.isEmpty() ? name : namespace + "." + name;
        return switch (type) {
            case SimpleType.NULL -> Schema.create(Schema.Type.NULL);
            case SimpleType.BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT -> Schema.create(Schema.Type.INT);
            case SimpleType.LONG -> Schema.create(Schema.Type.LONG);
            case SimpleType.FLOAT -> Schema.create(Schema.Type.FLOAT);
            case SimpleType.DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case SimpleType.BINARY -> Schema.create(Schema.Type.BYTES);
            case StringType _ -> Schema.create(Schema.Type.STRING);
            case SimpleType.DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case SimpleType.TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case SimpleType.TIMESTAMP_NTZ ->
                LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case DecimalType(int precision, int scale) ->
                LogicalTypes.decimal(precision, scale)
                        .addToSchema(Schema.createFixed(
                                "fixed",
                                null,
                                inner,
                                BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1));
            case IntervalType interval -> {
                Schema count = Schema.create(interval.countsMonths() ? Schema.Type.INT : Schema.Type.LONG);
                count.addProp(SPARK_TYPE, interval.simpleName());
                yield count;
            }
            case ArrayType array -> Schema.createArray(of(array.element(), array.containsNull(), name, namespace));
            case MapType map
            when map.key() instanceof StringType ->
                Schema.createMap(of(map.value(), map.valueContainsNull(), name, namespace));
            case StructType struct ->
                Schema.createRecord(
                        name,
                        null,
                        namespace,
                        false,
                        struct.fields().stream()
                                .map(field -> new Schema.Field(
                                        field.name(), of(field.type(), field.nullable(), field.name(), inner)))
                                .toList());
            default ->
                throw VonkException.analysis(
                        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                        "Avro cannot hold `" + name + "`, a " + type.sql() + ".");
        };
    }

    /// What a schema allows other than null: a union's branches, or the schema itself.
    static List<Schema> alternatives(Schema schema) {
        return branches(schema).stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
    }

    static List<Schema> branches(Schema schema) {
        return schema.isUnion() ? schema.getTypes() : List.of(schema);
    }

    /// A union of int and long is the long, and one of float and double the double. Others have no one type.
    static @Nullable Schema single(List<Schema> alternatives) {
        if (alternatives.size() != 2) {
            return alternatives.size() == 1 ? alternatives.getFirst() : null;
        }
        List<Schema> sorted = alternatives.stream()
                .sorted(Comparator.comparing(Schema::getType))
                .toList();
        Schema.Type first = sorted.getFirst().getType();
        Schema.Type last = sorted.getLast().getType();
        return (first == Schema.Type.INT && last == Schema.Type.LONG)
                        || (first == Schema.Type.FLOAT && last == Schema.Type.DOUBLE)
                ? Schema.create(last)
                : null;
    }

    /// Empty if there is none, or none that is valid for the type.
    static String logicalName(Schema schema) {
        return schema.getLogicalType() == null ? "" : schema.getLogicalType().getName();
    }

    /// The field of `record` that a struct's member stands for.
    static Schema.@Nullable Field match(Schema record, StructType struct, int member, AvroOptions options) {
        if (options.byPosition()) {
            return member < record.getFields().size() ? record.getFields().get(member) : null;
        }
        String name = struct.fields().get(member).name();
        if (options.caseSensitive()) {
            return record.getField(name);
        }
        List<Schema.Field> found = record.getFields().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .toList();
        if (found.size() > 1) {
            throw incompatible("Several fields of the Avro record " + record.getName() + " are called `" + name
                    + "` when case is ignored. Set spark.sql.caseSensitive.");
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    static VonkException incompatible(String reason) {
        return VonkException.analysis("AVRO_INCOMPATIBLE_SCHEMA", reason);
    }

    /// A schema in a few words, for messages.
    static String describe(Schema schema) {
        return schema.isUnion()
                ? schema.getTypes().stream().map(AvroSchemas::describe).toList().toString()
                : schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
                        ? "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")"
                        : (schema.getType().getName() + " " + logicalName(schema)).strip();
    }

    static String child(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    static String subject(String path) {
        return path.isEmpty() ? "The value" : "The field `" + path + "`";
    }
}
