package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.ExpressionBuilder.expressions;
import static dev.vonk.syntax.builder.ExpressionBuilder.optional;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.ClusterByContext;
import dev.vonk.syntax.grammar.SqlGrammar.CteContext;
import dev.vonk.syntax.grammar.SqlGrammar.DistributeByContext;
import dev.vonk.syntax.grammar.SqlGrammar.GroupByContext;
import dev.vonk.syntax.grammar.SqlGrammar.NestedQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.OrderByContext;
import dev.vonk.syntax.grammar.SqlGrammar.OrderingContext;
import dev.vonk.syntax.grammar.SqlGrammar.QueryBodyContext;
import dev.vonk.syntax.grammar.SqlGrammar.QueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetOperationContext;
import dev.vonk.syntax.grammar.SqlGrammar.SortByContext;
import dev.vonk.syntax.grammar.SqlGrammar.SortKeysContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.ValuesQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.WithContext;
import dev.vonk.syntax.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Queries and their clauses. What stands after FROM is in [SourceBuilder].
final class QueryBuilder {
    private QueryBuilder() {}

    static Relation query(QueryContext query) {
        Relation result = body(query.queryBody());
        if (query.ordering() != null) {
            result = ordered(result, query.ordering());
        }
        if (query.offset != null) {
            result = new Relation.Offset(result, expression(query.offset));
        }
        if (query.limit != null) {
            result = new Relation.Limit(result, expression(query.limit));
        }
        return query.with() == null ? result : with(query.with(), result);
    }

    static Relation with(WithContext with, Relation body) {
        return new Relation.With(definitions(with), body);
    }

    private static List<Relation.Cte> definitions(WithContext with) {
        List<Relation.Cte> definitions = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (CteContext cte : with.cte()) {
            String name = name(cte.name());
            if (!seen.add(name)) {
                throw error("DUPLICATED_CTE_NAMES", "This WITH defines `" + name + "` twice.", cte.name());
            }
            definitions.add(new Relation.Cte(
                    name, SourceBuilder.renamed(query(cte.query()), cte.nameList()), origin(cte.name())));
        }
        return List.copyOf(definitions);
    }

    private static Relation body(QueryBodyContext body) {
        return switch (body) {
            case SelectQueryContext select -> select(select.select());
            case SetOperationContext operation ->
                new Relation.SetOperation(
                        switch (operation.operator.getType()) {
                            case SqlLexer.UNION -> Relation.SetOperator.UNION;
                            case SqlLexer.INTERSECT -> Relation.SetOperator.INTERSECT;
                            default -> Relation.SetOperator.EXCEPT;
                        },
                        body(operation.queryBody(0)),
                        body(operation.queryBody(1)),
                        operation.quantifier() != null && operation.quantifier().ALL() != null,
                        Relation.ColumnMatching.BY_POSITION);
            case TableQueryContext table -> SourceBuilder.named(table.multipartName());
            case ValuesQueryContext values -> SourceBuilder.inlineTable(values.inlineTable());
            case NestedQueryContext nested -> query(nested.query());
            default -> throw unhandled(body);
        };
    }

    static Relation select(SelectContext select) {
        return new Relation.Select(
                select.from() == null ? new Relation.OneRow() : SourceBuilder.from(select.from()),
                optional(select.where),
                select.groupBy() == null ? null : groupKeys(select.groupBy()),
                optional(select.having),
                select.quantifier() != null && select.quantifier().DISTINCT() != null,
                select.selectItem().stream().map(ExpressionBuilder::selectItem).toList(),
                List.of());
    }

    private static List<Expr> groupKeys(GroupByContext groupBy) {
        return groupBy.groupKey().stream()
                .map(key -> expression(key.expression()))
                .toList();
    }

    private static Relation ordered(Relation input, OrderingContext ordering) {
        return switch (ordering) {
            case OrderByContext order
            when input instanceof Relation.Select select && select.orderBy().isEmpty() ->
                new Relation.Select(
                        select.from(),
                        select.where(),
                        select.groupBy(),
                        select.having(),
                        select.distinct(),
                        select.items(),
                        sortKeys(order.sortKeys()));
            case OrderByContext order -> new Relation.Sort(input, sortKeys(order.sortKeys()), true);
            case SortByContext sort -> new Relation.Sort(input, sortKeys(sort.sortKeys()), false);
            case DistributeByContext distribute -> {
                Relation spread = new Relation.Repartition(input, null, expressions(distribute.expressions()));
                yield distribute.sortKeys() == null
                        ? spread
                        : new Relation.Sort(spread, sortKeys(distribute.sortKeys()), false);
            }
            case ClusterByContext cluster -> {
                List<Expr> keys = expressions(cluster.expressions());
                yield new Relation.Sort(
                        new Relation.Repartition(input, null, keys),
                        keys.stream()
                                .map(key -> new Expr.SortKey(key, true, true))
                                .toList(),
                        false);
            }
            default -> throw unhandled(ordering);
        };
    }

    static List<Expr.SortKey> sortKeys(SortKeysContext keys) {
        return keys.sortKey().stream()
                .map(key -> {
                    boolean ascending = key.DESC() == null;
                    return new Expr.SortKey(
                            expression(key.expression()),
                            ascending,
                            key.NULLS() == null ? ascending : key.FIRST() != null);
                })
                .toList();
    }
}
