package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// ORDER BY, LIMIT and OFFSET.
final class Ordering {
    private Ordering() {}

    static Resolved sort(Relation.Sort sort, Context context) {
        Relation.Aggregate groups = Syntax.asAggregate(sort.input());
        if (groups != null && sort.global() && sort.keys().stream().anyMatch(key -> Syntax.aggregates(key.value()))) {
            return QueryBlock.aggregate(groups, null, sort.keys(), context);
        }
        return sort(context.resolve(sort.input()), sort.keys(), sort.global(), context);
    }

    static Resolved sort(Resolved input, List<Expr.SortKey> keys, boolean global, Context context) {
        Namespace namespace = Namespace.withDropped(context, input);
        Aggregation block = new Aggregation(input.scope());
        ExpressionResolver resolver =
                new ExpressionResolver(context, namespace, Clause.ORDER_BY, namespace::find, block, null);
        List<SortKey> resolved = keys(keys, input.scope(), context, resolver::resolve);
        if (block.hasMeasures()) {
            throw Clause.ORDER_BY.misplacedAggregate();
        }
        LogicalPlan rows = namespace.plan(input);
        LogicalPlan sorted = new Sort(block.windows().plan(rows, each -> each), resolved, global);
        return input.then(namespace.restore(
                block.windows().isEmpty() ? sorted : Project.of(sorted, rows.output()), input.scope()));
    }

    /// Positions and ALL stand for columns of `output`, and `resolve` is given the other keys.
    static List<SortKey> keys(
            List<Expr.SortKey> keys, Scope output, Context context, Function<Expr, Expression> resolve) {
        List<SortKey> resolved = new ArrayList<>();
        for (Expr.SortKey key : keys) {
            Long position =
                    context.query().settings().get(Setting.ORDER_BY_POSITIONS) ? Syntax.ordinal(key.value()) : null;
            List<? extends Expression> values;
            if (position != null) {
                values = List.of(at(position, output));
            } else if (keys.size() == 1 && Syntax.isAll(key.value(), output, context.identifiers())) {
                values = output.columns();
            } else {
                values = List.of(resolve.apply(key.value()));
            }
            for (Expression value : values) {
                requireOrderable(value.type());
                SubqueryRules.checkSortKey(value);
                resolved.add(new SortKey(value, key.ascending(), key.nullsFirst()));
            }
        }
        return List.copyOf(resolved);
    }

    static Resolved limit(Relation.Limit limit, Context context) {
        Resolved input = context.resolve(limit.input());
        return input.then(new Limit(input.plan(), 0, count("LIMIT", limit.count(), input, context)));
    }

    static Resolved offset(Relation.Offset offset, Context context) {
        Resolved input = context.resolve(offset.input());
        return input.then(new Limit(input.plan(), count("OFFSET", offset.count(), input, context), Limit.ALL));
    }

    static void requireOrderable(DataType type) {
        if (!Types.isOrdered(type)) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", "Values of type " + type.sql() + " have no order.");
        }
    }

    /// Equal variants can have different bytes, so they are no keys.
    static void refuseVariants(DataType key, String condition, String use) {
        if (Types.contains(key, SimpleType.VARIANT)) {
            throw VonkException.analysis(
                    condition, "Variants cannot be compared, so " + key.sql() + " cannot be used " + use + ".");
        }
    }

    private static Column at(long position, Scope output) {
        if (position < 1 || position > output.visible().size()) {
            throw VonkException.analysis(
                    "ORDER_BY_POS_OUT_OF_RANGE",
                    "ORDER BY " + position + " is outside the select list, which has "
                            + output.visible().size() + " items.");
        }
        return output.visible().get((int) position - 1).column();
    }

    private static long count(String clause, Expr expr, Resolved input, Context context) {
        Expression count = ExpressionResolver.of(context, Namespace.of(context, input), Clause.LIMIT)
                .resolve(expr);
        if (!Constants.isFoldable(count)) {
            throw invalidCount("IS_UNFOLDABLE", clause + " takes a constant.", expr);
        }
        if (count.type() != SimpleType.INT) {
            throw invalidCount(
                    "DATA_TYPE",
                    clause + " takes an INT, and this is " + count.type().sql() + ".",
                    expr);
        }
        if (!(Constants.fold(count) instanceof Long value)) {
            throw invalidCount("IS_NULL", clause + " cannot be NULL.", expr);
        }
        if (value < 0) {
            throw invalidCount("IS_NEGATIVE", clause + " cannot be negative, and this is " + value + ".", expr);
        }
        return value;
    }

    private static VonkException invalidCount(String subCondition, String reason, Expr expr) {
        return VonkException.analysis("INVALID_LIMIT_LIKE_EXPRESSION." + subCondition, reason)
                .at(Syntax.origin(expr));
    }
}
