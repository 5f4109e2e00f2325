package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;

import dev.vonk.syntax.Expr;
import dev.vonk.syntax.PipeStep;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.PipeAggregateContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeAliasContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeAssignmentContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeDropContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeExtendContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeGroupByContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeJoinContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeLimitContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeOperatorContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeOrderContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeReshapeContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeSampleContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeSelectContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeSetContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeSetOperationContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipeWhereContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectContext;
import java.util.List;

/// The operators that follow `|>`.
final class PipeBuilder {
    private PipeBuilder() {}

    static Relation operator(Relation before, PipeOperatorContext operator) {
        Relation input = new Relation.Piped(before, new PipeStep.Pass());
        return switch (operator) {
            case PipeSelectContext select -> select(input, select.select());
            case PipeExtendContext extend ->
                new Relation.Piped(input, new PipeStep.Extend(QueryBuilder.items(extend.selectItem())));
            case PipeSetContext set -> set(input, set);
            case PipeDropContext drop ->
                new Relation.Piped(
                        input,
                        new PipeStep.Drop(drop.multipartName().stream()
                                .map(NameBuilder::column)
                                .toList()));
            case PipeAliasContext alias -> new Relation.Aliased(input, name(alias.name()));
            case PipeWhereContext where
            when where.windowClause() != null ->
                throw error(
                        "NOT_ALLOWED_IN_PIPE_OPERATOR_WHERE.WINDOW_CLAUSE", "|> WHERE takes no WINDOW clause.", where);
            case PipeWhereContext where -> new Relation.Filter(input, expression(where.expression()));
            case PipeReshapeContext both
            when both.pivot() != null && both.unpivot() != null ->
                throw error("NOT_ALLOWED_IN_FROM.UNPIVOT_WITH_PIVOT", "Put a |> between PIVOT and UNPIVOT.", both);
            case PipeReshapeContext one ->
                one.pivot() != null
                        ? ReshapingBuilder.pivot(input, one.pivot())
                        : ReshapingBuilder.unpivot(input, one.unpivot());
            case PipeSampleContext sample -> SampleBuilder.sampled(input, sample.sample());
            case PipeJoinContext join -> SourceBuilder.join(input, join.join());
            case PipeSetOperationContext operation ->
                QueryBuilder.setOperation(
                        operation.operator,
                        operation.quantifier(),
                        input,
                        QueryBuilder.primary(operation.queryPrimary()));
            case PipeAggregateContext aggregate -> aggregate(input, aggregate);
            case PipeOrderContext order
            when order.LIMIT() != null || order.OFFSET() != null ->
                throw error(
                        "MULTIPLE_QUERY_RESULT_CLAUSES_WITH_PIPE_OPERATORS", "Put a |> before LIMIT or OFFSET.", order);
            case PipeOrderContext order -> QueryBuilder.ordered(input, order.ordering());
            case PipeLimitContext limit -> QueryBuilder.limited(input, limit.offset, limit.limit, limit.ALL() != null);
            default -> throw unhandled(operator);
        };
    }

    private static Relation select(Relation input, SelectContext select) {
        if (select.from() != null || select.where != null || select.groupBy() != null || select.having != null) {
            throw error(
                    "PARSE_SYNTAX_ERROR", "Syntax error: |> SELECT takes no FROM, WHERE, GROUP BY or HAVING.", select);
        }
        return HintBuilder.around(
                select,
                input,
                hinted -> new Relation.Piped(
                        hinted,
                        new PipeStep.Select(QueryBuilder.items(select.selectItem()), QueryBuilder.isDistinct(select))));
    }

    /// Each assignment sees what the ones before it did.
    private static Relation set(Relation input, PipeSetContext set) {
        Relation result = input;
        for (PipeAssignmentContext assignment : set.pipeAssignment()) {
            Expr.Name column = NameBuilder.column(assignment.multipartName());
            if (column.parts().size() > 1) {
                throw error("_LEGACY_ERROR_TEMP_0035", "|> SET takes a column's name alone, with no dots.", assignment);
            }
            result = new Relation.Piped(result, new PipeStep.Assign(column, expression(assignment.expression())));
        }
        return result;
    }

    private static Relation aggregate(Relation input, PipeAggregateContext aggregate) {
        PipeGroupByContext groupBy = aggregate.pipeGroupBy();
        if (groupBy == null && aggregate.selectItem().isEmpty()) {
            throw error("_LEGACY_ERROR_TEMP_0035", "|> AGGREGATE needs an aggregate or a GROUP BY.", aggregate);
        }
        if (groupBy != null && (groupBy.groupingSets() != null || groupBy.groupingSuffix() != null)) {
            throw error(
                    "UNSUPPORTED_FEATURE.PIPE_OPERATOR_AGGREGATE_UNSUPPORTED_CASE",
                    "|> AGGREGATE takes no grouping sets.",
                    groupBy);
        }
        return new Relation.Piped(
                input,
                new PipeStep.Aggregate(
                        groupBy == null ? List.of() : QueryBuilder.items(groupBy.selectItem()),
                        QueryBuilder.items(aggregate.selectItem())));
    }
}
