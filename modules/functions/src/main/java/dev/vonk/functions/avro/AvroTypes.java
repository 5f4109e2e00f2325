package dev.vonk.functions.avro;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.JsonText;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// The type that Spark reads an Avro schema as.
public final class AvroTypes {
    /// A small schema that uses its named types again and again can stand for an enormous type.
    private static final int MOST_TYPES = 1_000_000;

    private final AvroOptions options;
    private final List<String> enclosing = new ArrayList<>();
    private int types;

    private AvroTypes(AvroOptions options) {
        this.options = options;
    }

    public static DataType of(Schema schema, AvroOptions options) {
        return Objects.requireNonNull(new AvroTypes(options).type(schema));
    }

    /// For a schema that holds no other.
    static DataType leaf(Schema schema) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return new DecimalType(decimal.getPrecision(), decimal.getScale());
        }
        return switch (schema.getType()) {
            case BOOLEAN -> SimpleType.BOOLEAN;
            case INT, LONG -> counted(schema);
            case FLOAT -> SimpleType.FLOAT;
            case DOUBLE -> SimpleType.DOUBLE;
            case STRING, ENUM -> StringType.STRING;
            case BYTES, FIXED -> SimpleType.BINARY;
            default -> SimpleType.NULL;
        };
    }

    private static DataType counted(Schema schema) {
        String noted = schema.getProp(AvroSchemas.SPARK_TYPE);
        return switch (AvroSchemas.logicalName(schema)) {
            case "date" -> SimpleType.DATE;
            case "timestamp-millis", "timestamp-micros" -> SimpleType.TIMESTAMP;
            case "local-timestamp-millis", "local-timestamp-micros" -> SimpleType.TIMESTAMP_NTZ;
            default -> {
                if ("custom-decimal".equals(schema.getProp("logicalType"))
                        && schema.getObjectProp("precision") instanceof Integer precision) {
                    yield new DecimalType(
                            precision, schema.getObjectProp("scale") instanceof Integer scale ? scale : 0);
                }
                yield noted != null
                        ? TypeJson.parse(JsonText.quote(noted))
                        : schema.getType() == Schema.Type.INT ? SimpleType.INT : SimpleType.LONG;
            }
        };
    }

    /// Null for what lies deeper within itself than the options allow, which is left out.
    private @Nullable DataType type(Schema schema) {
        if (++types > MOST_TYPES) {
            throw AvroSchemas.incompatible("The Avro schema stands for more than " + MOST_TYPES + " fields.");
        }
        return switch (schema.getType()) {
            case RECORD -> record(schema);
            case UNION -> union(AvroSchemas.alternatives(schema));
            case ARRAY -> {
                DataType element = type(schema.getElementType());
                yield element == null
                        ? null
                        : new ArrayType(element, schema.getElementType().isNullable());
            }
            case MAP -> {
                DataType value = type(schema.getValueType());
                yield value == null
                        ? null
                        : new MapType(
                                StringType.STRING, value, schema.getValueType().isNullable());
            }
            default -> leaf(schema);
        };
    }

    private @Nullable DataType record(Schema record) {
        int depth = Collections.frequency(enclosing, record.getFullName());
        if (depth > 0 && options.recursionDepth() <= 0) {
            throw AvroSchemas.incompatible("The Avro record " + record.getFullName()
                    + " holds itself. Say how deep to read it with the option recursiveFieldMaxDepth.");
        } else if (depth > 0 && depth >= options.recursionDepth()) {
            return null;
        }
        enclosing.add(record.getFullName());
        List<Field> fields = new ArrayList<>();
        for (Schema.Field field : record.getFields()) {
            DataType type = type(field.schema());
            if (type != null) {
                fields.add(new Field(field.name(), type, field.schema().isNullable()));
            }
        }
        enclosing.removeLast();
        return new StructType(fields);
    }

    private @Nullable DataType union(List<Schema> alternatives) {
        Schema single = AvroSchemas.single(alternatives);
        if (single != null || alternatives.isEmpty()) {
            return single == null ? SimpleType.NULL : type(single);
        }
        List<Field> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = 0; i < alternatives.size(); i++) {
            String name = options.stableUnionNames()
                    ? options.unionPrefix() + alternatives.get(i).getName()
                    : "member" + i;
            if (!names.add(name.toLowerCase(Locale.ROOT))) {
                throw AvroSchemas.incompatible("Two members of an Avro union would both be called `" + name + "`.");
            }
            DataType type = type(alternatives.get(i));
            if (type != null) {
                members.add(new Field(name, type, true));
            }
        }
        return new StructType(members);
    }
}
