package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.datetime.TimeBuckets;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.expression.WindowCall.Bound;
import dev.vonk.plan.expression.WindowCall.Frame;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `window` and `session_window` in one query block. The call adds a column of that name to the block's input: a
/// struct of a start and an end. Rows with no time are dropped, and a row that lies in several windows is repeated.
final class TimeWindows {
    private static final String WINDOW = "window";
    private static final String SESSION = "session_window";

    private sealed interface Shape {
        Expression time();
    }

    private record Regular(Expression time, long length, long slide, long offset) implements Shape {}

    /// Each row's own session, until it is merged with those that it meets.
    private record Session(Expression time, Expression end) implements Shape {}

    private record Added(Shape shape, Column column) {}

    private final Aggregation aggregation;
    private final Mode mode;
    private @Nullable Added added;

    TimeWindows(Aggregation aggregation, Mode mode) {
        this.aggregation = aggregation;
        this.mode = mode;
    }

    static boolean defines(String function) {
        return function.equals(WINDOW) || function.equals(SESSION);
    }

    static Expression resolve(Expr.Call call, ExpressionResolver resolver) {
        FunctionCalls.requireScalarSyntax(call);
        Namespace namespace = resolver.namespace();
        TimeWindows windows = namespace.timeWindows();
        if (windows == null) {
            throw VonkException.unsupported(Names.quote(call.name()) + " outside a select list or GROUP BY");
        }
        ExpressionResolver ofInput = new ExpressionResolver(
                resolver.context(), namespace, Clause.GROUP_BY, namespace::findInInput, null, resolver.names());
        return windows.add(new Binding(call.name(), FunctionCalls.arguments(call, ofInput), windows.mode));
    }

    /// Resolves the calls in GROUP BY ahead of the select list, which may name their column.
    static void resolveAhead(List<Expr> groupBy, Namespace namespace, Context context) {
        for (Expr key : groupBy) {
            if (key instanceof Expr.Call call && defines(call.name())) {
                var _ = ExpressionResolver.of(context, namespace, Clause.GROUP_BY)
                        .resolve(call);
            }
        }
    }

    /// What `name` means if it starts with the added column.
    @Nullable
    Reference find(Expr.Name name, Identifiers identifiers) {
        return name.planId() == null ? scope().find(name.parts(), identifiers) : null;
    }

    Scope scope() {
        return added == null ? Scope.EMPTY : Scope.of(List.of(added.column()));
    }

    private Column add(Binding call) {
        Shape shape = call.name().equals(SESSION) ? session(call) : regular(call);
        if (added == null) {
            DataType type = shape.time().type();
            StructType bounds = new StructType(List.of(new Field("start", type, true), new Field("end", type, true)));
            added = new Added(shape, Column.fresh(call.name(), bounds, false));
            aggregation.addToInput(added.column());
        } else if (!added.shape().equals(shape)) {
            throw VonkException.unsupported("several different time windows in one select list");
        }
        return added.column();
    }

    private static Session session(Binding call) {
        if (call.count() != 2) {
            throw call.wrongCount("2");
        }
        Expression time = TimeBuckets.time(call);
        return new Session(time, call.call("session_end", time, call.argument(1)));
    }

    private static Regular regular(Binding call) {
        if (call.count() < 2 || call.count() > 4) {
            throw call.wrongCount("2, 3 or 4");
        }
        long length = TimeBuckets.length(call, 1);
        long slide = call.count() > 2 ? TimeBuckets.length(call, 2) : length;
        long offset = call.count() > 3 ? TimeBuckets.length(call, 3) : 0;
        if (length <= 0 || slide <= 0) {
            throw call.mismatch("VALUE_OUT_OF_RANGE", "the length and the slide must be above zero");
        } else if (slide > length || offset >= slide || offset <= -slide) {
            throw call.mismatch(
                    "PARAMETER_CONSTRAINT_VIOLATION",
                    "the slide cannot exceed the length, and the offset must be below the slide");
        }
        return new Regular(TimeBuckets.time(call), length, slide, offset);
    }

    /// `input` with the added column, if there is one.
    LogicalPlan plan(LogicalPlan input) {
        if (added == null) {
            return input;
        }
        List<Assignment> computed = new ArrayList<>();
        Column time = Projections.asColumn(added.shape().time(), computed);
        LogicalPlan rows = new Filter(Projections.extend(input, computed), call("isnotnull", time));
        return switch (added.shape()) {
            case Regular(var _, long length, long slide, long offset)
            when slide == length -> {
                Expression start = call("last_window_start", time, micros(slide), micros(offset));
                yield withBounds(rows, added.column(), start, call("add_micros", start, micros(length)));
            }
            case Regular(var _, long length, long slide, long offset) -> {
                Column start = Column.fresh("start", time.type(), false);
                Expression starts = call("window_starts", time, micros(length), micros(slide), micros(offset));
                yield withBounds(
                        new Generate(rows, starts, false, false, List.of(start)),
                        added.column(),
                        start,
                        call("add_micros", start, micros(length)));
            }
            case Session(var _, Expression end) -> sessions(rows, added.column(), time, end);
        };
    }

    /// Where the session is a grouping key, those that meet among the rows with equal other keys become one.
    private LogicalPlan sessions(LogicalPlan input, Column column, Column start, Expression ownEnd) {
        List<Assignment> computed = new ArrayList<>();
        Column end = Projections.asColumn(ownEnd, computed);
        LogicalPlan rows = new Filter(Projections.extend(input, computed), call(">", end, start));
        if (!aggregation.isReadByKey(column)) {
            return withBounds(rows, column, start, end);
        }
        List<Expression> keys = aggregation.keyValues().stream()
                .filter(key -> !Expressions.contains(key, column::equals))
                .toList();
        List<SortKey> byStart = List.of(new SortKey(start, true, true));
        Windows windows = new Windows();
        Column reach = greatest(windows, end, keys, byStart, new Bound.Rows(-1));
        Expression opening = call("if", call("<=", start, reach), new Literal(start.type(), null), start);
        Column first = greatest(windows, opening, keys, byStart, new Bound.Peers());
        List<Expression> session = new ArrayList<>(keys);
        session.add(first);
        Column last = greatest(windows, end, session, List.of(), new Bound.Unbounded());
        return withBounds(windows.plan(rows, each -> each), column, first, last);
    }

    private Column greatest(Windows windows, Expression value, List<Expression> keys, List<SortKey> order, Bound upTo) {
        Frame frame = new Frame(new Bound.Unbounded(), upTo);
        return windows.add(
                keys, order, new WindowCall.Aggregated(Aggregates.bind("max", List.of(value), mode), frame), true);
    }

    private LogicalPlan withBounds(LogicalPlan rows, Column column, Expression start, Expression end) {
        Expression bounds = call("named_struct", Constants.string("start"), start, Constants.string("end"), end);
        return Projections.extend(rows, List.of(new Assignment(column, Functions.cast(bounds, column.type(), mode))));
    }

    private Expression call(String function, Expression... arguments) {
        return Functions.bind(function, List.of(arguments), mode);
    }

    private static Literal micros(long count) {
        return new Literal(SimpleType.LONG, count);
    }
}
