package dev.vonk.formats.parquet;

import java.time.temporal.ChronoUnit;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/// What a leaf's physical values stand for, from either generation of Parquet's annotations.
public sealed interface Meaning {
    enum Simple implements Meaning {
        NONE,
        TEXT,
        DATE
    }

    record Whole(int bits, boolean signed) implements Meaning {}

    record Decimal(int precision, int scale) implements Meaning {}

    record Timestamp(ChronoUnit unit, boolean instant) implements Meaning {}

    /// An annotation for which Spark has no type, or Vonk has none yet.
    record Other(String name) implements Meaning {}

    static Meaning of(SchemaElement element) {
        LogicalType logical = element.logicalType;
        if (logical != null && logical.isSet()) {
            return switch (logical.getSetField()) {
                case STRING, ENUM, JSON -> Simple.TEXT;
                case BSON, UNKNOWN -> Simple.NONE;
                case DATE -> Simple.DATE;
                case INTEGER -> new Whole(logical.getINTEGER().bitWidth, logical.getINTEGER().isSigned);
                case DECIMAL -> new Decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
                case TIMESTAMP ->
                    new Timestamp(unit(logical.getTIMESTAMP().unit), logical.getTIMESTAMP().isAdjustedToUTC);
                default -> new Other(logical.getSetField().name());
            };
        }
        return switch (element.converted_type) {
            case null -> Simple.NONE;
            case BSON -> Simple.NONE;
            case UTF8, ENUM, JSON -> Simple.TEXT;
            case DATE -> Simple.DATE;
            case INT_8, UINT_8 -> new Whole(8, element.converted_type == ConvertedType.INT_8);
            case INT_16, UINT_16 -> new Whole(16, element.converted_type == ConvertedType.INT_16);
            case INT_32, UINT_32 -> new Whole(32, element.converted_type == ConvertedType.INT_32);
            case INT_64, UINT_64 -> new Whole(64, element.converted_type == ConvertedType.INT_64);
            case DECIMAL -> new Decimal(element.precision, element.scale);
            case TIMESTAMP_MILLIS -> new Timestamp(ChronoUnit.MILLIS, true);
            case TIMESTAMP_MICROS -> new Timestamp(ChronoUnit.MICROS, true);
            default -> new Other(element.converted_type.name());
        };
    }

    default boolean isUnsigned() {
        return this instanceof Whole whole && !whole.signed();
    }

    private static ChronoUnit unit(org.apache.parquet.format.TimeUnit unit) {
        if (unit.isSetMILLIS()) {
            return ChronoUnit.MILLIS;
        }
        Damage.check(unit.isSetMICROS() || unit.isSetNANOS(), "a timestamp has an unknown unit");
        return unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    }
}
