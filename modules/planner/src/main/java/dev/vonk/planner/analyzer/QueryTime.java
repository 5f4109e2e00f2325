package dev.vonk.planner.analyzer;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.datetime.Now;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// `current_timestamp` and its kin, which give one moment throughout an execution and another in the next. An analysed
/// plan, which a view or a DataFrame may keep for long, holds a call that no evaluator knows, and [#fix] replaces it.
public final class QueryTime {
    private static final Map<String, DataType> FUNCTIONS = Map.of(
            "current_timestamp", SimpleType.TIMESTAMP,
            "now", SimpleType.TIMESTAMP,
            "localtimestamp", SimpleType.TIMESTAMP_NTZ,
            "current_date", SimpleType.DATE,
            "curdate", SimpleType.DATE);

    private QueryTime() {}

    /// The plan for an execution that starts at `now`.
    public static LogicalPlan fix(LogicalPlan plan, Instant now) {
        return Plans.transformExpressions(plan, fixing(now));
    }

    /// For a value that is needed during analysis.
    static Expression asOfNow(Expression expression) {
        return Expressions.transformWithSubqueries(expression, fixing(Instant.now()));
    }

    private static Literal literal(Instant now) {
        return new Literal(SimpleType.TIMESTAMP, ChronoUnit.MICROS.between(Instant.EPOCH, now));
    }

    static boolean defines(String function) {
        return FUNCTIONS.containsKey(function);
    }

    static Expression bind(String function, List<Expression> arguments, Mode mode) {
        FunctionCalls.requireNoArguments(function, arguments);
        return Functions.cast(Now.INSTANT, requireNonNull(FUNCTIONS.get(function)), mode);
    }

    static boolean isReadBy(Expression expression) {
        return Expressions.contains(expression, Now.INSTANT::equals);
    }

    private static UnaryOperator<Expression> fixing(Instant now) {
        Literal time = literal(now);
        return node -> Now.INSTANT.equals(node) ? time : node;
    }
}
