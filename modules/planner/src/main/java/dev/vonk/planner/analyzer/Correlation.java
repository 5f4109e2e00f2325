package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A subquery's view of the expression around it, and the columns that it has taken from there.
final class Correlation {
    private final ExpressionResolver enclosing;
    private final List<Column> used = new ArrayList<>();

    Correlation(ExpressionResolver enclosing) {
        this.enclosing = enclosing;
    }

    @Nullable
    Reference find(Expr.Name name, boolean inAggregate) {
        Reference found = enclosing.findLocally(name, inAggregate);
        if (found != null) {
            used.add(found.attribute().column());
        }
        return found;
    }

    List<Column> expand(Expr.Star star) {
        List<Column> columns = enclosing.namespace().expand(star).stream()
                .map(Attribute::column)
                .toList();
        used.addAll(columns);
        return columns;
    }

    /// In order, and once for each use.
    List<Column> used() {
        return used;
    }

    /// An aggregate of outer columns alone is one of the outer query's, and reaches the subquery as a column.
    Column measure(AggregateCall call) {
        Aggregation aggregation = enclosing.aggregation();
        if (aggregation == null || enclosing.clause() != Clause.HAVING) {
            throw VonkException.analysis(
                    "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE",
                    "A subquery can aggregate the outer query's columns only if it is in that query's HAVING.");
        }
        Column measure = aggregation.measure(call);
        used.add(measure);
        return measure;
    }
}
