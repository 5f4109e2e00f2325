package dev.vonk.planner.physical;

import dev.vonk.data.type.DataType;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.planner.algebra.PlanProperties;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Plans an [Expand], and the aggregation of grouping sets above one.
final class ExpandPlanner {
    private final PhysicalPlanner planner;

    ExpandPlanner(PhysicalPlanner planner) {
        this.planner = planner;
    }

    Planned plan(Expand expand, Demand demand) {
        List<Column> output =
                expand.output().stream().filter(demand.columns()::contains).toList();
        List<List<Expression>> rows = rows(expand, output);
        Planned input = planner.plan(
                expand.input(), Demand.of(rows.stream().flatMap(List::stream).toList(), demand.ordered(), List.of()));
        List<List<Expression>> bound =
                rows.stream().map(row -> Planned.bind(row, input.layout())).toList();
        return new Planned(new PhysicalPlan.Expand(input.plan(), bound, demand.ordered()), output, input.single());
    }

    /// Whether the copies of a row differ only in their keys, and each aggregate's states can be merged in any
    /// order.
    static boolean canRollUp(Aggregate aggregate) {
        return aggregate.input() instanceof Expand expand
                && !aggregate.keys().isEmpty()
                && !PlanProperties.isVolatile(aggregate)
                && Plans.expressions(expand).stream()
                        .allMatch(value -> value instanceof Column || value instanceof Literal)
                && aggregate.measures().stream()
                        .map(Measure::call)
                        .noneMatch(call -> call.distinct() || call.orderSensitive())
                && Collections.disjoint(expand.added(), Expressions.columns(Expressions.and(operands(aggregate))));
    }

    /// Aggregates the rows once, by all keys, and makes the copies of those groups' states.
    Planned rollUp(Aggregate aggregate) {
        Expand expand = (Expand) aggregate.input();
        List<List<Expression>> sets = rows(expand, aggregate.keys());
        List<Expression> finest = sets.stream()
                .flatMap(List::stream)
                .filter(Column.class::isInstance)
                .distinct()
                .toList();
        // A constant key keeps an empty input from making a group.
        List<Expression> keys = finest.isEmpty() ? List.of(Literal.TRUE) : finest;
        Demand asked = Demand.of(keys, false, List.of()).plus(operands(aggregate));
        Planned below = planner.plan(expand.input(), asked);
        Planned input = finest.isEmpty() ? below.keeping(asked.columns(), keys) : below;

        List<AggregateCall> calls = aggregate.measures().stream()
                .map(each -> each.call().mapExpressions(input::bind))
                .toList();
        List<DataType> states = calls.stream()
                .flatMap(call -> Aggregates.accumulator(call).stateTypes().stream())
                .toList();
        PhysicalPlan groups = new PhysicalPlan.Aggregate(
                input.plan(),
                PhysicalPlan.Step.PARTIAL,
                keys.stream().map(input::position).toList(),
                calls,
                Stream.concat(keys.stream().map(Expression::type), states.stream())
                        .toList());

        List<Expression> passed = IntStream.range(0, states.size())
                .<Expression>mapToObj(i -> new Input(keys.size() + i, states.get(i), true))
                .toList();
        PhysicalPlan copies = new PhysicalPlan.Expand(
                groups,
                sets.stream()
                        .map(set -> Stream.concat(Planned.bind(set, keys).stream(), passed.stream())
                                .toList())
                        .toList(),
                false);

        List<Integer> leading =
                IntStream.range(0, aggregate.keys().size()).boxed().toList();
        PhysicalPlan combined =
                new PhysicalPlan.Aggregate(copies, PhysicalPlan.Step.COMBINE, leading, calls, copies.types());
        PhysicalPlan met = new PhysicalPlan.Exchange(combined, planner.byKeys(leading, aggregate), false);
        List<Column> output = aggregate.output();
        return new Planned(
                new PhysicalPlan.Aggregate(
                        met,
                        PhysicalPlan.Step.FINAL,
                        leading,
                        calls,
                        output.stream().map(Column::type).toList()),
                output,
                false);
    }

    private static List<Expression> operands(Aggregate aggregate) {
        return Plans.expressions(new Aggregate(aggregate.input(), List.of(), aggregate.measures()));
    }

    /// For each variant, the values of `columns`.
    private static List<List<Expression>> rows(Expand expand, List<Column> columns) {
        return expand.variants().stream()
                .map(variant -> columns.stream()
                        .map(column -> {
                            int position = expand.added().indexOf(column);
                            return position < 0 ? column : variant.get(position);
                        })
                        .toList())
                .toList();
    }
}
