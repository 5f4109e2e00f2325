package dev.vonk.functions.logic;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;

/// For a binder that would repeat an argument which is volatile: draws each argument once for each row, and runs the
/// function over the values.
public final class Once {
    private Once() {}

    public static Expression bind(Binding call) {
        List<Expression> arguments = new ArrayList<>(call.arguments());
        arguments.addFirst(Constants.string(call.name()));
        Expression body = body(call.name(), call.arguments(), call.mode());
        return new Binding("once", arguments, call.mode())
                .declared(body.type(), Expressions.canFail(body) ? Fails.IN_ANY_MODE : Fails.NEVER);
    }

    private static Expression body(String function, List<Expression> arguments, Mode mode) {
        List<Expression> inputs = new ArrayList<>();
        for (Expression argument : arguments) {
            inputs.add(new Input(inputs.size(), argument.type(), true));
        }
        return Functions.bind(function, inputs, mode);
    }

    @Scalar(
            names = "once",
            types = "const string, any... -> any",
            nulls = Nulls.HANDLED,
            readsMode = true,
            internal = true)
    static Kernel once(Site site) {
        List<Expression> arguments = site.call().arguments();
        Expression body = body(site.constant(0).toString(), arguments.subList(1, arguments.size()), site.mode());
        Evaluator evaluator = Evaluator.of(body, site.partition());
        return (values, count, scratch) ->
                evaluator.evaluate(new Batch(values.subList(1, values.size()), count), Selection.all(count), scratch);
    }
}
