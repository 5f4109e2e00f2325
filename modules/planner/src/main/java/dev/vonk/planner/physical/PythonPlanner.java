package dev.vonk.planner.physical;

import dev.vonk.data.PythonFunction.Kind;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.Layout;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Python;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PythonSettings;
import dev.vonk.planner.algebra.PlanProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Plans the operators that run Python functions. Groups reach them shuffled and sorted, so they need hold only one.
final class PythonPlanner {
    private static final int NARROW_BATCH_ROWS = 1 << 15;

    private PythonPlanner() {}

    static Planned plan(Python python, Demand demand, PhysicalPlanner planner, Settings settings) {
        boolean rowByRow =
                python.calls().stream().noneMatch(PythonCall::seesPartition) && !PlanProperties.isVolatile(python);
        Demand asked = (rowByRow ? demand : demand.exactly()).plus(Plans.expressions(python));
        Planned input = planner.plan(python.input(), asked);
        List<Expression> keys = python.groupBy();
        List<Integer> groupBy = null;
        if (keys != null) {
            List<SortKey> order = new ArrayList<>();
            keys.forEach(key -> order.add(new SortKey(key, true, true)));
            order.addAll(python.orderBy());
            input = input.keeping(
                    asked.columns(), order.stream().map(SortKey::value).toList());
            groupBy = keys.stream().map(input::position).toList();
            // Data from R is one partition however large it is, and its groups should still use every core.
            boolean stays =
                    input.single() && !python.calls().getFirst().function().isR();
            input = stays ? input : input.exchanged(planner.byKeys(groupBy, python), true);
            input = order.isEmpty()
                    ? input
                    : input.under(new PhysicalPlan.Sort(input.plan(), input.orderings(order), Limit.ALL));
        }
        Planned rows = input;
        List<Expression> layout = new ArrayList<>(rows.layout());
        layout.removeIf(value -> !(python.keepsInput()
                && value instanceof Column column
                && demand.columns().contains(column)));
        List<Integer> kept = layout.stream().map(rows::position).toList();
        layout.addAll(python.columns());
        UnaryOperator<Expression> bind = argument ->
                argument instanceof Column column && python.columns().contains(column)
                        ? PythonCall.resultOf(python.columns().indexOf(column), column.type())
                        : rows.bind(argument);
        return new Planned(
                new PhysicalPlan.Python(
                        rows.plan(),
                        kept,
                        python.calls().stream()
                                .map(call -> call.mapExpressions(bind))
                                .toList(),
                        groupBy,
                        settingsFor(python, settings),
                        layout.stream().map(Expression::type).toList()),
                layout,
                rows.single());
    }

    /// On columns of numbers, much of the time of pandas goes into each operation rather than each row.
    private static PythonSettings settingsFor(Python python, Settings settings) {
        if (python.calls().getFirst().function().isR()) {
            return PythonSettings.forR(settings);
        }
        boolean narrow = python.calls().stream()
                .allMatch(call -> (call.function().kind() == Kind.PANDAS_SCALAR
                                || call.function().kind() == Kind.ARROW_SCALAR)
                        && call.function().type().layout() == Layout.LONG
                        && call.arguments().stream()
                                .allMatch(argument -> argument.type().layout() == Layout.LONG));
        PythonSettings usual = PythonSettings.of(settings);
        return narrow && !settings.isExplicit(Setting.ARROW_BATCH_ROWS)
                ? usual.withBatchRows(NARROW_BATCH_ROWS)
                : usual;
    }
}
