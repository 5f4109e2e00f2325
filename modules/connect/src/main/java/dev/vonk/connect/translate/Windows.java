package dev.vonk.connect.translate;

import dev.vonk.data.type.SimpleType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.WindowSpec;
import dev.vonk.syntax.WindowSpec.Bound;
import dev.vonk.syntax.WindowSpec.Edge;
import dev.vonk.syntax.WindowSpec.Frame;
import dev.vonk.syntax.WindowSpec.Offset;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.Expression.Window.WindowFrame;

/// Translates `column.over(window)`.
record Windows(Expressions expressions) {
    Expr over(Expression.Window window) {
        WindowSpec spec = new WindowSpec(
                expressions.all(window.getPartitionSpecList()),
                window.getOrderSpecList().stream().map(expressions::sortKey).toList(),
                window.hasFrameSpec() ? frame(window.getFrameSpec()) : null);
        return new Expr.Over(expressions.one(window.getWindowFunction()), false, spec, null);
    }

    private Frame frame(WindowFrame frame) {
        return new Frame(
                frame.getFrameType() == WindowFrame.FrameType.FRAME_TYPE_ROW,
                bound(frame.getLower(), Edge.UNBOUNDED_PRECEDING),
                bound(frame.getUpper(), Edge.UNBOUNDED_FOLLOWING));
    }

    private Bound bound(WindowFrame.FrameBoundary boundary, Edge unbounded) {
        if (!boundary.hasValue()) {
            return boundary.getCurrentRow() ? Edge.CURRENT_ROW : unbounded;
        }
        Expr distance = expressions.one(boundary.getValue());
        return distance instanceof Expr.Literal(var type, Long value) && type == SimpleType.LONG
                ? Offset.following(value)
                : new Offset(distance, false);
    }
}
