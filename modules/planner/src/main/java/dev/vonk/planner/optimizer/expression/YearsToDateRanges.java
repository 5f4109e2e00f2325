package dev.vonk.planner.optimizer.expression;

import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.planner.algebra.Predicates;
import java.time.LocalDate;
import java.util.List;

/// A year is a run of days, so `year(day) = 2020` is two comparisons of `day`, which statistics can decide.
final class YearsToDateRanges implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        Predicates.Comparison comparison = Predicates.Comparison.withLiteral(expression);
        if (comparison == null
                || !(Predicates.argumentOf("year", comparison.value()) instanceof Column day)
                || day.type() != SimpleType.DATE
                || !(((Literal) comparison.other()).value() instanceof Long year)
                || year < 1
                || year > 9999) {
            return expression;
        }
        return switch (comparison.operator()) {
            case Call.LESS, Call.GREATER_OR_EQUAL -> Predicates.compare(comparison.operator(), day, firstDay(year));
            case Call.LESS_OR_EQUAL -> Predicates.compare(Call.LESS, day, firstDay(year + 1));
            case Call.GREATER -> Predicates.compare(Call.GREATER_OR_EQUAL, day, firstDay(year + 1));
            case Call.EQUAL ->
                new And(List.of(
                        Predicates.compare(Call.GREATER_OR_EQUAL, day, firstDay(year)),
                        Predicates.compare(Call.LESS, day, firstDay(year + 1))));
            default -> expression;
        };
    }

    private static Literal firstDay(long year) {
        return new Literal(SimpleType.DATE, LocalDate.of((int) year, 1, 1).toEpochDay());
    }
}
