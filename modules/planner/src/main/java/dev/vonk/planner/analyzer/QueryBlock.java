package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A select list with the clauses that see both it and its input: GROUP BY, HAVING and ORDER BY. SQL's SELECT is one,
/// and so are a DataFrame's `select`, `withColumn` and `agg`.
final class QueryBlock {
    private final Context context;
    private final Resolved input;
    private final Namespace namespace;
    private final Aggregation aggregation;
    private final SelectList select;

    QueryBlock(Context context, Resolved input) {
        this.context = context;
        this.input = input;
        this.aggregation = new Aggregation(input.scope());
        this.namespace = Namespace.ofBlock(context, input, aggregation);
        this.select = new SelectList(context, namespace, aggregation);
    }

    static Resolved select(Relation.Select query, Context context) {
        if (query.having() != null
                && query.groupBy() == null
                && context.query().settings().get(Setting.HAVING_AS_WHERE)) {
            Relation kept = new Relation.Filter(
                    new Relation.Select(query.from(), query.where(), null, null, false, query.items(), List.of()),
                    query.having());
            Relation rows = query.distinct() ? new Relation.Deduplicate(kept, List.of()) : kept;
            return context.resolve(query.orderBy().isEmpty() ? rows : new Relation.Sort(rows, query.orderBy(), true));
        }
        Resolved from = context.resolve(query.from());
        if (query.where() != null) {
            from = Filters.where(from, query.where(), Namespace.of(context, from), context);
        }
        QueryBlock block = new QueryBlock(context, from);
        if (query.groupBy() != null) {
            TimeWindows.resolveAhead(query.groupBy(), block.namespace, context);
        }
        query.items().forEach(block.select::add);
        if (query.groupBy() != null) {
            block.groupBy().resolve(query.groupBy());
        }
        boolean groups = query.groupBy() != null || query.having() != null || block.aggregation.hasMeasures();
        if (groups && !query.distinct()) {
            return block.grouped(query.having(), query.orderBy());
        }
        Resolved rows = groups ? block.grouped(query.having(), List.of()) : block.finish();
        rows = query.distinct() ? Deduplication.distinct(rows) : rows;
        return query.orderBy().isEmpty() ? rows : Ordering.sort(rows, query.orderBy(), true, context);
    }

    static Resolved project(Relation.Project project, Context context) {
        QueryBlock block = new QueryBlock(context, context.resolve(project.input()));
        project.items().forEach(block.select::add);
        return block.finish();
    }

    /// `having` and `orderBy` are a filter or a sort right above that has aggregates of its own.
    static Resolved aggregate(
            Relation.Aggregate aggregate, @Nullable Expr having, List<Expr.SortKey> orderBy, Context context) {
        Expr.GroupingSets sets =
                aggregate.keys().size() == 1 && aggregate.keys().getFirst() instanceof Expr.GroupingSets given
                        ? given
                        : null;
        List<Expr> keys = sets == null ? aggregate.keys() : sets.keys();
        if (keys.stream().anyMatch(Expr.Star.class::isInstance)) {
            throw Stars.misplaced();
        }
        QueryBlock block = new QueryBlock(context, context.resolve(aggregate.input()));
        keys.forEach(block.select::add);
        aggregate.aggregates().forEach(block.select::add);
        if (sets == null) {
            block.groupBy().leadingItems(keys.size());
        } else {
            block.groupBy().leadingItems(sets);
        }
        return block.grouped(having, orderBy);
    }

    SelectList selectList() {
        return select;
    }

    Aggregation aggregation() {
        return aggregation;
    }

    /// The select list, for the groups of its first `keys` items.
    Resolved groupedByLeading(int keys) {
        groupBy().leadingItems(keys);
        return grouped(null, List.of());
    }

    /// The select list alone. If an item aggregates, the whole input is one group.
    Resolved finish() {
        if (aggregation.hasMeasures()) {
            return grouped(null, List.of());
        }
        List<Expression> values =
                select.items().stream().map(SelectList.Item::value).toList();
        Scope output = select.output();
        List<Attribute> stillHidden = input.scope().hidden().stream()
                .filter(hidden -> output.holding(hidden.column()) == null)
                .toList();
        LogicalPlan rows = select.generatedWithWindows(namespace.plan(input), aggregation.windows());
        return input.projected(select.plan(rows, values), new Scope(output.visible(), stillHidden));
    }

    private GroupBy groupBy() {
        return new GroupBy(context, namespace, select, aggregation);
    }

    private Resolved grouped(@Nullable Expr having, List<Expr.SortKey> orderBy) {
        List<Column> before = select.output().columns();
        List<Expression> values = select.items().stream()
                .map(item -> overGroups(item.value(), item.origin()))
                .toList();
        values = aggregation.sets().areDefined() ? select.reassign(values) : values;
        Scope output = select.output();
        Map<Column, Column> successors = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            successors.put(before.get(i), output.visible().get(i).column());
        }
        Expression condition = having == null ? null : having(having, output);
        List<SortKey> keys = orderBy(
                orderBy,
                output,
                !aggregation.windows().isEmpty(),
                condition != null && needsMoreThan(values, condition));

        Set<Column> computed = new HashSet<>();
        for (SelectList.Item item : select.items()) {
            if (!item.output().column().equals(item.value())) {
                computed.add(item.output().column());
                requireNotAggregated(item);
            }
        }
        LogicalPlan plan = aggregation.plan(namespace.plan(input));
        Set<Column> used = aggregation.keysAndArguments();
        if (select.items().stream().allMatch(item -> item.layer() == 0)) {
            values.forEach(value -> Expressions.collectColumns(value, used));
        }
        SubqueryRules.checkAggregation(used, context);
        if (condition != null && !aggregation.windows().isEmpty()) {
            condition = beforeWindows(condition, values);
        }
        if (condition != null && Collections.disjoint(computed, Expressions.columns(condition))) {
            plan = new Filter(plan, condition);
            condition = null;
        }
        plan = aggregation.windows().plan(plan, each -> overGroups(each, null));
        plan = select.plan(select.generated(plan, each -> overGroups(each, null)), values);

        Set<Column> read = new HashSet<>();
        Stream.concat(Stream.ofNullable(condition), keys.stream().map(SortKey::value))
                .forEach(expression -> Expressions.collectColumns(expression, read));
        plan = Namespace.carryUp(plan, read);
        plan = condition == null ? plan : new Filter(plan, condition);
        plan = keys.isEmpty() ? plan : new Sort(plan, keys, true);
        plan = plan.output().size() == values.size() ? plan : Project.of(plan, output.columns());
        return new Resolved(plan, output, List.of(input), false, successors, null);
    }

    /// Windows see only the groups that HAVING keeps, so its aliases cannot wait for the select list.
    private Expression beforeWindows(Expression condition, List<Expression> values) {
        Expression inlined = condition;
        for (int i = values.size() - 1; i >= 0; i--) {
            inlined = Expressions.substitute(
                    inlined, Map.of(select.items().get(i).output().column(), values.get(i)));
        }
        if (aggregation.windows().isReadBy(inlined)) {
            throw Clause.HAVING.misplacedWindow();
        }
        return inlined;
    }

    private Expression overGroups(Expression ofRows, @Nullable Origin origin) {
        Expression value = aggregation.overGroups(ofRows);
        Optional<Column> ungrouped = aggregation.ungrouped(value);
        if (ungrouped.isEmpty()) {
            return value;
        }
        Column column = ungrouped.get();
        String condition;
        if (!Expressions.contains(value, column::equals)) {
            condition = "SCALAR_SUBQUERY_IS_IN_GROUP_BY_OR_AGGREGATE_FUNCTION";
        } else {
            condition = aggregation.hasKeys() ? "MISSING_AGGREGATION" : "MISSING_GROUP_BY";
        }
        throw notGrouped(condition, column).at(origin);
    }

    /// In HAVING a grouping key comes before a select item of the same name. A column that is only part of a key
    /// (`a` of `a + 1`) does so where the whole key is written out.
    private Expression having(Expr having, Scope output) {
        Expression condition = having(having, output, aggregation::isReadByKey);
        if (aggregation.ungrouped(condition).isPresent()) {
            condition = having(having, output, aggregation::isKey);
        }
        if (aggregation.ungrouped(condition).isPresent()) {
            // If the name was looked for in the input because select items share it, that is the mistake.
            Syntax.names(having).forEach(among(output)::find);
        }
        requireGrouped(condition, having);
        return Functions.cast(condition, SimpleType.BOOLEAN, context.mode());
    }

    private Expression having(Expr having, Scope output, Predicate<Column> comesFirst) {
        ExpressionResolver.Lookup key = name -> {
            Reference found = namespace.find(name);
            return found != null && comesFirst.test(found.attribute().column()) ? found : null;
        };
        ExpressionResolver.Lookup lookup =
                name -> ExpressionResolver.firstFound(name, context, key, among(output), namespace::find);
        return aggregation.overGroups(
                new ExpressionResolver(context, namespace, Clause.HAVING, lookup, aggregation, null).resolve(having));
    }

    /// Whether HAVING reads a key or an aggregate that is no select item.
    private boolean needsMoreThan(List<Expression> values, Expression condition) {
        return !aggregation.sets().areDefined()
                && Expressions.columns(condition).stream()
                        .anyMatch(column -> aggregation.produces(column) && !values.contains(column));
    }

    /// Spark's sort cannot reach an aggregation through windows, nor through a HAVING that needs more than the
    /// select list. It then sees only the keys that are plain columns.
    private List<SortKey> orderBy(List<Expr.SortKey> orderBy, Scope output, boolean aboveWindows, boolean aboveHaving) {
        ExpressionResolver.Lookup lookup =
                name -> ExpressionResolver.firstFound(name, context, among(output), namespace::find);
        ExpressionResolver resolver =
                new ExpressionResolver(context, namespace, Clause.ORDER_BY, lookup, aggregation, null);

        return Ordering.keys(orderBy, output, context, expr -> {
            boolean unreachable = (aboveWindows || aboveHaving) && Syntax.aggregates(expr);
            if (unreachable || aboveHaving) {
                Syntax.names(expr).forEach(name -> requireGrouped(resolver.resolve(name), name));
            }
            if (unreachable) {
                throw VonkException.analysis(
                                "UNSUPPORTED_EXPR_FOR_OPERATOR",
                                "After a window function, or a HAVING that uses more than the select list, ORDER BY can use an aggregate only by its alias.")
                        .at(Syntax.origin(expr));
            }
            Expression key = aggregation.overGroups(sortKey(expr, resolver));
            requireGrouped(key, expr);
            return key;
        });
    }

    /// In `a[0]`, a select item `a` that has no parts gives way to the input's column.
    private Expression sortKey(Expr key, ExpressionResolver resolver) {
        try {
            return resolver.resolve(key);
        } catch (VonkException e) {
            if (!e.condition().equals("INVALID_EXTRACT_BASE_FIELD_TYPE")
                    || Syntax.names(key).stream().anyMatch(name -> namespace.find(name) == null)) {
                throw e;
            }
            return new ExpressionResolver(context, namespace, Clause.ORDER_BY, namespace::find, aggregation, null)
                    .resolve(key);
        }
    }

    private ExpressionResolver.Lookup among(Scope output) {
        return name -> output.find(name.parts(), context.identifiers());
    }

    /// Above the groups the input's other columns are gone, so Spark reports one as unresolved.
    private void requireGrouped(Expression expression, Expr syntax) {
        Optional<Column> ungrouped = aggregation.ungrouped(expression);
        if (ungrouped.isPresent()) {
            throw notGrouped("UNRESOLVED_COLUMN.WITH_SUGGESTION", ungrouped.get())
                    .at(Syntax.origin(syntax));
        }
    }

    private void requireNotAggregated(SelectList.Item item) {
        if (aggregation.isReadByMeasure(item.output().column())) {
            throw VonkException.analysis(
                            "UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_AGGREGATE_FUNC",
                            "An aggregate function reads the query's input, so it cannot use the alias "
                                    + Names.quote(item.output().name()) + ".")
                    .at(item.origin());
        }
    }

    private static VonkException notGrouped(String condition, Column column) {
        return VonkException.analysis(
                condition,
                "A group has no single value for " + Names.quote(column.name())
                        + ". Group by it too, or use it in an aggregate function such as any_value.");
    }
}
