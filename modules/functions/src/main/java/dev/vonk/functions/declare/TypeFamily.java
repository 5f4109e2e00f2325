package dev.vonk.functions.declare;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A word of a [Signature]: one type, or a set of types.
enum TypeFamily {
    VOID(SimpleType.NULL),
    BOOLEAN(SimpleType.BOOLEAN),
    TINYINT(SimpleType.BYTE),
    SMALLINT(SimpleType.SHORT),
    INT(SimpleType.INT),
    BIGINT(SimpleType.LONG),
    FLOAT(SimpleType.FLOAT),
    DOUBLE(SimpleType.DOUBLE),
    DATE(SimpleType.DATE),
    TIMESTAMP(SimpleType.TIMESTAMP),
    TIMESTAMP_NTZ(SimpleType.TIMESTAMP_NTZ),
    TIME(TimeType.TIME),
    CALENDAR_INTERVAL(SimpleType.CALENDAR_INTERVAL),
    BINARY(SimpleType.BINARY),
    VARIANT(SimpleType.VARIANT),
    STRING(StringType.STRING),
    YEAR_MONTH(IntervalType.YEAR_TO_MONTH),
    DAY_TIME(IntervalType.DAY_TO_SECOND),
    INTERVAL(IntervalType.DAY_TO_SECOND),
    INTEGRAL(SimpleType.INT),
    FLOATING(SimpleType.DOUBLE),
    DECIMAL(new DecimalType(38, 18)),
    NUMERIC(SimpleType.DOUBLE),
    /// Whatever is held in a `long` and ordered like one, apart from decimals.
    DISCRETE(SimpleType.LONG),
    ARRAY(new ArrayType(SimpleType.NULL, true)),
    MAP(new MapType(SimpleType.NULL, SimpleType.NULL, true)),
    STRUCT(new StructType(List.of())),
    /// The result of a generator: an array of structs or a map, each of whose entries becomes a row.
    ROWS(new ArrayType(new StructType(List.of()), true)),
    ANY(SimpleType.NULL);

    @SuppressWarnings("ImmutableEnumChecker") // Types are immutable.
    private final DataType usual;

    TypeFamily(DataType usual) {
        this.usual = usual;
    }

    /// The member that stands for the family where nothing tells which one is meant.
    DataType usual() {
        return usual;
    }

    boolean contains(DataType type) {
        return switch (this) {
            case STRING -> type instanceof StringType;
            case YEAR_MONTH -> type instanceof IntervalType interval && interval.countsMonths();
            case DAY_TIME -> type instanceof IntervalType interval && !interval.countsMonths();
            case TIME -> type instanceof TimeType;
            case INTERVAL -> type instanceof IntervalType;
            case INTEGRAL -> type.isIntegral();
            case FLOATING -> type.isFloating();
            case DECIMAL -> type instanceof DecimalType;
            case NUMERIC -> type.isNumeric();
            case DISCRETE -> type.layout() == Layout.LONG && !type.isFloating() && !(type instanceof DecimalType);
            case ARRAY -> type instanceof ArrayType;
            case MAP -> type instanceof MapType;
            case STRUCT -> type instanceof StructType;
            case ROWS -> type.layout() == Layout.LIST;
            case ANY -> true;
            default -> type == usual;
        };
    }

    /// The member that Spark casts an argument of another type to, if there is one.
    @Nullable
    DataType implicitTarget(DataType from, Mode mode) {
        boolean text = from instanceof StringType;
        boolean allowed = switch (this) {
            case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, FLOATING, DECIMAL, NUMERIC -> text || from.isNumeric();
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> text || Types.isDateTime(from);
            case STRING -> !Types.isNested(from);
            case BINARY, TIME -> text;
            case BOOLEAN -> text && mode.ansi();
            default -> false;
        };
        if (this == DECIMAL && from.isNumeric()) {
            return DecimalTypes.holding(from);
        }
        return allowed || (from == SimpleType.NULL && this != ARRAY && this != MAP && this != STRUCT) ? usual : null;
    }
}
