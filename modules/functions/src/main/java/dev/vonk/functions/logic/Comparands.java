package dev.vonk.functions.logic;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Brings values to the type in which they are compared. Where it makes no difference to the answer, constants are
/// cast rather than the column, since a scan can skip data only for `column op literal`.
final class Comparands {
    /// Every integer below this is a double of its own.
    private static final double EXACT_INTEGERS = 0x1p53;

    private Comparands() {}

    static Binding ofComparison(Binding call) {
        DataType left = typeBeside(call.argument(0), call.type(1));
        DataType right = typeBeside(call.argument(1), call.type(0));
        DataType common = commonType(call, left, right);
        if (!Types.isOrdered(common)) {
            throw unordered(call);
        } else if (Types.haveSameShape(call.type(0), call.type(1))) {
            return call;
        }
        List<Expression> operands = new ArrayList<>(call.arguments());
        for (int i = 0; i < 2; i++) {
            Literal suited = suit(call, operands.get(1 - i), common, call.type(i));
            if (suited != null) {
                operands.set(1 - i, suited);
                return call.with(operands);
            }
        }
        operands.replaceAll(operand -> hasScaleOf(operand.type(), common) ? operand : call.cast(operand, common));
        return call.with(operands);
    }

    /// The value and the items of IN.
    static List<Expression> ofList(Binding call) {
        if (call.type(0) instanceof StructType
                && Types.isOrdered(call.type(0))
                && call.arguments().stream().allMatch(item -> Types.haveSameShape(item.type(), call.type(0)))) {
            return call.arguments();
        }
        List<Expression> unified = call.unify(call.arguments());
        DataType common = unified.getFirst().type();
        if (!Types.isOrdered(common)) {
            throw unordered(call);
        }
        List<Expression> suited = new ArrayList<>(List.of(call.argument(0)));
        for (int i = 1; i < call.count(); i++) {
            Literal item = suit(call, call.argument(i), common, call.type(0));
            if (item == null || !item.type().equals(call.type(0))) {
                return unified;
            }
            suited.add(item);
        }
        return suited;
    }

    static VonkException unordered(Binding call) {
        return call.mismatch("INVALID_ORDERING_TYPE", "maps and calendar intervals cannot be compared");
    }

    private static DataType typeBeside(Expression operand, DataType other) {
        return other instanceof DecimalType && operand.type().isIntegral()
                ? DecimalTypes.ofOperand(operand)
                : operand.type();
    }

    private static DataType commonType(Binding call, DataType left, DataType right) {
        if (Types.haveSameShape(left, right)) {
            return left;
        }
        boolean equality = call.name().equals(Call.EQUAL) || call.name().equals(Call.EQUAL_NULL_SAFE);
        DataType other = left instanceof StringType || left == SimpleType.BOOLEAN ? right : left;
        DataType common = Coercion.wider(left, right, call.mode(), call.mode().ansi() && !Types.isNested(left));
        if (common != null) {
            return common;
        } else if (!call.mode().ansi() && (left instanceof StringType || right instanceof StringType)) {
            other = left instanceof StringType ? right : left;
            if (!Types.isNested(other) && !(other instanceof IntervalType)) {
                return other instanceof DecimalType ? SimpleType.DOUBLE : other;
            }
        } else if (!call.mode().ansi()
                && equality
                && other.isNumeric()
                && (left == SimpleType.BOOLEAN || right == SimpleType.BOOLEAN)) {
            return other;
        }
        throw call.mismatch("BINARY_OP_DIFF_TYPES", "the operands have no type in common");
    }

    private static boolean hasScaleOf(DataType type, DataType common) {
        return type instanceof DecimalType a && common instanceof DecimalType b && a.scale() == b.scale();
    }

    /// The constant as a literal that compares with a `column` as it would with that column cast to `common`, or
    /// null.
    private static @Nullable Literal suit(Binding call, Expression constant, DataType common, DataType column) {
        if (!column.isNumeric() || !common.isNumeric() || !Constants.isFoldable(constant)) {
            return null;
        }
        if (!(Constants.tryFold(call.cast(constant, common)) instanceof Literal(var _, Number value))) {
            return null;
        } else if (column.isFloating()) {
            boolean exact = column == SimpleType.DOUBLE || (double) value.floatValue() == value.doubleValue();
            return exact ? new Literal(column, value) : null;
        } else if (value instanceof Double number
                && (common != SimpleType.DOUBLE || !column.isIntegral() || !(Math.abs(number) < EXACT_INTEGERS))) {
            return null;
        }
        BigDecimal exact = new BigDecimal(value.toString());
        int scale = column instanceof DecimalType decimal ? decimal.scale() : 0;
        if (exact.stripTrailingZeros().scale() > scale
                || (common instanceof DecimalType wide && wide.scale() < scale)) {
            return null;
        }
        exact = exact.setScale(scale, RoundingMode.UNNECESSARY);
        if (column instanceof DecimalType decimal) {
            int precision = Math.max(decimal.precision(), exact.precision());
            return precision > DecimalType.MAX_PRECISION ? null : new Literal(new DecimalType(precision, scale), exact);
        }
        return exact.unscaledValue().bitLength() < Types.bits(column) ? new Literal(column, exact.longValue()) : null;
    }
}
