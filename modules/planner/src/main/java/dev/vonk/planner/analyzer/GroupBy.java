package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Groupings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Resolves a GROUP BY clause, whose entries may also be the positions or aliases of select items, or ALL.
record GroupBy(Context context, Namespace namespace, SelectList select, Aggregation aggregation) {
    void resolve(List<Expr> entries) {
        if (entries.size() == 1
                && Syntax.isAll(entries.getFirst(), namespace.scope().and(select.output()), context.identifiers())) {
            all(Syntax.origin(entries.getFirst()));
            return;
        }
        if (entries.stream().anyMatch(Expr.GroupingSets.class::isInstance)) {
            sets(entries, this::key);
        } else {
            entries.forEach(entry -> aggregation.groupBy(key(entry)));
        }
    }

    /// Groups by a DataFrame's sets, whose keys are the first select items.
    void leadingItems(Expr.GroupingSets grouping) {
        sets(
                List.of(grouping),
                key -> grouping.keys().contains(key)
                        ? valueOf(select.items().get(grouping.keys().indexOf(key)), "GROUP_BY_AGGREGATE")
                        : expression(key));
    }

    /// The sets are all the ways to take one from each entry. A plain key is an entry with one set.
    private void sets(List<Expr> entries, Function<Expr, Expression> resolve) {
        Map<Expr, Expression> keys = new HashMap<>();
        Function<Expr, Expression> once = key -> keys.computeIfAbsent(key, resolve);
        List<Expression> all = new ArrayList<>();
        List<List<Expression>> sets = List.of(List.of());
        for (Expr entry : entries) {
            Expr.GroupingSets grouping = entry instanceof Expr.GroupingSets given
                    ? given
                    : new Expr.GroupingSets(List.of(entry), List.of(List.of(entry)));
            grouping.keys().stream().map(once).forEach(all::add);
            sets = Groupings.product(
                    sets,
                    grouping.sets().stream()
                            .map(set -> set.stream().map(once).toList())
                            .toList());
        }
        aggregation.sets().define(sets);
        all.forEach(aggregation::groupBy);
    }

    private Expression key(Expr entry) {
        Long position = context.query().settings().get(Setting.GROUP_BY_POSITIONS) ? Syntax.ordinal(entry) : null;
        return position == null ? expression(entry) : at(position);
    }

    /// Groups by the first `count` select items, which is what a DataFrame's keys are.
    void leadingItems(int count) {
        select.items().subList(0, count).forEach(item -> aggregation.groupBy(valueOf(item, "GROUP_BY_AGGREGATE")));
    }

    private void all(@Nullable Origin origin) {
        Set<Column> aggregated = new HashSet<>();
        for (SelectList.Item item : select.items()) {
            Expression value = select.beforeGenerators(item);
            if (aggregation.usesMeasure(value) || !Collections.disjoint(aggregated, Expressions.columns(value))) {
                aggregated.add(item.output().column());
            } else if (item.layer() == 0) {
                aggregation.groupBy(value);
            }
        }
        if (!aggregation.hasKeys()
                && select.items().stream()
                        .anyMatch(item -> aggregation.ungrouped(item.value()).isPresent())) {
            throw VonkException.analysis(
                            "UNRESOLVED_ALL_IN_GROUP_BY",
                            "GROUP BY ALL finds no select item without an aggregate. List the keys instead.")
                    .at(origin);
        }
    }

    private Expression at(long position) {
        if (position < 1 || position > select.items().size()) {
            throw VonkException.analysis(
                    "GROUP_BY_POS_OUT_OF_RANGE",
                    "GROUP BY " + position + " is outside the select list, which has "
                            + select.items().size() + " items.");
        }
        return valueOf(select.items().get((int) position - 1), "GROUP_BY_POS_AGGREGATE");
    }

    private Expression expression(Expr entry) {
        Map<Column, Expression> aliased = new HashMap<>();
        ExpressionResolver.Lookup lookup = name -> {
            Reference input = namespace.find(name);
            SelectList.Item item = select.called(name.parts().getFirst()).orElse(null);
            if (input != null
                    || name.parts().size() > 1
                    || item == null
                    || !context.query().settings().get(Setting.GROUP_BY_ALIASES)) {
                return input;
            }
            aliased.put(item.output().column(), valueOf(item, "GROUP_BY_AGGREGATE"));
            return new Reference(item.output(), List.of());
        };
        Expression key = new ExpressionResolver(context, namespace, Clause.GROUP_BY, lookup, null, null).resolve(entry);
        return aliased.isEmpty() ? key : Expressions.substitute(key, aliased);
    }

    private Expression valueOf(SelectList.Item item, String aggregateCondition) {
        String name = Names.quote(item.output().name());
        if (aggregation.usesMeasure(item.value())) {
            throw VonkException.analysis(aggregateCondition, "One cannot group by " + name + ", which aggregates.")
                    .at(item.origin());
        }
        if (item.layer() > 0) {
            throw VonkException.analysis(
                            "UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_GROUP_BY",
                            "One cannot group by " + name + ", which uses another select item's alias.")
                    .at(item.origin());
        }
        return item.value();
    }
}
