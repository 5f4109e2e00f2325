package dev.vonk.planner.optimizer.rule;

import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;

/// Spark works out projections and filters of local rows before it parts the rows, so a seeded `rand` and
/// `monotonically_increasing_id` see one partition there. This gives them the same values here.
public final class JoinLocalPartitions implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return isRowByRow(node) && Plans.expressions(node).stream().anyMatch(Expressions::isVolatile)
                ? joined(node)
                : node;
    }

    private static LogicalPlan joined(LogicalPlan node) {
        if (node instanceof Scan scan
                && scan.table() instanceof MemoryTable(var schema, var batches, var isLocal)
                && isLocal
                && batches.size() > 1) {
            BatchBuilder all = new BatchBuilder(schema.types(), 0);
            batches.forEach(all::append);
            return new Scan(new MemoryTable(schema, List.of(all.build()), true), scan.fields(), scan.output());
        }
        return isRowByRow(node) ? Plans.mapInputs(node, JoinLocalPartitions::joined) : node;
    }

    private static boolean isRowByRow(LogicalPlan node) {
        return node instanceof Project || node instanceof Filter;
    }
}
