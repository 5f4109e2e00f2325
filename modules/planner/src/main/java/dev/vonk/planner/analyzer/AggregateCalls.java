package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.syntax.Expr;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Resolves a call of an aggregate function to the column that will hold its result.
final class AggregateCalls {
    private static final String COUNT = "count";

    private AggregateCalls() {}

    /// `resolver` is the one for the call's arguments.
    static AggregateCall bind(Expr.Call call, ExpressionResolver resolver) {
        WithinGroup written = WithinGroup.of(call);
        List<Expression> arguments = arguments(written.call(), resolver);
        Expression filter = filter(call, arguments, resolver);
        return Aggregates.bind(
                        call.name(),
                        arguments,
                        resolver.sortKeys(written.keys()),
                        call.distinct(),
                        resolver.context().mode())
                .with(call.distinct(), filter);
    }

    /// The call's FILTER, once it and the arguments have proved deterministic.
    static @Nullable Expression filter(Expr.Call call, List<Expression> arguments, ExpressionResolver resolver) {
        Expression filter = call.filter() == null
                ? null
                : resolver.inAggregate(Clause.AGGREGATE_FILTER)
                        .condition(call.filter(), "INVALID_AGGREGATE_FILTER.NOT_BOOLEAN");
        if (arguments.stream().anyMatch(Expressions::isVolatile)) {
            throw VonkException.analysis(
                    "AGGREGATE_FUNCTION_WITH_NONDETERMINISTIC_EXPRESSION",
                    "An aggregate's argument must be deterministic. Compute it in a subquery first.");
        }
        if (filter != null && Expressions.isVolatile(filter)) {
            throw VonkException.analysis(
                    "INVALID_AGGREGATE_FILTER.NON_DETERMINISTIC", "An aggregate's FILTER must be deterministic.");
        }
        return filter;
    }

    static Column resolve(Expr.Call call, ExpressionResolver resolver) {
        return measure(bind(call, resolver.inAggregate(Clause.AGGREGATE_ARGUMENT)), resolver);
    }

    static Column measure(AggregateCall bound, ExpressionResolver resolver) {
        Correlation outer = resolver.context().outer();
        if (outer != null && readsOnly(outer.used(), Aggregation.columns(bound))) {
            return outer.measure(bound);
        }
        Aggregation aggregation = resolver.aggregation();
        if (aggregation == null) {
            throw resolver.clause().misplacedAggregate();
        }
        return aggregation.measure(bound);
    }

    /// Counting `*` or a constant is counting rows, which takes no argument.
    private static List<Expression> arguments(Expr.Call call, ExpressionResolver resolver) {
        if (!call.name().equals(COUNT)) {
            return FunctionCalls.arguments(call, resolver);
        }
        Settings settings = resolver.context().query().settings();
        if (call.arguments().isEmpty() && settings.get(Setting.COUNT_OF_NOTHING)) {
            return List.of(new Literal(SimpleType.INT, null));
        } else if (call.arguments().isEmpty()) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITH_SUGGESTION", "`count` needs an argument. To count rows, write count(*).");
        }
        if (!call.distinct() && call.arguments().size() == 1 && call.arguments().getFirst() instanceof Expr.Star star) {
            if (!star.qualifier().isEmpty() && settings.get(Setting.COUNT_OF_QUALIFIED_STAR)) {
                return FunctionCalls.arguments(call, resolver);
            } else if (!star.qualifier().isEmpty()) {
                throw VonkException.analysis(
                        "INVALID_USAGE_OF_STAR_OR_REGEX",
                        "`count` takes no qualified star. Write count(*), or list the columns.");
            }
            resolver.spell(star, () -> "1");
            return List.of();
        }
        List<Expression> arguments = FunctionCalls.arguments(call, resolver);
        boolean countsRows = !call.distinct()
                && arguments.stream().allMatch(argument -> argument instanceof Literal && !argument.nullable());
        return countsRows ? List.of() : arguments;
    }

    private static boolean readsOnly(List<Column> outer, Set<Column> read) {
        if (Collections.disjoint(outer, read)) {
            return false;
        }
        if (!outer.containsAll(read)) {
            throw VonkException.analysis(
                    "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.AGGREGATE_FUNCTION_MIXED_OUTER_LOCAL_REFERENCES",
                    "An aggregate in a subquery cannot mix the subquery's columns with the outer query's.");
        }
        return true;
    }
}
