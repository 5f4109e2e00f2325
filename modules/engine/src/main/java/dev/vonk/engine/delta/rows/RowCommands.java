package dev.vonk.engine.delta.rows;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.write.MarkedRows;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.planner.explain.ExpressionText;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.RowChange;
import java.util.List;
import java.util.Map;

/// DELETE, UPDATE and MERGE. Each first marks the rows that it changes, reading as little as it can, and then leaves
/// the files to a [Rewrite].
public final class RowCommands {
    static final String AFFECTED = "num_affected_rows";

    private static final Map<String, String> DELTA_CONDITIONS = Map.of(
            "CAST_OVERFLOW_IN_TABLE_INSERT", "DELTA_CAST_OVERFLOW_IN_TABLE_WRITE",
            "EXCEED_LIMIT_LENGTH", "DELTA_EXCEED_CHAR_VARCHAR_LIMIT");

    private RowCommands() {}

    public static Relation run(Command.OnRows command, CommandContext context) {
        try {
            RowScope scope = context.scope(command.change().target(), command.ctes());
            try (TableChange change = TableChange.of(Target.log(command.change(), scope, context), Map.of(), context);
                    Target target = new Target(change, scope)) {
                return switch (command.change()) {
                    case RowChange.Delete delete -> delete(delete, target);
                    case RowChange.Update update -> update(update, target);
                    case RowChange.Merge merge -> new Merge(merge, target).run();
                };
            }
        } catch (VonkException e) {
            String renamed = DELTA_CONDITIONS.get(e.condition());
            throw (renamed == null ? e : new VonkException(e.kind(), renamed, e.reason(), e)).at(command.origin());
        }
    }

    private static Relation delete(RowChange.Delete delete, Target target) {
        Expression condition = target.condition(delete.condition(), target.scope());
        target.change().transaction().requireRemovable();
        MarkedRows rows = target.change().isRepeat() ? target.noRows() : target.find(condition);
        Rewrite.Done done = new Rewrite(target, "delete", rows, target.noRows()).write(null, null, 0);
        done.commit(measured("DELETE", condition, done).withMetric("numDeletedRows", rows.count()));
        return counts(List.of(AFFECTED), rows.count());
    }

    private static Relation update(RowChange.Update update, Target target) {
        Expression condition = target.condition(update.condition(), target.scope());
        NewRow row = new NewRow(target, true, false);
        update.assignments()
                .forEach(assignment ->
                        row.assign(NewRow.path(assignment.column(), target), assignment.value(), target.scope()));
        target.change().transaction().requireRemovable();
        MarkedRows rows = target.change().isRepeat() ? target.noRows() : target.find(condition);
        LogicalPlan updated =
                NewRow.project(target.scan(rows.marked()), List.of(), Target.number(0), List.of(row), target);
        // Both the data files and the change files need the values, which may be random.
        if (target.hasChangeFeed() && rows.count() > 0) {
            updated = target.hold(updated);
        }
        Rewrite.Done done = new Rewrite(target, "update", target.noRows(), rows).write(updated, null, 0);
        done.commit(measured("UPDATE", condition, done).withMetric("numUpdatedRows", rows.count()));
        return counts(List.of(AFFECTED), rows.count());
    }

    private static Operation measured(String name, Expression condition, Rewrite.Done done) {
        return done.measure(Operation.named(name).with("predicate", predicate(condition)), "")
                .withMetric("numCopiedRows", done.copiedRows())
                .withMetric("numAddedFiles", done.written().size())
                .withMetric("numAddedBytes", done.writtenBytes())
                .withMetric("numRemovedFiles", done.removed().size())
                .withMetric("numRemovedBytes", done.removedBytes())
                .withMetric("numAddedChangeFiles", done.changeFiles().size());
    }

    static List<String> predicate(Expression condition) {
        return condition.equals(Expression.Literal.TRUE) ? List.of() : List.of(ExpressionText.of(condition));
    }

    static Relation counts(List<String> names, Long... values) {
        return Relation.Local.of(
                new StructType(names.stream()
                        .map(name -> new Field(name, SimpleType.LONG, true))
                        .toList()),
                List.of(List.of(values)));
    }
}
