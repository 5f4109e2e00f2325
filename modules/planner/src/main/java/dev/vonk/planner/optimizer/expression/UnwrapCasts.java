package dev.vonk.planner.optimizer.expression;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.planner.algebra.Predicates;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Compares a number with a literal in the number's own type: `CAST(a AS BIGINT) = 5` becomes `a = 5`, which a scan
/// can check against statistics. A cast that loses nothing keeps the order of values, so the result is the same
/// whenever the narrow type holds the literal exactly.
final class UnwrapCasts implements ExpressionRule {
    /// A double holds every whole number of this many digits.
    private static final int EXACT_DOUBLE_DIGITS = 15;

    @Override
    public Expression rewrite(Expression expression) {
        if (expression instanceof InList(var value, var items)) {
            Expression narrow = unwrap(value);
            if (narrow == value) {
                return expression;
            }
            List<Expression> narrowed = new ArrayList<>();
            for (Expression item : items) {
                Literal literal = exactly(item, narrow.type());
                if (literal == null) {
                    return expression;
                }
                narrowed.add(literal);
            }
            return new InList(narrow, List.copyOf(narrowed));
        }
        Predicates.Comparison comparison = Predicates.Comparison.withLiteral(expression);
        if (comparison == null) {
            return expression;
        }
        Expression narrow = unwrap(comparison.value());
        Literal literal =
                narrow.type().equals(comparison.other().type()) ? null : exactly(comparison.other(), narrow.type());
        return literal == null ? expression : Predicates.compare(comparison.operator(), narrow, literal);
    }

    private static Expression unwrap(Expression value) {
        Expression source = Predicates.argumentOf(Call.CAST, value);
        return source != null && losesNothing(source.type(), value.type()) ? source : value;
    }

    private static boolean losesNothing(DataType from, DataType to) {
        DecimalType narrow = asDecimal(from);
        if (narrow == null) {
            return false;
        }
        if (to == SimpleType.DOUBLE) {
            return narrow.scale() == 0 && narrow.precision() <= EXACT_DOUBLE_DIGITS;
        }
        DecimalType wide = asDecimal(to);
        return wide != null
                && (from.isIntegral() || !to.isIntegral())
                && wide.scale() >= narrow.scale()
                && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
    }

    /// The narrowest decimal type that holds every value of an exact numeric type.
    private static @Nullable DecimalType asDecimal(DataType type) {
        return switch (type) {
            case DecimalType decimal -> decimal;
            case SimpleType.BYTE -> new DecimalType(3, 0);
            case SimpleType.SHORT -> new DecimalType(5, 0);
            case SimpleType.INT -> new DecimalType(10, 0);
            case SimpleType.LONG -> new DecimalType(19, 0);
            default -> null;
        };
    }

    /// The literal of `type` that has just the value of `expression`, if there is one.
    private static @Nullable Literal exactly(Expression expression, DataType type) {
        DecimalType shape = asDecimal(type);
        if (shape == null || !(expression instanceof Literal literal)) {
            return null;
        }
        BigDecimal number = switch (literal.value()) {
            case Long whole -> BigDecimal.valueOf(whole);
            case BigDecimal decimal -> decimal;
            case Double real when Double.isFinite(real) -> new BigDecimal(real);
            case null, default -> null;
        };
        if (number == null || number.stripTrailingZeros().scale() > shape.scale()) {
            return null;
        }
        BigDecimal scaled = number.setScale(shape.scale());
        if (type instanceof DecimalType) {
            return scaled.precision() <= shape.precision() ? new Literal(type, scaled) : null;
        }
        return scaled.unscaledValue().bitLength() < Types.bits(type) ? new Literal(type, scaled.longValue()) : null;
    }
}
