package dev.vonk.planner.algebra;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Builds and takes apart conditions.
public final class Predicates {
    private Predicates() {}

    /// A comparison read from the side of `value`: `5 < a` is `a > 5`.
    public record Comparison(String operator, Expression value, Expression other) {
        public static @Nullable Comparison of(Expression expression) {
            return expression instanceof Call call && mirror(call.function()) != null
                    ? new Comparison(call.function(), call.argument(0), call.argument(1))
                    : null;
        }

        /// The comparison if one of its sides is a literal, with that side as `other`.
        public static @Nullable Comparison withLiteral(Expression expression) {
            Comparison comparison = of(expression);
            if (comparison == null || comparison.other instanceof Literal) {
                return comparison;
            }
            return comparison.value instanceof Literal ? comparison.mirrored() : null;
        }

        public Comparison mirrored() {
            return new Comparison(Objects.requireNonNull(mirror(operator)), other, value);
        }

        public boolean isEquality() {
            return operator.equals(Call.EQUAL) || operator.equals(Call.EQUAL_NULL_SAFE);
        }

        private static @Nullable String mirror(String operator) {
            return switch (operator) {
                case Call.EQUAL, Call.EQUAL_NULL_SAFE -> operator;
                case Call.LESS -> Call.GREATER;
                case Call.LESS_OR_EQUAL -> Call.GREATER_OR_EQUAL;
                case Call.GREATER -> Call.LESS;
                case Call.GREATER_OR_EQUAL -> Call.LESS_OR_EQUAL;
                default -> null;
            };
        }
    }

    /// `left = right`, for two columns of one type.
    public record ColumnEquality(Column left, Column right) {
        public static @Nullable ColumnEquality of(Expression expression) {
            return expression instanceof Call call
                            && call.function().equals(Call.EQUAL)
                            && call.argument(0) instanceof Column left
                            && call.argument(1) instanceof Column right
                            && left.type().equals(right.type())
                            && !left.equals(right)
                    ? new ColumnEquality(left, right)
                    : null;
        }
    }

    /// `conjunct` as a key of a hash join, if it is one: an equality whose `value` reads only columns that pass
    /// `isLeft`, and whose `other` reads only columns that do not.
    public static @Nullable Comparison joinKey(Expression conjunct, Predicate<Column> isLeft) {
        Comparison comparison = Comparison.of(conjunct);
        if (comparison == null || !comparison.isEquality()) {
            return null;
        }
        Predicate<Column> isRight = isLeft.negate();
        if (readsOnly(comparison.value(), isLeft) && readsOnly(comparison.other(), isRight)) {
            return comparison;
        }
        return readsOnly(comparison.value(), isRight) && readsOnly(comparison.other(), isLeft)
                ? comparison.mirrored()
                : null;
    }

    public static Expression compare(String operator, Expression left, Expression right) {
        return Functions.bind(operator, List.of(left, right), Mode.NEUTRAL);
    }

    public static Expression not(Expression condition) {
        return Functions.bind(Call.NOT, List.of(condition), Mode.NEUTRAL);
    }

    public static Expression or(List<Expression> terms) {
        return switch (terms.size()) {
            case 0 -> Literal.FALSE;
            case 1 -> terms.getFirst();
            default -> new Or(List.copyOf(terms));
        };
    }

    /// The argument of `expression`, if that is a call of the one-argument `function`.
    public static @Nullable Expression argumentOf(String function, Expression expression) {
        return expression instanceof Call call && call.function().equals(function) ? call.argument(0) : null;
    }

    /// The rows of `input` that meet all of `conjuncts`.
    public static LogicalPlan filter(LogicalPlan input, List<Expression> conjuncts) {
        return conjuncts.isEmpty() ? input : new Filter(input, Expressions.and(withoutRepeats(conjuncts)));
    }

    /// Drops each term that an earlier one equals, unless it is volatile.
    public static List<Expression> withoutRepeats(List<Expression> terms) {
        if (terms.size() < 2) {
            return terms;
        }
        Set<Expression> seen = new HashSet<>();
        return terms.stream()
                .filter(term -> seen.add(term) || Expressions.isVolatile(term))
                .toList();
    }

    /// Whether `expression` may be evaluated for any row, any number of times.
    public static boolean isHarmless(Expression expression) {
        return !Expressions.canFail(expression) && !Expressions.isVolatile(expression);
    }

    public static boolean isNeverTrue(Expression condition) {
        return condition instanceof Literal literal && !Objects.equals(literal.value(), true);
    }

    /// Whether no expression can tell two equal values of `type` apart. It can for 0.0 and -0.0, and for strings
    /// under a collation.
    public static boolean equalMeansIdentical(DataType type) {
        return switch (type) {
            case SimpleType _, DecimalType _, TimeType _, IntervalType _ -> !type.isFloating();
            default -> type.equals(StringType.STRING);
        };
    }

    private static boolean readsOnly(Expression expression, Predicate<Column> test) {
        if (expression instanceof Column column) {
            return test.test(column);
        }
        Set<Column> columns = Expressions.columns(expression);
        return !columns.isEmpty() && columns.stream().allMatch(test);
    }
}
