package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.ExpressionBuilder.expressions;
import static dev.vonk.syntax.builder.ExpressionBuilder.optional;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.ClusterByContext;
import dev.vonk.syntax.grammar.SqlGrammar.CteContext;
import dev.vonk.syntax.grammar.SqlGrammar.DistributeByContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExpressionContext;
import dev.vonk.syntax.grammar.SqlGrammar.FromFirstQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.NestedQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.OrderByContext;
import dev.vonk.syntax.grammar.SqlGrammar.OrderingContext;
import dev.vonk.syntax.grammar.SqlGrammar.PipedQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.PrimaryQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.QuantifierContext;
import dev.vonk.syntax.grammar.SqlGrammar.QueryBodyContext;
import dev.vonk.syntax.grammar.SqlGrammar.QueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.QueryPrimaryContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectItemContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetOperationContext;
import dev.vonk.syntax.grammar.SqlGrammar.SortByContext;
import dev.vonk.syntax.grammar.SqlGrammar.SortKeyContext;
import dev.vonk.syntax.grammar.SqlGrammar.SortKeysContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.ValuesQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.WithContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Queries and their clauses. What stands after FROM is in [SourceBuilder].
final class QueryBuilder {
    private QueryBuilder() {}

    static Relation query(QueryContext query) {
        Relation result = body(query.queryBody());
        if (query.ordering() != null) {
            result = ordered(result, query.ordering());
        }
        result = limited(result, query.offset, query.limit, query.ALL() != null);
        return query.with() == null ? result : with(query.with(), result);
    }

    static Relation with(WithContext with, Relation body) {
        return new Relation.With(definitions(with), body);
    }

    /// LIMIT ALL is an offset of nothing. It keeps every row, and lifts the row limit of a recursive CTE.
    static Relation limited(
            Relation input, @Nullable ExpressionContext offset, @Nullable ExpressionContext limit, boolean all) {
        Relation rest = offset == null ? input : new Relation.Offset(input, expression(offset));
        if (all) {
            return new Relation.Offset(rest, new Expr.Literal(SimpleType.INT, 0L));
        }
        return limit == null ? rest : new Relation.Limit(rest, expression(limit));
    }

    static List<Relation.Cte> definitions(WithContext with) {
        List<Relation.Cte> definitions = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (CteContext cte : with.cte()) {
            String name = name(cte.name());
            if (!seen.add(name)) {
                throw error("DUPLICATED_CTE_NAMES", "This WITH defines `" + name + "` twice.", cte.name());
            }
            if (Dialect.get(Setting.REFUSES_HIDDEN_CTES) && HiddenCtes.hidesAnother(with, name)) {
                throw VonkException.analysis(
                                "AMBIGUOUS_ALIAS_IN_NESTED_CTE",
                                "An outer WITH defines `" + name + "` too. Rename one, or set "
                                        + Setting.REFUSES_HIDDEN_CTES.key() + " to CORRECTED for the inner to count.")
                        .at(origin(cte.name()));
            }
            if (cte.levels != null && with.RECURSIVE() == null) {
                throw error("_LEGACY_ERROR_TEMP_0035", "MAX RECURSION LEVEL needs WITH RECURSIVE.", cte);
            }
            definitions.add(new Relation.Cte(
                    name,
                    SourceBuilder.renamed(query(cte.query()), cte.nameList()),
                    origin(cte.name()),
                    with.RECURSIVE() != null,
                    cte.levels == null
                            ? null
                            : (int) Math.min(Double.parseDouble(cte.levels.getText()), Integer.MAX_VALUE)));
        }
        return List.copyOf(definitions);
    }

    private static Relation body(QueryBodyContext body) {
        return switch (body) {
            case SetOperationContext operation ->
                setOperation(
                        operation.operator,
                        operation.quantifier(),
                        body(operation.queryBody(0)),
                        body(operation.queryBody(1)));
            case PipedQueryContext piped -> PipeBuilder.operator(body(piped.queryBody()), piped.pipeOperator());
            case PrimaryQueryContext primary -> primary(primary.queryPrimary());
            default -> throw unhandled(body);
        };
    }

    static Relation setOperation(
            Token operator, @Nullable QuantifierContext quantifier, Relation left, Relation right) {
        return new Relation.SetOperation(
                switch (upperCase(operator)) {
                    case "UNION" -> Relation.SetOperator.UNION;
                    case "INTERSECT" -> Relation.SetOperator.INTERSECT;
                    default -> Relation.SetOperator.EXCEPT;
                },
                left,
                right,
                quantifier != null && quantifier.ALL() != null,
                Relation.ColumnMatching.BY_POSITION);
    }

    static Relation primary(QueryPrimaryContext primary) {
        return switch (primary) {
            case SelectQueryContext query ->
                select(
                        query.select(),
                        query.select().from() == null
                                ? new Relation.OneRow()
                                : SourceBuilder.from(query.select().from()));
            case TableQueryContext table -> SourceBuilder.named(table.multipartName());
            case ValuesQueryContext values -> SourceBuilder.inlineTable(values.inlineTable());
            case NestedQueryContext nested -> query(nested.query());
            case FromFirstQueryContext query -> fromFirst(query);
            default -> throw unhandled(primary);
        };
    }

    /// Several SELECTs after one FROM give the union of their rows.
    private static Relation fromFirst(FromFirstQueryContext query) {
        Relation from = SourceBuilder.from(query.from());
        Relation result = null;
        for (SelectContext select : query.select()) {
            if (select.from() != null) {
                throw error("PARSE_SYNTAX_ERROR", "Syntax error: this query has a FROM already.", select.from());
            }
            Relation rows = select(select, from);
            result = result == null
                    ? rows
                    : new Relation.SetOperation(
                            Relation.SetOperator.UNION, result, rows, true, Relation.ColumnMatching.BY_POSITION);
        }
        return result == null ? from : result;
    }

    static Relation select(SelectContext select, Relation from) {
        return HintBuilder.around(
                select,
                from,
                input -> new Relation.Select(
                        input,
                        optional(select.where),
                        select.groupBy() == null ? null : GroupingBuilder.entries(select.groupBy()),
                        optional(select.having),
                        isDistinct(select),
                        items(select.selectItem()),
                        List.of()));
    }

    static boolean isDistinct(SelectContext select) {
        return select.quantifier() != null && select.quantifier().DISTINCT() != null;
    }

    static List<Expr> items(List<SelectItemContext> items) {
        return items.stream().map(ExpressionBuilder::selectItem).toList();
    }

    static Relation ordered(Relation input, OrderingContext ordering) {
        return switch (ordering) {
            // A sort of all rows spreads them anew.
            case OrderByContext _
            when input instanceof Relation.Hinted hinted && hinted.partitions() -> ordered(hinted.input(), ordering);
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
        return keys.sortKey().stream().map(QueryBuilder::sortKey).toList();
    }

    static Expr.SortKey sortKey(SortKeyContext key) {
        boolean ascending = key.DESC() == null;
        return new Expr.SortKey(
                expression(key.expression()), ascending, key.NULLS() == null ? ascending : key.FIRST() != null);
    }
}
