package dev.vonk.workers.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import com.google.flatbuffers.Table;
import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/// Our types in Arrow's metadata, paired as Spark pairs them.
final class ArrowSchemas {
    private static final String VARIANT_MARK = "variant";

    private ArrowSchemas() {}

    /// A field as it arrived. `wideOffsets` marks Arrow's "large" strings, binaries and lists.
    record Column(Field field, boolean wideOffsets, List<Column> children) {}

    private record TypeTable(byte kind, int offset) {}

    /// The bytes of one value of a type with the LONG layout, other than a boolean or a null.
    static int width(DataType type) {
        return switch (type) {
            case SimpleType.BYTE -> 1;
            case SimpleType.SHORT -> 2;
            case SimpleType.INT, SimpleType.DATE, SimpleType.FLOAT -> 4;
            case IntervalType interval when interval.countsMonths() -> 4;
            default -> 8;
        };
    }

    static int write(FlatBufferBuilder out, StructType schema, boolean wideOffsets) {
        return Schema.createSchema(out, Endianness.Little, writeFields(out, schema.fields(), wideOffsets), 0, 0);
    }

    private static int writeFields(FlatBufferBuilder out, List<Field> fields, boolean wideOffsets) {
        int[] written = new int[fields.size()];
        for (int i = 0; i < written.length; i++) {
            Field field = fields.get(i);
            int children = writeFields(out, childrenOf(field.type()), wideOffsets);
            int marks = fields == Variants.HALVES.fields() && i == 1 ? writeVariantMark(out) : 0;
            int name = out.createString(field.name());
            TypeTable type = writeType(out, field.type(), wideOffsets);
            boolean nullable = field.nullable() || field.type() == SimpleType.NULL;
            written[i] = org.apache.arrow.flatbuf.Field.createField(
                    out, name, nullable, type.kind(), type.offset(), 0, children, marks);
        }
        return Schema.createFieldsVector(out, written);
    }

    /// A VARIANT travels as a struct of its two halves, of which `metadata` bears a mark.
    private static int writeVariantMark(FlatBufferBuilder out) {
        int mark = KeyValue.createKeyValue(out, out.createString(VARIANT_MARK), out.createString("true"));
        return Schema.createCustomMetadataVector(out, new int[] {mark});
    }

    private static List<Field> childrenOf(DataType type) {
        return switch (type) {
            case ArrayType array -> List.of(new Field("element", array.element(), array.containsNull()));
            case MapType map -> List.of(new Field("entries", map.entry(), false));
            case StructType struct -> withDistinctNames(struct);
            case SimpleType.VARIANT -> Variants.HALVES.fields();
            default -> List.of();
        };
    }

    /// Clients look a struct's members up by name, and expect repeats of `a` to be called `a_0`, `a_1` and so on.
    private static List<Field> withDistinctNames(StructType struct) {
        List<String> names = struct.names();
        Map<String, Integer> seen = new HashMap<>();
        List<Field> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
            int occurrence = seen.merge(field.name(), 1, Integer::sum) - 1;
            String suffix = Collections.frequency(names, field.name()) > 1 ? "_" + occurrence : "";
            fields.add(new Field(field.name() + suffix, field.type(), field.nullable()));
        }
        return fields;
    }

    private static TypeTable writeType(FlatBufferBuilder out, DataType type, boolean wideOffsets) {
        return switch (type) {
            case SimpleType.NULL -> emptyTable(out, Type.Null);
            case SimpleType.BOOLEAN -> emptyTable(out, Type.Bool);
            case SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT, SimpleType.LONG ->
                new TypeTable(Type.Int, Int.createInt(out, 8 * width(type), true));
            case SimpleType.FLOAT ->
                new TypeTable(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.SINGLE));
            case SimpleType.DOUBLE ->
                new TypeTable(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.DOUBLE));
            case SimpleType.DATE -> new TypeTable(Type.Date, Date.createDate(out, DateUnit.DAY));
            // Clients apply the session's zone themselves, and Arrow knows fewer names of zones than Java does.
            case SimpleType.TIMESTAMP ->
                new TypeTable(
                        Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, out.createString("UTC")));
            case SimpleType.TIMESTAMP_NTZ ->
                new TypeTable(Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, 0));
            case TimeType _ -> new TypeTable(Type.Time, Time.createTime(out, TimeUnit.NANOSECOND, 64));
            case SimpleType.CALENDAR_INTERVAL ->
                new TypeTable(Type.Interval, Interval.createInterval(out, IntervalUnit.MONTH_DAY_NANO));
            case SimpleType.BINARY -> emptyTable(out, wideOffsets ? Type.LargeBinary : Type.Binary);
            case StringType _ -> emptyTable(out, wideOffsets ? Type.LargeUtf8 : Type.Utf8);
            case DecimalType(int precision, int scale) ->
                new TypeTable(Type.Decimal, Decimal.createDecimal(out, precision, scale, 128));
            case IntervalType interval ->
                interval.countsMonths()
                        ? new TypeTable(Type.Interval, Interval.createInterval(out, IntervalUnit.YEAR_MONTH))
                        : new TypeTable(Type.Duration, Duration.createDuration(out, TimeUnit.MICROSECOND));
            case ArrayType _ -> emptyTable(out, Type.List);
            case MapType _ -> emptyTable(out, Type.Map);
            case SimpleType.VARIANT -> emptyTable(out, Type.Struct_);
            case StructType _ -> emptyTable(out, Type.Struct_);
        };
    }

    private static TypeTable emptyTable(FlatBufferBuilder out, byte kind) {
        out.startTable(0);
        return new TypeTable(kind, out.endTable());
    }

    static List<Column> read(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw VonkException.unsupported("big-endian Arrow data");
        }
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < schema.fieldsLength(); i++) {
            columns.add(read(schema.fields(i)));
        }
        return columns;
    }

    static StructType structOf(List<Column> columns) {
        return new StructType(columns.stream().map(Column::field).toList());
    }

    private static Column read(org.apache.arrow.flatbuf.Field field) {
        List<Column> children = new ArrayList<>();
        for (int i = 0; i < field.childrenLength(); i++) {
            children.add(read(field.children(i)));
        }
        byte kind = field.typeType();
        return new Column(
                new Field(Objects.requireNonNullElse(field.name(), ""), readType(field, children), field.nullable()),
                kind == Type.LargeUtf8 || kind == Type.LargeBinary || kind == Type.LargeList,
                children);
    }

    private static DataType readType(org.apache.arrow.flatbuf.Field field, List<Column> children) {
        if (field.dictionary() != null) {
            throw unsupported(field, "a dictionary");
        }
        return switch (field.typeType()) {
            case Type.Null -> SimpleType.NULL;
            case Type.Bool -> SimpleType.BOOLEAN;
            case Type.Utf8, Type.LargeUtf8 -> StringType.STRING;
            case Type.Binary, Type.LargeBinary -> SimpleType.BINARY;
            case Type.Int -> {
                Int integer = details(field, new Int());
                require(integer.isSigned(), field, "an unsigned integer");
                yield switch (integer.bitWidth()) {
                    case 8 -> SimpleType.BYTE;
                    case 16 -> SimpleType.SHORT;
                    case 32 -> SimpleType.INT;
                    default -> SimpleType.LONG;
                };
            }
            case Type.FloatingPoint -> {
                short precision = details(field, new FloatingPoint()).precision();
                require(precision != Precision.HALF, field, "a 16-bit float");
                yield precision == Precision.SINGLE ? SimpleType.FLOAT : SimpleType.DOUBLE;
            }
            case Type.Decimal -> {
                Decimal decimal = details(field, new Decimal());
                require(decimal.bitWidth() == 128, field, "a decimal of " + decimal.bitWidth() + " bits");
                yield new DecimalType(decimal.precision(), decimal.scale());
            }
            case Type.Date -> {
                require(details(field, new Date()).unit() == DateUnit.DAY, field, "a date in milliseconds");
                yield SimpleType.DATE;
            }
            case Type.Timestamp -> {
                Timestamp timestamp = details(field, new Timestamp());
                require(timestamp.unit() == TimeUnit.MICROSECOND, field, "a timestamp not in microseconds");
                yield timestamp.timezone() == null ? SimpleType.TIMESTAMP_NTZ : SimpleType.TIMESTAMP;
            }
            case Type.Time -> {
                require(details(field, new Time()).unit() == TimeUnit.NANOSECOND, field, "a time not in nanoseconds");
                yield TimeType.TIME;
            }
            case Type.Duration -> {
                short unit = details(field, new Duration()).unit();
                require(unit == TimeUnit.MICROSECOND, field, "a duration not in microseconds");
                yield IntervalType.DAY_TO_SECOND;
            }
            case Type.Interval -> {
                short unit = details(field, new Interval()).unit();
                require(unit != IntervalUnit.DAY_TIME, field, "an interval of days and milliseconds");
                yield unit == IntervalUnit.YEAR_MONTH ? IntervalType.YEAR_TO_MONTH : SimpleType.CALENDAR_INTERVAL;
            }
            case Type.List, Type.LargeList -> {
                Field element = children.get(0).field();
                yield new ArrayType(element.type(), element.nullable());
            }
            case Type.Map -> {
                List<Column> entry = children.get(0).children();
                Field value = entry.get(1).field();
                yield new MapType(entry.get(0).field().type(), value.type(), value.nullable());
            }
            case Type.Struct_ -> isVariant(field) ? SimpleType.VARIANT : structOf(children);
            default -> throw unsupported(field, "of the type " + Type.name(field.typeType()));
        };
    }

    private static boolean isVariant(org.apache.arrow.flatbuf.Field struct) {
        org.apache.arrow.flatbuf.Field metadata = struct.childrenLength() == 2 ? struct.children(1) : null;
        for (int i = 0; metadata != null && i < metadata.customMetadataLength(); i++) {
            if (VARIANT_MARK.equals(metadata.customMetadata(i).key())) {
                return true;
            }
        }
        return false;
    }

    private static <T extends Table> T details(org.apache.arrow.flatbuf.Field field, T table) {
        if (field.type(table) == null) {
            throw new IllegalArgumentException("a field has no type");
        }
        return table;
    }

    private static void require(boolean supported, org.apache.arrow.flatbuf.Field field, String otherwise) {
        if (!supported) {
            throw unsupported(field, otherwise);
        }
    }

    private static VonkException unsupported(org.apache.arrow.flatbuf.Field field, String what) {
        return new VonkException(
                VonkException.Kind.UNSUPPORTED,
                "UNSUPPORTED_ARROWTYPE",
                "The Arrow column `" + field.name() + "` is " + what + ", which Vonk cannot read. Convert it first.");
    }
}
