package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expressions;
import static dev.vonk.syntax.builder.ExpressionBuilder.optional;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;
import static dev.vonk.syntax.grammar.Tokens.upperCase;
import static java.util.Objects.requireNonNull;

import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Relation.JoinType;
import dev.vonk.syntax.grammar.SqlGrammar.AsOfContext;
import dev.vonk.syntax.grammar.SqlGrammar.FromContext;
import dev.vonk.syntax.grammar.SqlGrammar.FunctionSourceContext;
import dev.vonk.syntax.grammar.SqlGrammar.InlineTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.JoinChainContext;
import dev.vonk.syntax.grammar.SqlGrammar.JoinContext;
import dev.vonk.syntax.grammar.SqlGrammar.JoinTypeContext;
import dev.vonk.syntax.grammar.SqlGrammar.LateralSourceContext;
import dev.vonk.syntax.grammar.SqlGrammar.LateralViewContext;
import dev.vonk.syntax.grammar.SqlGrammar.MultipartNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.NameListContext;
import dev.vonk.syntax.grammar.SqlGrammar.NamedSourceContext;
import dev.vonk.syntax.grammar.SqlGrammar.NestedSourceContext;
import dev.vonk.syntax.grammar.SqlGrammar.PivotContext;
import dev.vonk.syntax.grammar.SqlGrammar.QuerySourceContext;
import dev.vonk.syntax.grammar.SqlGrammar.SourceContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableAliasContext;
import dev.vonk.syntax.grammar.SqlGrammar.UnpivotContext;
import dev.vonk.syntax.grammar.SqlGrammar.ValuesSourceContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// What stands after FROM: tables, subqueries and joins.
final class SourceBuilder {
    /// Spark's qualifier for a subquery with no alias. It hides the qualifiers inside.
    private static final String UNNAMED_SUBQUERY = "__auto_generated_subquery_name";

    private SourceBuilder() {}

    /// As in Spark, a comma binds as tightly as JOIN: in `a, b JOIN c ON ...` the condition sees `a`.
    static Relation from(FromContext from) {
        Relation result = null;
        for (JoinChainContext chain : from.joinChain()) {
            Relation next = source(chain.source());
            result = joins(
                    result == null ? next : new Relation.Join(result, next, JoinType.INNER, null, List.of(), false),
                    chain);
        }
        for (LateralViewContext view : from.lateralView()) {
            result = lateralView(requireNonNull(result), view);
        }
        return requireNonNull(result);
    }

    private static Relation lateralView(Relation input, LateralViewContext view) {
        List<Expr> arguments = CallBuilder.arguments(view.arguments());
        return new Relation.LateralView(
                input,
                new Expr.Call(name(view.function).toLowerCase(Locale.ROOT), arguments, false, null, origin(view)),
                view.OUTER() != null,
                name(view.qualifier),
                view.bareTableAlias().stream().map(NameBuilder::name).toList());
    }

    static Relation named(MultipartNameContext name) {
        return new Relation.Named(NameBuilder.parts(name), origin(name));
    }

    private static Relation withOptions(NamedSourceContext named) {
        Map<String, String> options = ClauseBuilder.options(named.optionList());
        AsOfContext asOf = named.asOf();
        if (asOf != null && asOf.value() == null) {
            options.put("versionAsOf", ClauseBuilder.version(asOf));
        }
        return new Relation.Named(
                NameBuilder.parts(named.multipartName()),
                options,
                asOf == null || asOf.value() == null ? null : ExpressionBuilder.value(asOf.value()),
                origin(named.multipartName()));
    }

    static Relation inlineTable(InlineTableContext table) {
        List<List<Expr>> rows = expressions(table.expressions()).stream()
                .map(ExpressionBuilder::rowMembers)
                .toList();
        return aliased(new Relation.InlineTable(rows, origin(table)), table.tableAlias());
    }

    static Relation renamed(Relation input, @Nullable NameListContext columns) {
        return columns == null ? input : new Relation.ToDf(input, NameBuilder.names(columns), origin(columns));
    }

    private static Relation joins(Relation first, JoinChainContext chain) {
        Relation result = first;
        for (ParserRuleContext step : chain.getRuleContexts(ParserRuleContext.class)) {
            result = switch (step) {
                case JoinContext join -> join(result, join);
                case PivotContext pivot -> ReshapingBuilder.pivot(result, pivot);
                case UnpivotContext unpivot -> ReshapingBuilder.unpivot(result, unpivot);
                default -> result;
            };
        }
        return result;
    }

    static Relation join(Relation left, JoinContext join) {
        JoinType type = type(join.joinType());
        boolean natural = join.NATURAL() != null;
        if (natural && (type == JoinType.CROSS || type == JoinType.SEMI || type == JoinType.ANTI)) {
            throw error("INCOMPATIBLE_JOIN_TYPES", "A " + type + " join cannot be NATURAL.", join);
        }
        if (natural && (join.ON() != null || join.USING() != null)) {
            throw error("PARSE_SYNTAX_ERROR", "Syntax error: a NATURAL join takes neither ON nor USING.", join);
        }
        List<String> using = join.USING() == null ? List.of() : NameBuilder.names(join.nameList());
        if (join.source() instanceof LateralSourceContext && (natural || !using.isEmpty())) {
            throw error(
                    natural ? "INCOMPATIBLE_JOIN_TYPES" : "UNSUPPORTED_FEATURE.LATERAL_JOIN_USING",
                    "A LATERAL join takes its condition after ON.",
                    join);
        }
        return new Relation.Join(left, source(join.source()), type, optional(join.expression()), using, natural);
    }

    private static JoinType type(@Nullable JoinTypeContext type) {
        if (type == null) {
            return JoinType.INNER;
        }
        return JoinType.valueOf(upperCase(type.OUTER() != null ? type.start : type.stop));
    }

    static Relation source(SourceContext source) {
        return switch (source) {
            case LateralSourceContext lateral
            when lateral.source() instanceof QuerySourceContext || lateral.source() instanceof FunctionSourceContext ->
                new Relation.Lateral(source(lateral.source()));
            case LateralSourceContext lateral ->
                throw error(
                        "INVALID_SQL_SYNTAX.LATERAL_WITHOUT_SUBQUERY_OR_TABLE_VALUED_FUNC",
                        "Only a subquery or a table function can be LATERAL.",
                        lateral);
            case NamedSourceContext named ->
                SampleBuilder.sampled(aliased(withOptions(named), named.tableAlias()), named.sample());
            case ValuesSourceContext values -> inlineTable(values.inlineTable());
            case FunctionSourceContext function -> aliased(tableFunction(function), function.tableAlias());
            case QuerySourceContext subquery -> {
                Relation rows = SampleBuilder.sampled(QueryBuilder.query(subquery.query()), subquery.sample());
                yield subquery.tableAlias() == null
                        ? new Relation.Aliased(rows, UNNAMED_SUBQUERY)
                        : aliased(rows, subquery.tableAlias());
            }
            case NestedSourceContext nested ->
                aliased(
                        SampleBuilder.sampled(
                                joins(source(nested.joinChain().source()), nested.joinChain()), nested.sample()),
                        nested.tableAlias());
            default -> throw unhandled(source);
        };
    }

    private static Relation tableFunction(FunctionSourceContext function) {
        List<String> name = NameBuilder.parts(function.multipartName());

        return new Relation.TableFunction(
                String.join(".", name).toLowerCase(Locale.ROOT),
                CallBuilder.arguments(function.arguments()),
                origin(function));
    }

    static Relation aliased(Relation input, @Nullable TableAliasContext alias) {
        if (alias == null) {
            return input;
        }
        return new Relation.Aliased(
                renamed(input, alias.nameList()), name(alias.name() != null ? alias.name() : alias.bareTableAlias()));
    }
}
