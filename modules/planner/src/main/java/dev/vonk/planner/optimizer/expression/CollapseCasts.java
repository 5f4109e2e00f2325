package dev.vonk.planner.optimizer.expression;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.planner.algebra.Predicates;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A cast to a wider integer loses nothing, so two in a row are one.
final class CollapseCasts implements ExpressionRule {
    private static final List<DataType> BY_WIDTH =
            List.of(SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT, SimpleType.LONG);

    @Override
    public Expression rewrite(Expression expression) {
        Expression middle = narrower(expression);
        Expression source = middle == null ? null : narrower(middle);
        return source == null ? expression : Functions.cast(source, expression.type(), ((Call) expression).mode());
    }

    private static @Nullable Expression narrower(Expression expression) {
        Expression source = Predicates.argumentOf(Call.CAST, expression);
        int width = source == null ? -1 : BY_WIDTH.indexOf(source.type());
        return width >= 0 && width < BY_WIDTH.indexOf(expression.type()) ? source : null;
    }
}
