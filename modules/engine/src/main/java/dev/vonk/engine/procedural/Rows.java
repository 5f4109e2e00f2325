package dev.vonk.engine.procedural;

import static dev.vonk.functions.declare.Constants.fold;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Result;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.analyzer.QueryTime;
import dev.vonk.syntax.Relation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Runs the queries whose rows a command needs in hand.
record Rows(ProceduralContext context) {
    Relation.Local all(LogicalPlan plan) {
        List<Batch> batches = new ArrayList<>();
        try (Result result = context.execute(plan)) {
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                batches.add(batch);
            }
        }
        return new Relation.Local(plan.schema(), List.copyOf(batches));
    }

    /// The one row of the plan, or nulls if it has none. A loop's counter and condition read no table, and so
    /// start no tasks.
    List<Literal> single(LogicalPlan plan) {
        if (plan instanceof Project(Scan scan, var assignments)
                && scan.table().equals(MemoryTable.ONE_ROW)
                && assignments.stream().allMatch(each -> Constants.needsNoQuery(each.value()))) {
            return ((Project) QueryTime.fix(plan, Instant.now()))
                    .assignments().stream().map(each -> fold(each.value())).toList();
        }
        List<DataType> types = plan.schema().types();
        List<Batch> batches = all(new Limit(plan, 0, 2)).batches();
        if (batches.stream().mapToInt(Batch::size).sum() > 1) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "ROW_SUBQUERY_TOO_MANY_ROWS",
                    "A query that sets variables gave more than one row.");
        }
        return batches.isEmpty()
                ? types.stream().map(type -> new Literal(type, null)).toList()
                : row(types, batches.getFirst(), 0);
    }

    static List<Literal> row(List<DataType> types, Batch batch, int row) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> new Literal(types.get(i), Values.get(types.get(i), batch.column(i), row)))
                .toList();
    }
}
