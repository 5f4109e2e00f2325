package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.planner.algebra.Predicates;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `a = 1 OR a = 2` becomes `a IN (1, 2)`, which is its definition, takes one pass, and prunes a scan.
final class MergeEqualitiesIntoLists implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        if (!(expression instanceof Or(List<Expression> terms))) {
            return expression;
        }
        List<Expression> merged = new ArrayList<>();
        for (Expression term : terms) {
            InList previous = merged.isEmpty() ? null : asList(merged.getLast());
            InList next = asList(term);
            if (previous != null && next != null && previous.value().equals(next.value())) {
                merged.set(
                        merged.size() - 1,
                        new InList(
                                next.value(),
                                Stream.concat(previous.items().stream(), next.items().stream())
                                        .toList()));
            } else {
                merged.add(term);
            }
        }
        return merged.size() == terms.size() ? expression : Predicates.or(merged);
    }

    private static @Nullable InList asList(Expression term) {
        if (term instanceof InList list) {
            return list.value() instanceof Column && list.items().stream().allMatch(Literal.class::isInstance)
                    ? list
                    : null;
        }
        Predicates.Comparison comparison = Predicates.Comparison.withLiteral(term);
        return comparison != null
                        && comparison.operator().equals(Call.EQUAL)
                        && comparison.value() instanceof Column column
                        && column.type().equals(comparison.other().type())
                ? new InList(column, List.of(comparison.other()))
                : null;
    }
}
