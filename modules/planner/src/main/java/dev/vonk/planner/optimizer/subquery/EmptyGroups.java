package dev.vonk.planner.optimizer.subquery;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.plan.function.Accumulator;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.planner.algebra.Projections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Repairs the "COUNT bug". An aggregation with no keys gives a row for no input, but once it is grouped by the
/// correlation it gives none, and an outer join pads the measures with null where `count` should be 0.
///
/// @param groups what to put on the padded side of the join
/// @param measures each measure's right value after the join
record EmptyGroups(LogicalPlan groups, Map<Column, Expression> measures) {
    static EmptyGroups of(LogicalPlan groups, List<Measure> measures) {
        Column found = Column.fresh("found", SimpleType.BOOLEAN, false);
        boolean needsFlag = false;
        Map<Column, Expression> values = new HashMap<>();
        for (Measure measure : measures) {
            Column padded = measure.column().asNullable();
            Literal ofNoRows = resultOfNoRows(measure.call());
            if (ofNoRows.value() == null) {
                values.put(padded, padded);
            } else if (!measure.call().nullable()) {
                values.put(padded, new Expression.Coalesce(List.of(padded, ofNoRows)));
            } else {
                needsFlag = true;
                values.put(padded, new Case(List.of(new When(found.asNullable(), padded)), ofNoRows));
            }
        }
        return new EmptyGroups(
                needsFlag ? Projections.extend(groups, List.of(new Assignment(found, Literal.TRUE))) : groups, values);
    }

    private static Literal resultOfNoRows(AggregateCall call) {
        Accumulator accumulator = Aggregates.accumulator(call.with(false, null));
        accumulator.grow(1);
        return new Literal(call.type(), Values.get(call.type(), accumulator.result(0, 1, new Scratch()), 0));
    }
}
