package dev.vonk.plan.expression;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A call that an operator hands to a Python worker.
public record PythonCall(PythonFunction function, List<Expression> arguments) {
    /// The aggregate that stands for its one argument, the call of a Python aggregate, over a window's frame.
    public static final String OVER_WINDOW = "<python>";

    /// What `expression` is, if it calls a Python function.
    public static @Nullable PythonCall of(Expression expression) {
        return expression instanceof Call call && call.code() instanceof PythonFunction function
                ? new PythonCall(function, call.arguments())
                : null;
    }

    public static boolean isIn(Expression expression) {
        return Expressions.contains(
                expression, node -> node instanceof Call call && call.code() instanceof PythonFunction);
    }

    /// In a physical plan, the argument that is the result of call number `call` of the same operator.
    public static Expression resultOf(int call, DataType type) {
        return new Expression.Input(-1 - call, type, true);
    }

    /// The number of the call whose result `argument` is, or -1.
    public static int source(Expression argument) {
        return argument instanceof Expression.Input input && input.position() < 0 ? -1 - input.position() : -1;
    }

    public PythonCall mapExpressions(UnaryOperator<Expression> change) {
        return new PythonCall(function, Expressions.mapAll(arguments, change));
    }

    /// Whether it gives one value for each row, rather than rows of its own.
    public boolean addsColumn() {
        return switch (function.shape()) {
            case SCALAR, ITERATOR, AGGREGATE -> true;
            case FRAMES -> false;
            case TABLE -> function.use() == PythonFunction.Use.LATERAL;
        };
    }

    /// Whether it runs once over all the rows of a partition, and so needs a worker to itself.
    public boolean seesPartition() {
        return switch (function.shape()) {
            case SCALAR -> false;
            case AGGREGATE -> function.use() == PythonFunction.Use.OVER_WINDOW;
            case ITERATOR, FRAMES, TABLE -> true;
        };
    }
}
