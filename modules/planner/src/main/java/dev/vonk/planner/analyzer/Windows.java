package dev.vonk.planner.analyzer;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.LogicalPlan.WindowMeasure;
import dev.vonk.plan.logical.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/// The window functions of one query block, gathered while its clauses are resolved. A column stands for each.
final class Windows {
    /// A call that reads another's result gets a `turn` of its own, which puts it after that one.
    private record Spec(List<Expression> partitionBy, List<SortKey> orderBy, int turn) {}

    private final Map<Spec, Map<WindowCall, Column>> bySpec = new LinkedHashMap<>();
    private final Set<Column> columns = new HashSet<>();

    Column add(List<Expression> partitionBy, List<SortKey> orderBy, WindowCall call, boolean nullable) {
        List<Expression> read = new ArrayList<>(partitionBy);
        orderBy.forEach(key -> read.add(key.value()));
        var _ = call.mapExpressions(each -> {
            read.add(each);
            return each;
        });
        int turn = read.stream().anyMatch(this::isReadBy) ? columns.size() : 0;
        Column column = bySpec.computeIfAbsent(new Spec(partitionBy, orderBy, turn), _ -> new LinkedHashMap<>())
                .computeIfAbsent(call, _ -> Column.fresh("window", call.type(), nullable));
        columns.add(column);
        return column;
    }

    boolean isEmpty() {
        return columns.isEmpty();
    }

    boolean isReadBy(Expression expression) {
        return !Collections.disjoint(columns, Expressions.columns(expression));
    }

    /// Computes the functions over `rows`, with `rewrite` applied to all that they read.
    LogicalPlan plan(LogicalPlan rows, UnaryOperator<Expression> rewrite) {
        LogicalPlan plan = rows;
        for (var entry : bySpec.entrySet()) {
            List<WindowMeasure> measures = entry.getValue().entrySet().stream()
                    .map(each -> new WindowMeasure(each.getValue(), each.getKey()))
                    .toList();
            plan = Plans.mapExpressions(
                    new Window(plan, entry.getKey().partitionBy, entry.getKey().orderBy, measures), rewrite);
        }
        return plan;
    }
}
