package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import java.util.ArrayList;
import java.util.List;

/// An aggregation's measures, computed first over parts of each group and then over those parts' results.
final class TwoSteps {
    final List<Measure> inner = new ArrayList<>();
    private final List<Measure> outer = new ArrayList<>();
    private final List<Assignment> results = new ArrayList<>();
    private final List<Column> keys;

    TwoSteps(List<Column> keys) {
        this.keys = keys;
        keys.forEach(key -> results.add(Assignment.identity(key)));
    }

    static boolean canCombine(AggregateCall call) {
        return !call.distinct()
                && switch (call.function()) {
                    case "count", "min", "max" -> true;
                    // Without ANSI, a part that overflows is null, and the outer sum would skip it.
                    case "sum" -> call.mode().ansi() || !(call.type() instanceof DecimalType);
                    default -> false;
                };
    }

    void addInBoth(Measure measure) {
        addInBoth(measure, false);
    }

    /// With `filtersLate`, the measure's FILTER is true or not for whole parts, and is applied to them.
    void addInBoth(Measure measure, boolean filtersLate) {
        Column column = measure.column();
        AggregateCall call = filtersLate ? measure.call().with(false, null) : measure.call();
        boolean isCount = call.function().equals("count");
        Column part = inner.stream()
                .filter(each -> each.call().equals(call))
                .map(Measure::column)
                .findFirst()
                .orElseGet(() -> {
                    inner.add(new Measure(Column.fresh(column.name(), column), call));
                    return inner.getLast().column();
                });
        AggregateCall combine = Aggregates.bind(isCount ? "sum" : call.function(), List.of(part), call.mode());
        Column whole = Column.fresh(column.name(), combine.type(), true);
        outer.add(new Measure(
                whole, filtersLate ? combine.with(false, measure.call().filter()) : combine));
        results.add(new Assignment(
                column,
                isCount
                        ? new Expression.Coalesce(List.of(whole, new Literal(SimpleType.LONG, 0L)))
                        : Functions.cast(whole, column.type(), call.mode())));
    }

    void addInOuter(Measure measure) {
        outer.add(measure);
        results.add(Assignment.identity(measure.column()));
    }

    /// The second step, over `parts`, which has the columns of [#inner].
    LogicalPlan combine(LogicalPlan parts) {
        LogicalPlan combined = new Aggregate(parts, keys, List.copyOf(outer));
        return inner.isEmpty() ? combined : new Project(combined, List.copyOf(results));
    }
}
