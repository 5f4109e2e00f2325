package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.UserCode;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.window.WindowFunctions;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.expression.WindowCall.Aggregated;
import dev.vonk.plan.expression.WindowCall.Frame;
import dev.vonk.plan.expression.WindowCall.Pick;
import dev.vonk.plan.expression.WindowCall.Ranking;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.WindowSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Resolves `function(...) OVER (...)`, and hands it to the query block's [Windows].
final class WindowCalls {
    private static final Map<String, Integer> PICKED_ROW =
            Map.of("first", 1, "first_value", 1, "last", -1, "last_value", -1);
    private static final Set<String> ONLY_OVER_WHOLE_PARTITIONS =
            Set.of("median", "percentile_cont", "percentile_disc");

    private WindowCalls() {}

    static Column resolve(Expr.Over over, ExpressionResolver outer) {
        Aggregation block = outer.aggregation();
        if (block == null || (outer.clause() != Clause.SELECT && outer.clause() != Clause.ORDER_BY)) {
            throw outer.clause().misplacedWindow();
        }
        Expr written = over.function() instanceof Expr.UserCall user ? UserCalls.asCall(user) : over.function();
        if (!(written instanceof Expr.Call call)) {
            throw notWindowFunction("This expression");
        }
        ExpressionResolver resolver = outer.inWindow();
        WindowSpec spec = over.window();
        List<Expression> partitionBy =
                spec.partitionBy().stream().map(resolver::resolve).toList();
        List<SortKey> orderBy = resolver.sortKeys(spec.orderBy());
        partitionBy.forEach(
                key -> Ordering.refuseVariants(key.type(), "EXPRESSION_TYPE_IS_NOT_ORDERABLE", "in PARTITION BY"));
        partitionBy.forEach(key -> Ordering.requireOrderable(key.type()));
        orderBy.forEach(key -> Ordering.requireOrderable(key.value().type()));

        WindowFrames.Spelled frame = new WindowFrames(orderBy, resolver).resolve(spec.frame());
        String frameText = frame.text();
        WindowCall bound;
        boolean nullable;
        UserCode code = over.function() instanceof Expr.UserCall user
                ? user.code()
                : resolver.context().query().catalog().userFunction(call.name());
        if (code instanceof BatchCode.Aggregate aggregator) {
            AggregateCall aggregate = overWindow(BatchCalls.aggregate(aggregator, call, resolver), call, spec);
            bound = new Aggregated(aggregate, frame.frame());
            UserCalls.spell(aggregator, call, resolver);
            nullable = aggregate.nullable();
        } else if (code != null) {
            if (!(code instanceof PythonFunction python && UserCalls.isAggregate(python))) {
                throw notWindowFunction(Names.quote(call.name()));
            }
            bound = new Aggregated(PythonCalls.overWindow(python, call, resolver), frame.frame());
            UserCalls.spell(python, call, resolver);
            nullable = true;
        } else if (WindowFunctions.exists(call.name())) {
            FunctionCalls.requireScalarSyntax(call);
            WindowFunctions.Bound function = WindowFunctions.bind(
                    call.name(),
                    FunctionCalls.arguments(call, resolver),
                    over.ignoresNulls(),
                    frame.frame(),
                    resolver.context().mode());
            if (orderBy.isEmpty()) {
                throw VonkException.analysis(
                        "WINDOW_FUNCTION_FRAME_NOT_ORDERED", "`" + call.name() + "` needs an ORDER BY in its window.");
            }
            if (function.ownFrame() != null
                    && spec.frame() != null
                    && !function.ownFrame().equals(frameText)) {
                throw VonkException.analysis(
                        "WINDOW_FUNCTION_AND_FRAME_MISMATCH",
                        "`" + call.name() + "` has a frame of its own, so its window takes none.");
            }
            frameText = Objects.requireNonNullElse(function.ownFrame(), frameText);
            bound = function.call();
            nullable = !(bound instanceof Ranking);
        } else if (Aggregates.exists(call.name())) {
            AggregateCall aggregate = overWindow(AggregateCalls.bind(call, resolver), call, spec);
            bound = overFrame(call.name(), aggregate, frame.frame());
            nullable = aggregate.nullable();
        } else {
            var _ = resolver.resolve(call);
            throw notWindowFunction(Names.quote(call.name()));
        }
        if (resolver.names() != null) {
            resolver.names().spell(over, name(over, frameText, resolver.names()));
        }
        return block.windows().add(partitionBy, orderBy, bound, nullable);
    }

    private static AggregateCall overWindow(AggregateCall bound, Expr.Call call, WindowSpec spec) {
        if (call.distinct()) {
            throw VonkException.analysis(
                    "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED", "A window function takes no DISTINCT.");
        }
        if (call.filter() != null) {
            throw VonkException.analysis(
                    "UNSUPPORTED_FEATURE", "A window function takes no FILTER. Put a CASE in its argument.");
        }
        if (ONLY_OVER_WHOLE_PARTITIONS.contains(call.name()) && (!spec.orderBy().isEmpty() || spec.frame() != null)) {
            throw VonkException.analysis(
                    "INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC",
                    "The window of `" + call.name() + "` takes no ORDER BY and no frame.");
        }
        return bound;
    }

    /// `first` and `last` need only find their row.
    private static WindowCall overFrame(String name, AggregateCall call, Frame frame) {
        Integer position = PICKED_ROW.get(name);
        if (position == null) {
            return new Aggregated(call, frame);
        }
        boolean skipsNulls = call.arguments().size() > 1
                && Boolean.TRUE.equals(Constants.fold(call.arguments().getLast()));
        return new Pick(call.arguments().getFirst(), position, skipsNulls, new Literal(call.type(), null), frame);
    }

    private static String name(Expr.Over over, String frame, ColumnNames names) {
        List<Expr> partitionBy = over.window().partitionBy();
        List<Expr.SortKey> orderBy = over.window().orderBy();
        return names.text(over.function())
                + (over.ignoresNulls()
                                && over.function() instanceof Expr.Call call
                                && call.name().equals("nth_value")
                        ? " ignore nulls"
                        : "")
                + " OVER ("
                + (partitionBy.isEmpty()
                        ? ""
                        : partitionBy.stream().map(names::text).collect(joining(", ", "PARTITION BY ", " ")))
                + (orderBy.isEmpty()
                        ? ""
                        : orderBy.stream()
                                .map(key -> names.text(key.value())
                                        + (key.ascending() ? " ASC" : " DESC")
                                        + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
                                .collect(joining(", ", "ORDER BY ", " ")))
                + frame + ")";
    }

    private static VonkException notWindowFunction(String what) {
        return VonkException.analysis(
                "UNSUPPORTED_EXPR_FOR_WINDOW",
                what + " is neither a window function nor an aggregate, so it takes no OVER.");
    }
}
