package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StringType;
import dev.vonk.plan.logical.JoinHint;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Optional;

/// A join hint marks its input or, if it has parameters, the tables and aliases of those names in its input.
final class JoinHints {
    private final String hint;
    private final List<List<String>> names;
    private final Identifiers identifiers;

    private JoinHints(Relation.Hinted hint, Identifiers identifiers) {
        this.hint = hint.name();
        this.names = hint.parameters().stream()
                .map(parameter -> name(parameter, hint))
                .toList();
        this.identifiers = identifiers;
    }

    static Resolved resolve(Relation.Hinted hint, Context context) {
        Optional<JoinHint.Strategy> strategy = JoinHint.Strategy.named(hint.name());
        if (strategy.isPresent() && hint.parameters().isEmpty()) {
            Resolved input = context.resolve(hint.input());
            return input.then(new LogicalPlan.Hinted(input.plan(), strategy.get()));
        }
        Resolved input = context.resolve(
                strategy.isPresent() ? new JoinHints(hint, context.identifiers()).mark(hint.input()) : hint.input());
        return input.then(input.plan());
    }

    private static List<String> name(Expr parameter, Relation.Hinted hint) {
        return switch (parameter) {
            case Expr.Name name -> name.parts();
            case Expr.Literal(StringType _, Bytes name) ->
                List.of(name.toString().split("\\.", -1));
            default ->
                throw VonkException.analysis(
                        "_LEGACY_ERROR_TEMP_1046",
                        "The hint " + hint.name() + " takes the names of tables, or their aliases.");
        };
    }

    /// What an alias stands for is hidden behind it, and a relation that has been marked keeps its mark.
    private Relation mark(Relation relation) {
        return switch (relation) {
            case Relation.Named named when isMeant(named.name()) -> new Relation.Hinted(relation, hint, List.of());
            case Relation.Aliased aliased
            when isMeant(List.of(aliased.alias())) -> new Relation.Hinted(relation, hint, List.of());
            case Relation.Hinted(var input, var name, var parameters)
            when !parameters.isEmpty() -> new Relation.Hinted(mark(input), name, parameters);
            case Relation.Join(var left, var right, var type, var condition, var using, var natural) ->
                new Relation.Join(mark(left), mark(right), type, condition, using, natural);
            case Relation.Lateral(var input) -> new Relation.Lateral(mark(input));
            case Relation.LateralView(var input, var generator, var outer, var qualifier, var columns) ->
                new Relation.LateralView(mark(input), generator, outer, qualifier, columns);
            case Relation.Sample(var input, var lower, var upper, var withReplacement, var seed, var sorted) ->
                new Relation.Sample(mark(input), lower, upper, withReplacement, seed, sorted);
            case Relation.Pivot(var input, var keys, var column, var values, var aggregates) ->
                new Relation.Pivot(mark(input), keys, column, values, aggregates);
            case Relation.Tagged(var input, var planId) -> new Relation.Tagged(mark(input), planId);
            case Relation.Pinned(var input, var views) -> new Relation.Pinned(mark(input), views);
            case Relation.Filter(var input, var condition) -> new Relation.Filter(mark(input), condition);
            case Relation.Project(var input, var items) -> new Relation.Project(mark(input), items);
            case Relation.WithColumns(var input, var columns) -> new Relation.WithColumns(mark(input), columns);
            case Relation.Aggregate(var input, var keys, var aggregates) ->
                new Relation.Aggregate(mark(input), keys, aggregates);
            default -> relation;
        };
    }

    /// A hint may leave out a table's leading qualifiers.
    private boolean isMeant(List<String> written) {
        List<String> keys = written.stream().map(identifiers::key).toList();
        return names.stream()
                .anyMatch(name -> name.size() <= keys.size()
                        && keys.subList(keys.size() - name.size(), keys.size())
                                .equals(name.stream().map(identifiers::key).toList()));
    }
}
