package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Answers counts, minima and maxima over a whole table from what its files state exactly, and reads no rows.
public final class AggregatesFromMetadata implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregate(Scan scan, var keys, var measures))
                || !keys.isEmpty()
                || !measures.stream().map(Measure::call).allMatch(AggregatesFromMetadata::isPlain)) {
            return node;
        }
        List<Assignment> answers = new ArrayList<>();
        for (Measure measure : measures) {
            Literal answer = measure.call().function().equals("count")
                    ? count(scan, measure.call())
                    : extreme(scan, measure.call());
            if (answer == null) {
                return node;
            }
            answers.add(new Assignment(measure.column(), answer));
        }
        return new Project(Scan.of(MemoryTable.ONE_ROW), List.copyOf(answers));
    }

    private static boolean isPlain(AggregateCall call) {
        return Set.of("count", "min", "max").contains(call.function())
                && !call.distinct()
                && call.filter() == null
                && call.arguments().size() <= 1
                && call.arguments().stream().allMatch(Column.class::isInstance);
    }

    private static @Nullable Literal count(Scan scan, AggregateCall call) {
        long rows = scan.table().exactRows();
        long nulls = rows < 0 || call.arguments().isEmpty()
                ? 0
                : statistics(scan, call).nulls();
        return rows >= 0 && nulls >= 0 && Optimization.COUNT_FROM_METADATA.applies()
                ? new Literal(SimpleType.LONG, rows - nulls)
                : null;
    }

    /// Files cut the bounds of strings short, leave NaN out of those of floating-point numbers, and may round
    /// times.
    private static @Nullable Literal extreme(Scan scan, AggregateCall call) {
        DataType type = call.type();
        if (!type.isIntegral() && type != SimpleType.DATE && !(type instanceof DecimalType)) {
            return null;
        }
        ColumnStatistics known = statistics(scan, call);
        Object value = known.allNull() ? null : call.function().equals("min") ? known.min() : known.max();
        return (value != null || known.allNull()) && Optimization.EXTREMES_FROM_METADATA.applies()
                ? new Literal(type, value)
                : null;
    }

    private static ColumnStatistics statistics(Scan scan, AggregateCall call) {
        int position = scan.output().indexOf((Column) call.arguments().getFirst());
        return scan.table().exactStatistics(scan.fields().get(position));
    }
}
