package dev.vonk.sql;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import java.util.List;

/// Spark's names for the types.
@SuppressWarnings("ConstantField")
public final class DataTypes {
    public static final DataType BooleanType = SimpleType.BOOLEAN;
    public static final DataType ByteType = SimpleType.BYTE;
    public static final DataType ShortType = SimpleType.SHORT;
    public static final DataType IntegerType = SimpleType.INT;
    public static final DataType LongType = SimpleType.LONG;
    public static final DataType FloatType = SimpleType.FLOAT;
    public static final DataType DoubleType = SimpleType.DOUBLE;
    public static final DataType DateType = SimpleType.DATE;
    public static final DataType TimestampType = SimpleType.TIMESTAMP;
    public static final DataType TimestampNTZType = SimpleType.TIMESTAMP_NTZ;
    public static final DataType BinaryType = SimpleType.BINARY;
    public static final DataType VariantType = SimpleType.VARIANT;
    public static final DataType StringType = dev.vonk.data.type.StringType.STRING;

    private DataTypes() {}

    public static DecimalType createDecimalType(int precision, int scale) {
        return new DecimalType(precision, scale);
    }

    public static ArrayType createArrayType(DataType element) {
        return new ArrayType(element, true);
    }

    public static MapType createMapType(DataType key, DataType value) {
        return new MapType(key, value, true);
    }

    public static Field createStructField(String name, DataType type, boolean nullable) {
        return new Field(name, type, nullable);
    }

    public static StructType createStructType(List<Field> fields) {
        return new StructType(fields);
    }

    public static StructType createStructType(Field[] fields) {
        return new StructType(List.of(fields));
    }
}
