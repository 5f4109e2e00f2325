package dev.vonk.planner.optimizer.python;

import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Python;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.LogicalPlan.WindowMeasure;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// Runs a Python aggregate over a window as an operator that sees each partition once. Ordinary window functions
/// number the rows, and tell it where each row's frame starts and ends.
public final class PythonWindows implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Window window) || window.measures().stream().noneMatch(PythonWindows::isPython)) {
            return node;
        }
        Column number = Column.fresh("row_number", SimpleType.INT, false);
        List<WindowMeasure> ordinary = new ArrayList<>(window.measures());
        ordinary.removeIf(PythonWindows::isPython);
        ordinary.add(new WindowMeasure(number, new WindowCall.Ranking(WindowCall.Rank.ROW_NUMBER, 0)));
        List<WindowMeasure> ends = new ArrayList<>();
        List<PythonCall> calls = new ArrayList<>();
        List<Column> results = new ArrayList<>();
        for (WindowMeasure measure : window.measures()) {
            if (isPython(measure) && measure.call() instanceof WindowCall.Aggregated(var aggregate, var frame)) {
                PythonCall call = Objects.requireNonNull(
                        PythonCall.of(aggregate.arguments().getFirst()));
                List<Expression> arguments = new ArrayList<>(call.arguments());
                for (int position : List.of(1, -1)) {
                    Column end = Column.fresh("frame", SimpleType.INT, true);
                    ends.add(new WindowMeasure(
                            end,
                            new WindowCall.Pick(number, position, false, new Literal(SimpleType.INT, null), frame)));
                    arguments.add(end);
                }
                calls.add(new PythonCall(call.function(), List.copyOf(arguments)));
                results.add(measure.column());
            }
        }
        Window framed = window.with(window.with(window.input(), List.copyOf(ordinary)), List.copyOf(ends));
        return Projections.select(
                new Python(
                        framed,
                        List.copyOf(calls),
                        window.partitionBy(),
                        List.of(new SortKey(number, true, true)),
                        List.copyOf(results)),
                window.output());
    }

    private static boolean isPython(WindowMeasure measure) {
        return measure.call() instanceof WindowCall.Aggregated(var call, var _)
                && call.function().equals(PythonCall.OVER_WINDOW);
    }
}
