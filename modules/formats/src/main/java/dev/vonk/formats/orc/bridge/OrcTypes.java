package dev.vonk.formats.orc.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.JsonText;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.TypeDescription;

/// Between ORC's types and Spark's.
final class OrcTypes {
    /// The attribute under which Spark notes a type that ORC lacks.
    private static final String SPARK_TYPE = "spark.sql.catalyst.type";

    private OrcTypes() {}

    static DataType type(TypeDescription stored) {
        List<TypeDescription> parts = stored.getChildren();
        String noted = stored.getAttributeValue(SPARK_TYPE);
        return switch (stored.getCategory()) {
            case BOOLEAN -> SimpleType.BOOLEAN;
            case BYTE -> SimpleType.BYTE;
            case SHORT -> SimpleType.SHORT;
            case INT -> noted == null ? SimpleType.INT : TypeJson.parse(JsonText.quote(noted));
            case LONG -> noted == null ? SimpleType.LONG : TypeJson.parse(JsonText.quote(noted));
            case FLOAT -> SimpleType.FLOAT;
            case DOUBLE -> SimpleType.DOUBLE;
            case STRING, VARCHAR, CHAR -> StringType.STRING;
            case BINARY -> SimpleType.BINARY;
            case DATE -> SimpleType.DATE;
            case TIMESTAMP, TIMESTAMP_INSTANT -> SimpleType.TIMESTAMP;
            case DECIMAL -> new DecimalType(stored.getPrecision(), stored.getScale());
            case LIST -> new ArrayType(type(parts.getFirst()), true);
            case MAP -> new MapType(type(parts.getFirst()), type(parts.getLast()), true);
            case STRUCT -> {
                List<Field> fields = new ArrayList<>();
                for (String name : stored.getFieldNames()) {
                    fields.add(new Field(name, type(parts.get(fields.size())), true));
                }
                yield new StructType(fields);
            }
            default ->
                throw VonkException.unsupported(
                        "ORC's type " + stored.getCategory().getName() + " (give a schema without that column)");
        };
    }

    /// @param name the column's, for messages
    static TypeDescription description(DataType type, String name) {
        return switch (type) {
            case SimpleType.BOOLEAN -> TypeDescription.createBoolean();
            case SimpleType.BYTE -> TypeDescription.createByte();
            case SimpleType.SHORT -> TypeDescription.createShort();
            case SimpleType.INT -> TypeDescription.createInt();
            case SimpleType.LONG -> TypeDescription.createLong();
            case SimpleType.FLOAT -> TypeDescription.createFloat();
            case SimpleType.DOUBLE -> TypeDescription.createDouble();
            case StringType _ -> TypeDescription.createString();
            case SimpleType.BINARY -> TypeDescription.createBinary();
            case SimpleType.DATE -> TypeDescription.createDate();
            case SimpleType.TIMESTAMP -> TypeDescription.createTimestamp();
            case SimpleType.TIMESTAMP_NTZ -> TypeDescription.createLong().setAttribute(SPARK_TYPE, type.simpleName());
            case IntervalType interval ->
                (interval.countsMonths() ? TypeDescription.createInt() : TypeDescription.createLong())
                        .setAttribute(SPARK_TYPE, type.simpleName());
            case DecimalType(int precision, int scale) ->
                TypeDescription.createDecimal().withScale(scale).withPrecision(precision);
            case ArrayType array -> TypeDescription.createList(description(array.element(), name));
            case MapType map -> TypeDescription.createMap(description(map.key(), name), description(map.value(), name));
            case StructType struct -> {
                TypeDescription members = TypeDescription.createStruct();
                struct.fields()
                        .forEach(field -> members.addField(field.name(), description(field.type(), field.name())));
                yield members;
            }
            default ->
                throw VonkException.analysis(
                        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                        "ORC cannot hold `" + name + "`, a " + type.sql() + ".");
        };
    }
}
