package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.ExpressionBuilder.optional;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.syntax.Command;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.RowChange.Action;
import dev.vonk.syntax.RowChange.Assignment;
import dev.vonk.syntax.RowChange.Clause;
import dev.vonk.syntax.RowChange.Match;
import dev.vonk.syntax.grammar.SqlGrammar.ChangedTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.DeleteRowsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExpressionContext;
import dev.vonk.syntax.grammar.SqlGrammar.MergeRowsContext;
import dev.vonk.syntax.grammar.SqlGrammar.MultipartNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.RowAssignmentsContext;
import dev.vonk.syntax.grammar.SqlGrammar.RowChangeContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableAliasContext;
import dev.vonk.syntax.grammar.SqlGrammar.UpdateRowsContext;
import dev.vonk.syntax.grammar.SqlGrammar.WhenNotMatchedContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// DELETE, UPDATE and MERGE.
final class RowChangeBuilder {
    private RowChangeBuilder() {}

    static Command command(RowChangeContext statement, List<Relation.Cte> ctes) {
        RowChange change = switch (statement) {
            case DeleteRowsContext delete ->
                new RowChange.Delete(target(delete.changedTable()), optional(delete.expression()));
            case UpdateRowsContext update ->
                new RowChange.Update(
                        target(update.changedTable()),
                        assignments(update.rowAssignments()),
                        optional(update.expression()));
            case MergeRowsContext merge -> merge(merge);
            default -> throw unhandled(statement);
        };
        return change.at(ctes, origin(statement));
    }

    private static Relation target(ChangedTableContext table) {
        refuseColumnNames(table.tableAlias());
        return SourceBuilder.aliased(SourceBuilder.named(table.multipartName()), table.tableAlias());
    }

    private static void refuseColumnNames(@Nullable TableAliasContext alias) {
        if (alias != null && alias.nameList() != null) {
            throw error(
                    "COLUMN_ALIASES_NOT_ALLOWED",
                    "The table that is changed keeps its columns' names.",
                    alias.nameList());
        }
    }

    private static RowChange merge(MergeRowsContext merge) {
        List<Clause> clauses = new ArrayList<>();
        merge.whenMatched()
                .forEach(when -> clauses.add(
                        onTarget(Match.MATCHED, when.expression(), when.DELETE() != null, when.rowAssignments())));
        merge.whenNotMatched().forEach(when -> clauses.add(insert(when)));
        merge.whenNotMatchedBySource()
                .forEach(when -> clauses.add(onTarget(
                        Match.NOT_MATCHED_BY_SOURCE, when.expression(), when.DELETE() != null, when.rowAssignments())));
        if (clauses.isEmpty()) {
            throw error("MERGE_WITHOUT_WHEN", "A MERGE needs at least one WHEN clause.", merge);
        }
        RowChange.Merge built = new RowChange.Merge(
                target(merge.changedTable()),
                SourceBuilder.source(merge.source()),
                expression(merge.expression()),
                clauses,
                merge.EVOLUTION() != null);
        built.unreachable().ifPresent(match -> {
            throw error("NON_LAST_" + match + "_CLAUSE_OMIT_CONDITION", RowChange.Merge.UNREACHABLE, merge);
        });
        return built;
    }

    private static Clause onTarget(
            Match match, @Nullable ExpressionContext condition, boolean deletes, @Nullable RowAssignmentsContext set) {
        return set == null
                ? new Clause(match, optional(condition), deletes ? Action.DELETE : Action.UPDATE_ALL, List.of())
                : new Clause(match, optional(condition), Action.UPDATE, assignments(set));
    }

    private static Clause insert(WhenNotMatchedContext when) {
        Expr condition = optional(when.expression());
        if (when.expressions() == null) {
            return new Clause(Match.NOT_MATCHED_BY_TARGET, condition, Action.INSERT_ALL, List.of());
        } else if (when.multipartName().size()
                != when.expressions().expression().size()) {
            throw error("_LEGACY_ERROR_TEMP_0006", "The INSERT needs one value for each of its columns.", when);
        }
        return new Clause(
                Match.NOT_MATCHED_BY_TARGET,
                condition,
                Action.INSERT,
                paired(when.multipartName(), when.expressions().expression()));
    }

    private static List<Assignment> assignments(RowAssignmentsContext set) {
        return paired(set.multipartName(), set.expression());
    }

    private static List<Assignment> paired(List<MultipartNameContext> columns, List<ExpressionContext> values) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Assignment(NameBuilder.column(columns.get(i)), expression(values.get(i))))
                .toList();
    }
}
