package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.stream.IntStream;

/// The word DEFAULT in the VALUES or the select list of an INSERT.
///
/// @param targets the table's column for each of the query's
record DefaultKeyword(List<ColumnDefinition> targets) {
    /// A column that is called `default` comes first, so the word is replaced only if the query fails without
    /// that.
    LogicalPlan analyze(Relation query, CommandContext context) {
        try {
            return context.analyze(query);
        } catch (VonkException e) {
            if (!isAboutTheWord(e)) {
                throw e;
            }
        }
        try {
            return context.analyze(replaceIn(query));
        } catch (VonkException e) {
            throw isAboutTheWord(e)
                    ? analysis(
                                    "DEFAULT_PLACEMENT_INVALID",
                                    "DEFAULT must be a whole value, in the VALUES or the select list of the INSERT itself.")
                            .at(e.origin())
                    : e;
        }
    }

    private static boolean isAboutTheWord(VonkException failure) {
        Origin place = failure.origin();
        return failure.condition().startsWith("UNRESOLVED_COLUMN")
                && place != null
                && place.sql().substring(place.start(), place.end()).equalsIgnoreCase("default");
    }

    private Relation replaceIn(Relation query) {
        return switch (query) {
            case Relation.InlineTable values ->
                new Relation.InlineTable(
                        values.rows().stream().map(this::replaceIn).toList(), values.origin());
            case Relation.Select select
            when select.items().stream().noneMatch(Expr.Star.class::isInstance) ->
                new Relation.Select(
                        select.from(),
                        select.where(),
                        select.groupBy(),
                        select.having(),
                        select.distinct(),
                        replaceIn(select.items()),
                        select.orderBy());
            case Relation.With with -> new Relation.With(with.definitions(), replaceIn(with.body()));
            case Relation.Limit limit -> new Relation.Limit(replaceIn(limit.input()), limit.count());
            case Relation.Aliased aliased -> replaceIn(aliased.input());
            case Relation.ToDf named -> replaceIn(named.input());
            default -> query;
        };
    }

    /// Beyond the last column it becomes NULL, and the count of columns fails the insert.
    private List<Expr> replaceIn(List<Expr> row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> !isTheWord(row.get(i))
                        ? row.get(i)
                        : i < targets.size()
                                ? DefaultValues.of(targets.get(i))
                                : new Expr.Literal(SimpleType.NULL, null))
                .toList();
    }

    private static boolean isTheWord(Expr value) {
        return value instanceof Expr.Alias alias ? isTheWord(alias.value()) : DefaultValues.isKeyword(value);
    }
}
