package dev.vonk.functions.type;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;

/// Spark's result types for decimals.
public final class DecimalTypes {
    private static final int MAX = DecimalType.MAX_PRECISION;
    private static final int LEAST_ADJUSTED_SCALE = 6;

    private DecimalTypes() {}

    /// The decimal type that stands for a numeric type.
    public static DecimalType holding(DataType number) {
        if (number instanceof DecimalType decimal) {
            return decimal;
        }
        return switch ((SimpleType) number) {
            case BYTE -> new DecimalType(3, 0);
            case SHORT -> new DecimalType(5, 0);
            case INT -> new DecimalType(10, 0);
            case FLOAT -> new DecimalType(14, 7);
            case DOUBLE -> new DecimalType(30, 15);
            default -> new DecimalType(20, 0);
        };
    }

    /// The type of an operand beside a decimal. An integer literal takes only the digits that it has.
    public static DecimalType ofOperand(Expression operand) {
        return operand instanceof Literal(DataType type, Long value) && type != SimpleType.BYTE
                ? DecimalType.of(BigDecimal.valueOf(value))
                : holding(operand.type());
    }

    public static int integerDigits(DecimalType type) {
        return type.precision() - type.scale();
    }

    /// The type that holds both. Past 38 digits, those after the point give way.
    public static DecimalType wider(DecimalType left, DecimalType right) {
        int integerDigits = Math.max(integerDigits(left), integerDigits(right));
        int scale = Math.min(Math.max(left.scale(), right.scale()), MAX - integerDigits);
        return new DecimalType(integerDigits + scale, scale);
    }

    /// As [#wider(DecimalType, DecimalType)], but before Spark 4 it was the digits before the point that gave way.
    public static DecimalType wider(DecimalType left, DecimalType right, Mode mode) {
        int scale = Math.max(left.scale(), right.scale());
        return mode.has(Mode.Option.COMMON_DECIMALS_KEEP_SCALE)
                ? bounded(Math.max(integerDigits(left), integerDigits(right)) + scale, scale)
                : wider(left, right);
    }

    /// The type of an arithmetic result. Past 38 digits, those after the point give way until six are left, if the
    /// mode lets them.
    public static DecimalType adjusted(int integerDigits, int scale, Mode mode) {
        if (mode.has(Mode.Option.KEEPS_DECIMAL_SCALE)) {
            return bounded(integerDigits + scale, scale);
        }
        return integerDigits + scale <= MAX
                ? new DecimalType(integerDigits + scale, scale)
                : new DecimalType(MAX, Math.max(MAX - integerDigits, Math.min(scale, LEAST_ADJUSTED_SCALE)));
    }

    /// As [#adjusted]. A quotient has no exact scale, so where precision must not be lost both parts give way
    /// alike.
    public static DecimalType quotient(int integerDigits, int scale, Mode mode) {
        int excess = Math.min(integerDigits, MAX) + Math.min(scale, MAX) - MAX;
        return !mode.has(Mode.Option.KEEPS_DECIMAL_SCALE) || excess <= 0
                ? adjusted(integerDigits, scale, mode)
                : new DecimalType(MAX, Math.min(scale, MAX) - excess / 2 - 1);
    }

    public static DecimalType bounded(int precision, int scale) {
        return new DecimalType(Math.min(precision, MAX), Math.min(scale, MAX));
    }
}
