package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.ExpressionBuilder.expressions;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Groupings;
import dev.vonk.syntax.grammar.SqlGrammar.GroupByContext;
import dev.vonk.syntax.grammar.SqlGrammar.GroupingElementContext;
import dev.vonk.syntax.grammar.SqlGrammar.GroupingSetContext;
import dev.vonk.syntax.grammar.SqlGrammar.GroupingSetsContext;
import dev.vonk.syntax.grammar.SqlGrammar.GroupingSuffixContext;
import java.util.ArrayList;
import java.util.List;

/// GROUP BY, with ROLLUP, CUBE and GROUPING SETS.
final class GroupingBuilder {
    private GroupingBuilder() {}

    static List<Expr> entries(GroupByContext groupBy) {
        List<Expr> entries = groupBy.groupKey().stream()
                .map(key -> key.groupingSets() == null ? expression(key.expression()) : sets(key.groupingSets()))
                .toList();
        GroupingSuffixContext suffix = groupBy.groupingSuffix();
        if (suffix == null) {
            return entries;
        }
        if (entries.stream().anyMatch(Expr.GroupingSets.class::isInstance)
                || (suffix.groupingSets() != null && suffix.groupingSets().SETS() == null)) {
            throw error(
                    "PARSE_SYNTAX_ERROR",
                    "Syntax error: a comma is missing, or GROUP BY mixes two ways to write grouping sets.",
                    suffix);
        }
        if (suffix.groupingSets() != null) {
            return List.of(
                    new Expr.GroupingSets(entries, sets(suffix.groupingSets()).sets()));
        }
        List<List<Expr>> elements = entries.stream().map(List::of).toList();
        return List.of(suffix.CUBE() != null ? Groupings.cube(elements) : Groupings.rollup(elements));
    }

    private static Expr.GroupingSets sets(GroupingSetsContext written) {
        if (written.SETS() == null) {
            List<List<Expr>> elements =
                    written.groupingSet().stream().map(GroupingBuilder::set).toList();
            if (elements.contains(List.<Expr>of())) {
                throw error("_LEGACY_ERROR_TEMP_0051", upperCase(written.start) + " takes no empty set.", written);
            }
            return written.CUBE() != null ? Groupings.cube(elements) : Groupings.rollup(elements);
        }
        List<List<Expr>> sets = new ArrayList<>();
        for (GroupingElementContext element : written.groupingElement()) {
            sets.addAll(
                    element.groupingSets() == null
                            ? List.of(set(element.groupingSet()))
                            : sets(element.groupingSets()).sets());
        }
        return new Expr.GroupingSets(Groupings.flat(sets), List.copyOf(sets));
    }

    private static List<Expr> set(GroupingSetContext set) {
        if (set.expression() != null) {
            return List.of(expression(set.expression()));
        }
        return set.expressions() == null ? List.of() : expressions(set.expressions());
    }
}
