package dev.vonk.functions.document;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.functions.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Works out one type for values that each came with their own. The structs here have their fields in order of name.
public final class Inference {
    private Inference() {}

    /// @param otherwise decides for two types that have nothing in common
    public static DataType merge(DataType left, DataType right, BinaryOperator<DataType> otherwise) {
        if (left.equals(right) || right == SimpleType.NULL) {
            return left;
        } else if (left == SimpleType.NULL) {
            return right;
        } else if (left.isNumeric() && right.isNumeric()) {
            return mergeNumbers(left, right);
        } else if (Types.isDateTime(left) && Types.isDateTime(right)) {
            return left == SimpleType.TIMESTAMP || right == SimpleType.TIMESTAMP
                    ? SimpleType.TIMESTAMP
                    : SimpleType.TIMESTAMP_NTZ;
        } else if (left instanceof ArrayType a && right instanceof ArrayType b) {
            return new ArrayType(merge(a.element(), b.element(), otherwise), true);
        } else if (left instanceof StructType a && right instanceof StructType b) {
            Map<String, DataType> fields = new TreeMap<>();
            for (StructType struct : List.of(a, b)) {
                for (Field field : struct.fields()) {
                    fields.merge(field.name(), field.type(), (first, second) -> merge(first, second, otherwise));
                }
            }
            return struct(fields);
        }
        return otherwise.apply(left, right);
    }

    public static StructType struct(Map<String, DataType> fields) {
        return sorted(fields.entrySet().stream()
                .map(field -> new Field(field.getKey(), field.getValue(), true))
                .toList());
    }

    public static StructType sorted(List<Field> fields) {
        return new StructType(
                fields.stream().sorted(Comparator.comparing(Field::name)).toList());
    }

    /// The narrowest decimal that holds the number, or DOUBLE if none does.
    public static DataType decimal(String written) {
        BigDecimal number;
        try {
            number = new BigDecimal(written);
        } catch (NumberFormatException _) {
            // The exponent is beyond an int.
            return SimpleType.DOUBLE;
        }
        long scale = Math.max(0, number.scale());
        long precision = Math.max(scale, (long) number.precision() - number.scale() + scale);
        return precision > DecimalType.MAX_PRECISION
                ? SimpleType.DOUBLE
                : new DecimalType((int) precision, (int) scale);
    }

    /// The type with strings where only nulls were seen, or without those parts, and without structs that have no
    /// fields. Null if nothing is left.
    public static @Nullable DataType settle(DataType type, boolean dropsNulls) {
        if (type instanceof ArrayType array) {
            DataType element = settle(array.element(), dropsNulls);
            return element == null ? null : new ArrayType(element, true);
        } else if (type instanceof StructType struct) {
            StructType kept = settleFields(struct, dropsNulls);
            return kept.fields().isEmpty() ? null : kept;
        }
        return type != SimpleType.NULL ? type : dropsNulls ? null : StringType.STRING;
    }

    public static StructType settleFields(StructType struct, boolean dropsNulls) {
        List<Field> kept = new ArrayList<>();
        for (Field field : struct.fields()) {
            DataType member = settle(field.type(), dropsNulls);
            if (member != null) {
                kept.add(new Field(field.name(), member, true));
            }
        }
        return new StructType(kept);
    }

    /// The type as SQL that reads back, with `word` for STRUCT.
    public static String sql(DataType type, String word) {
        return switch (type) {
            case ArrayType array -> "ARRAY<" + sql(array.element(), word) + ">";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> Names.quoteIfNeeded(field.name()) + ": " + sql(field.type(), word))
                        .collect(Collectors.joining(", ", word + "<", ">"));
            default -> type.sql();
        };
    }

    private static DataType mergeNumbers(DataType left, DataType right) {
        if (left instanceof SimpleType a && right instanceof SimpleType b) {
            return a.compareTo(b) > 0 ? a : b;
        } else if (left.isFloating() || right.isFloating()) {
            return SimpleType.DOUBLE;
        }
        DecimalType a = DecimalTypes.holding(left);
        DecimalType b = DecimalTypes.holding(right);
        int scale = Math.max(a.scale(), b.scale());
        int precision = scale + Math.max(DecimalTypes.integerDigits(a), DecimalTypes.integerDigits(b));
        return precision > DecimalType.MAX_PRECISION ? SimpleType.DOUBLE : new DecimalType(precision, scale);
    }
}
