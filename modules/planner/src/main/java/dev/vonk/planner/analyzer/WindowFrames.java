package dev.vonk.planner.analyzer;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall.Bound;
import dev.vonk.plan.expression.WindowCall.Frame;
import dev.vonk.syntax.WindowSpec;
import dev.vonk.syntax.WindowSpec.Edge;
import dev.vonk.syntax.WindowSpec.Offset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Checks a window's frame against its sort keys, and types its bounds.
record WindowFrames(List<SortKey> orderBy, ExpressionResolver resolver) {
    /// `distance` is negative for a preceding bound.
    private record Resolved(
            Bound bound, String text, @Nullable Expression distance) {}

    /// A frame, and how Spark writes it in a column's name.
    record Spelled(Frame frame, String text) {}

    Spelled resolve(WindowSpec.@Nullable Frame written) {
        WindowSpec.Frame frame = written != null
                ? written
                : new WindowSpec.Frame(
                        orderBy.isEmpty(),
                        Edge.UNBOUNDED_PRECEDING,
                        orderBy.isEmpty() ? Edge.UNBOUNDED_FOLLOWING : Edge.CURRENT_ROW);
        if (frame.lower() == Edge.UNBOUNDED_FOLLOWING || frame.upper() == Edge.UNBOUNDED_PRECEDING) {
            throw mismatch(
                    "SPECIFIED_WINDOW_FRAME_INVALID_BOUND",
                    "A frame cannot begin after the partition's end, or end before its start.");
        }
        boolean whole = frame.lower() == Edge.UNBOUNDED_PRECEDING && frame.upper() == Edge.UNBOUNDED_FOLLOWING;
        if (!frame.countsRows() && !whole && orderBy.isEmpty()) {
            throw mismatch("RANGE_FRAME_WITHOUT_ORDER", "A RANGE frame needs an ORDER BY.");
        }
        Resolved lower = bound(frame.lower(), frame.countsRows());
        Resolved upper = bound(frame.upper(), frame.countsRows());
        if (lower.distance != null && upper.distance != null) {
            if (!lower.distance.type().equals(upper.distance.type())) {
                throw mismatch("SPECIFIED_WINDOW_FRAME_DIFF_TYPES", "The two bounds of a frame must have one type.");
            }
            if (Values.compare(Constants.fold(lower.distance), Constants.fold(upper.distance)) > 0) {
                throw mismatch("SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON", "A frame cannot begin after it ends.");
            }
        }
        return new Spelled(
                new Frame(lower.bound, upper.bound),
                (frame.countsRows() ? "ROWS" : "RANGE") + " BETWEEN " + lower.text + " AND " + upper.text);
    }

    private Resolved bound(WindowSpec.Bound written, boolean countsRows) {
        if (!(written instanceof Offset offset)) {
            Bound current = countsRows ? new Bound.Rows(0) : new Bound.Peers();
            return new Resolved(
                    written == Edge.CURRENT_ROW ? current : new Bound.Unbounded(),
                    written.toString().replace('_', ' '),
                    null);
        }
        Expression value = resolver.resolve(offset.distance());
        if (!Constants.isFoldable(value)) {
            throw mismatch("SPECIFIED_WINDOW_FRAME_WITHOUT_FOLDABLE", "A frame's bound must be a constant.");
        }
        Expression signed = offset.preceding() ? call("negative", value) : value;
        Expression distance = countsRows ? signed : fitToKey(signed);
        String text = resolver.names() == null ? "" : resolver.names().text(offset.distance());
        // Spark sees a preceding bound as a negation, and no longer does once it has cast it.
        text = !offset.preceding()
                ? text + " FOLLOWING"
                : distance == signed ? text + " PRECEDING" : "(- " + text + ") FOLLOWING";
        if (!countsRows) {
            return new Resolved(valueBound(distance), text, distance);
        }
        if (distance.type() != SimpleType.INT || !(Constants.fold(distance) instanceof Long rows)) {
            throw mismatch("SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE", "The bound of a ROWS frame must be an INT.");
        }
        return new Resolved(new Bound.Rows(rows), text, distance);
    }

    private Expression fitToKey(Expression distance) {
        if (orderBy.size() > 1) {
            throw mismatch("RANGE_FRAME_MULTI_ORDER", "A RANGE frame with a distance needs exactly one sort key.");
        }
        DataType key = orderBy.getFirst().value().type();
        DataType given = distance.type();
        boolean isMoment = key == SimpleType.DATE || key == SimpleType.TIMESTAMP || key == SimpleType.TIMESTAMP_NTZ;
        boolean isFinerThanKey = key == SimpleType.DATE
                && given instanceof IntervalType interval
                && interval.end().compareTo(Unit.DAY) > 0;
        if (isMoment && !given.isNumeric() && !(given instanceof StringType) && !isFinerThanKey
                || key == SimpleType.DATE && given == SimpleType.INT) {
            return distance;
        }
        if (!key.isNumeric() && !(key instanceof IntervalType)) {
            throw mismatch(
                    "RANGE_FRAME_INVALID_TYPE",
                    "A distance of type " + given.sql() + " does not suit a sort key of type " + key.sql() + ".");
        }
        return Functions.cast(distance, key, resolver.context().mode());
    }

    private Bound valueBound(Expression distance) {
        Mode mode = resolver.context().mode();
        SortKey key = orderBy.getFirst();
        Expression limit = call(key.ascending() ? "+" : "-", key.value(), distance);
        DataType common = Coercion.commonType(List.of(key.value().type(), limit.type()), mode)
                .orElse(limit.type());
        return new Bound.Value(Functions.cast(key.value(), common, mode), Functions.cast(limit, common, mode));
    }

    private Expression call(String function, Expression... arguments) {
        return Functions.bind(function, List.of(arguments), resolver.context().mode());
    }

    private static VonkException mismatch(String subCondition, String reason) {
        return VonkException.analysis("DATATYPE_MISMATCH." + subCondition, reason);
    }
}
