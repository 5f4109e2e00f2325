package dev.vonk.connect.translate;

import dev.vonk.syntax.Command;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.RowChange.Action;
import dev.vonk.syntax.RowChange.Match;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.connect.proto.MergeAction;
import org.apache.spark.connect.proto.MergeIntoTableCommand;

/// `df.mergeInto`.
final class Merges {
    private Merges() {}

    static Command merge(MergeIntoTableCommand merge, Translation translation) {
        Expressions expressions = translation.expressions;
        List<RowChange.Clause> clauses = new ArrayList<>();
        merge.getMatchActionsList()
                .forEach(each -> clauses.add(clause(Match.MATCHED, each.getMergeAction(), expressions)));
        merge.getNotMatchedActionsList()
                .forEach(each -> clauses.add(clause(Match.NOT_MATCHED_BY_TARGET, each.getMergeAction(), expressions)));
        merge.getNotMatchedBySourceActionsList()
                .forEach(each -> clauses.add(clause(Match.NOT_MATCHED_BY_SOURCE, each.getMergeAction(), expressions)));
        return RowChange.Merge.into(
                merge.getTargetTableName(),
                translation.relation(merge.getSourceTablePlan()),
                expressions.one(merge.getMergeCondition()),
                clauses,
                merge.getWithSchemaEvolution());
    }

    private static RowChange.Clause clause(Match match, MergeAction clause, Expressions expressions) {
        Action action = switch (clause.getActionType()) {
            case ACTION_TYPE_DELETE -> Action.DELETE;
            case ACTION_TYPE_INSERT -> Action.INSERT;
            case ACTION_TYPE_INSERT_STAR -> Action.INSERT_ALL;
            case ACTION_TYPE_UPDATE -> Action.UPDATE;
            case ACTION_TYPE_UPDATE_STAR -> Action.UPDATE_ALL;
            case ACTION_TYPE_INVALID, UNRECOGNIZED ->
                throw Refusals.invalid("a clause of the merge has no known action");
        };
        return new RowChange.Clause(
                match,
                clause.hasCondition() ? expressions.one(clause.getCondition()) : null,
                action,
                clause.getAssignmentsList().stream()
                        .map(each -> new RowChange.Assignment(
                                expressions.one(each.getKey()), expressions.one(each.getValue())))
                        .toList());
    }
}
