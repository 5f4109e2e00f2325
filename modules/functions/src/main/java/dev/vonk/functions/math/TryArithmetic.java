package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Registry;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import java.util.ArrayList;
import java.util.List;

/// `try_add` and its kin: the operator's own code, with null for each row that fails.
final class TryArithmetic {
    private TryArithmetic() {}

    @Scalar(
            names = "try_add",
            types = "any, any",
            about = "The sum, or NULL if it overflows.",
            example = "try_add(2147483647, 1) => NULL")
    static Expression add(Binding call) {
        return tried(call, "+");
    }

    @Scalar(
            names = "try_subtract",
            types = "any, any",
            about = "The difference, or NULL if it overflows.",
            example = "try_subtract(3, 1) => 2")
    static Expression subtract(Binding call) {
        return tried(call, "-");
    }

    @Scalar(
            names = "try_multiply",
            types = "any, any",
            about = "The product, or NULL if it overflows.",
            example = "try_multiply(65536, 65536) => NULL")
    static Expression multiply(Binding call) {
        return tried(call, "*");
    }

    @Scalar(
            names = "try_divide",
            types = "any, any",
            about = "The quotient, or NULL if the divisor is zero or it overflows.",
            example = "try_divide(1, 0) => NULL")
    static Expression divide(Binding call) {
        return tried(call, "/");
    }

    @Scalar(
            names = "try_mod",
            types = "any, any",
            about = "The remainder, or NULL if the divisor is zero.",
            example = "try_mod(7, 0) => NULL")
    static Expression remainder(Binding call) {
        return tried(call, "%");
    }

    private static Expression tried(Binding call, String operator) {
        Expression tried = guard(call.call(operator, call.argument(0), call.argument(1)), call);
        return tried instanceof Call top ? Binding.withNullable(top, true) : tried;
    }

    /// Guards what the operator turned into, implicit casts included, but not the operands themselves.
    private static Expression guard(Expression bound, Binding call) {
        if (!(bound instanceof Call step) || call.arguments().contains(bound)) {
            return bound;
        }
        List<Expression> operands = new ArrayList<>();
        step.arguments().forEach(operand -> operands.add(guard(operand, call)));
        if (!step.traits().canFail() && step.mode().ansi()) {
            return step.withArguments(operands);
        }
        operands.addFirst(Constants.string(step.function()));
        return new Binding("try_operator", operands, step.mode()).declared(step.type());
    }

    @Scalar(
            names = "try_operator",
            types = "const string, any... -> any",
            nulls = Nulls.STRICT_AND_MORE,
            readsMode = true,
            internal = true)
    static Kernel tryOperator(Site site) {
        Call call = site.call();
        Call operator = new Call(
                site.constant(0).toString(),
                call.arguments().subList(1, call.arguments().size()),
                call.type(),
                true,
                new Call.Traits(true, false, true),
                call.mode());
        Kernel kernel = Registry.kernel(new Site(operator, site.partition(), true));
        return (arguments, count, scratch) ->
                attempt(kernel, site.type(), new Batch(arguments.subList(1, arguments.size()), count), scratch);
    }

    /// A few overflows of dates and intervals throw rather than fail their row. Those are found row by row.
    private static Vector attempt(Kernel kernel, DataType type, Batch operands, Scratch scratch) {
        try {
            return kernel.apply(operands.columns(), operands.size(), scratch);
        } catch (VonkException _) {
            if (operands.size() == 1) {
                return ConstantVector.of(type, null, 1);
            }
            VectorBuilder results = VectorBuilder.of(type, operands.size());
            for (int row = 0; row < operands.size(); row++) {
                results.append(attempt(
                        kernel, type, operands.take(new Selection(new int[] {row}, 1), scratch), scratch));
            }
            return results.build();
        }
    }
}
