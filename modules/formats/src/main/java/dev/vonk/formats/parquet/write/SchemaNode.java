package dev.vonk.formats.parquet.write;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.parquet.FieldIds;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.VariantType;
import org.jspecify.annotations.Nullable;

/// A node of a file's schema, laid out as Spark does. Everything is optional but the keys of maps.
///
/// @param definition the definition level at which the node is present
/// @param repetition how many repeated nodes there are down to here, this one included
record SchemaNode(
        SchemaElement element,
        List<String> path,
        int definition,
        int repetition,
        List<SchemaNode> children,
        Dialect dialect) {
    private static final int MAX_INT_PRECISION = 9;

    static SchemaNode root(StructType schema, Dialect dialect) {
        return new SchemaNode(new SchemaElement("spark_schema"), List.of(), 0, 0, List.of(), dialect)
                .withFields(schema);
    }

    /// This node and all below it, in the order of a footer.
    Stream<SchemaNode> flattened() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(SchemaNode::flattened));
    }

    /// Whether a leaf's values go into the file in the form that vectors have.
    boolean isStoredAsIs() {
        return dialect.storedForm(element) == null;
    }

    boolean isLeaf() {
        return children.isEmpty();
    }

    private SchemaNode child(String name, FieldRepetitionType kind) {
        return new SchemaNode(
                new SchemaElement(name).setRepetition_type(kind),
                Stream.concat(path.stream(), Stream.of(name)).toList(),
                definition + (kind == REQUIRED ? 0 : 1),
                repetition + (kind == REPEATED ? 1 : 0),
                List.of(),
                dialect);
    }

    private SchemaNode with(List<SchemaNode> members) {
        return new SchemaNode(element.setNum_children(members.size()), path, definition, repetition, members, dialect);
    }

    private SchemaNode withFields(StructType struct) {
        return with(struct.fields().stream()
                .map(field -> child(field.name(), OPTIONAL)
                        .numbered(dialect.fieldIds() ? FieldIds.of(field) : null)
                        .of(field.type()))
                .toList());
    }

    private SchemaNode numbered(@Nullable Integer id) {
        if (id != null) {
            element.setField_id(id);
        }
        return this;
    }

    private SchemaNode of(DataType type) {
        switch (type) {
            case StructType struct -> {
                return withFields(struct);
            }
            case ArrayType array -> {
                annotate(LogicalType.LIST(new ListType()), ConvertedType.LIST);
                SchemaNode list = child(dialect.legacyLayout() ? "bag" : "list", REPEATED);
                return with(List.of(list.with(List.of(list.child(dialect.legacyLayout() ? "array" : "element", OPTIONAL)
                        .of(array.element())))));
            }
            case MapType map -> {
                annotate(LogicalType.MAP(new org.apache.parquet.format.MapType()), ConvertedType.MAP);
                SchemaNode entry = child("key_value", REPEATED);
                return with(List.of(entry.with(List.of(
                        entry.child("key", REQUIRED).of(map.key()),
                        entry.child("value", OPTIONAL).of(map.value())))));
            }
            case SimpleType.VARIANT -> {
                element.setLogicalType(LogicalType.VARIANT(new VariantType().setSpecification_version((byte) 1)));
                return with(Variants.HALVES.names().stream()
                        .map(half -> child(half, REQUIRED).of(SimpleType.BINARY))
                        .toList());
            }
            case DecimalType decimal -> describeDecimal(decimal);
            // Only Spark's schema in the footer tells an interval from a number.
            case IntervalType interval -> element.setType(interval.countsMonths() ? Type.INT32 : Type.INT64);
            case dev.vonk.data.type.TimeType _ -> throw unstorable(type);
            case SimpleType.TIMESTAMP -> describeTimestamp(dialect.timestamps(), true);
            case SimpleType.TIMESTAMP_NTZ -> describeTimestamp(Dialect.Timestamps.TIMESTAMP_MICROS, false);
            case SimpleType simple -> describeSimple(simple);
            case dev.vonk.data.type.StringType _ -> {
                element.setType(Type.BYTE_ARRAY);
                annotate(LogicalType.STRING(new org.apache.parquet.format.StringType()), ConvertedType.UTF8);
            }
        }
        return this;
    }

    private VonkException unstorable(DataType type) {
        return VonkException.analysis(
                "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                "Vonk cannot write `" + element.getName() + "`, of type " + type.sql() + ", to Parquet.");
    }

    private void describeSimple(SimpleType type) {
        element.setType(
                switch (type) {
                    case NULL, BYTE, SHORT, INT, DATE -> Type.INT32;
                    case BOOLEAN -> Type.BOOLEAN;
                    case LONG, TIMESTAMP, TIMESTAMP_NTZ -> Type.INT64;
                    case FLOAT -> Type.FLOAT;
                    case DOUBLE -> Type.DOUBLE;
                    case BINARY -> Type.BYTE_ARRAY;
                    case CALENDAR_INTERVAL, VARIANT -> throw unstorable(type);
                });
        switch (type) {
            case NULL -> element.setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case BYTE -> annotate(LogicalType.INTEGER(new IntType((byte) 8, true)), ConvertedType.INT_8);
            case SHORT -> annotate(LogicalType.INTEGER(new IntType((byte) 16, true)), ConvertedType.INT_16);
            case DATE -> annotate(LogicalType.DATE(new DateType()), ConvertedType.DATE);

            default -> {}
        }
    }

    private void describeTimestamp(Dialect.Timestamps form, boolean instant) {
        element.setType(form == Dialect.Timestamps.INT96 ? Type.INT96 : Type.INT64);
        if (form != Dialect.Timestamps.INT96) {
            boolean micros = form == Dialect.Timestamps.TIMESTAMP_MICROS;
            TimeUnit unit = micros ? TimeUnit.MICROS(new MicroSeconds()) : TimeUnit.MILLIS(new MilliSeconds());
            annotate(
                    LogicalType.TIMESTAMP(new TimestampType(instant, unit)),
                    micros ? ConvertedType.TIMESTAMP_MICROS : ConvertedType.TIMESTAMP_MILLIS);
        }
    }

    private void describeDecimal(DecimalType type) {
        if (!dialect.legacyLayout() && type.precision() <= DecimalType.MAX_LONG_PRECISION) {
            element.setType(type.precision() <= MAX_INT_PRECISION ? Type.INT32 : Type.INT64);
        } else {
            element.setType(Type.FIXED_LEN_BYTE_ARRAY)
                    .setType_length(BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1);
        }
        element.setPrecision(type.precision()).setScale(type.scale());
        annotate(
                LogicalType.DECIMAL(new org.apache.parquet.format.DecimalType(type.scale(), type.precision())),
                ConvertedType.DECIMAL);
    }

    /// Older readers know only the converted type.
    private void annotate(LogicalType logical, ConvertedType converted) {
        element.setLogicalType(logical).setConverted_type(converted);
    }
}
