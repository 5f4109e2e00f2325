package dev.vonk.planner.analyzer;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.PythonFunction.Shape;
import dev.vonk.data.UserCode;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.syntax.Expr;

/// What calls of users' code share, whether it is [PythonCalls] or [BatchCalls] that binds them.
final class UserCalls {
    private UserCalls() {}

    static Expression resolve(UserCode code, Expr.Call call, ExpressionResolver resolver) {
        if (code instanceof PythonFunction python) {
            return PythonCalls.resolve(python, call, resolver);
        }
        if (code instanceof BatchCode batches) {
            return BatchCalls.resolve(batches, call, resolver);
        }
        FunctionCalls.requireScalarSyntax(call);
        return Call.ofUser(nameInPlan(call.name()), code, FunctionCalls.arguments(call, resolver));
    }

    /// As the call of a registered function is written.
    static Expr.Call asCall(Expr.UserCall call) {
        return Expr.Call.of(call.name(), call.arguments().toArray(Expr[]::new));
    }

    /// With brackets, so that no rule takes a user's `not` or `cast` for the built-in.
    static String nameInPlan(String name) {
        return "<" + name + ">";
    }

    static boolean isAggregate(UserCode code) {
        return code instanceof BatchCode.Aggregate
                || (code instanceof PythonFunction python && python.shape() == Shape.AGGREGATE);
    }

    /// A column is named after the function as it was registered, whatever the case in which the call has it.
    static void spell(UserCode code, Expr.Call call, ExpressionResolver resolver) {
        String name = code instanceof PythonFunction python
                ? python.name()
                : code instanceof BatchCode jvm ? jvm.name() : null;
        if (name != null && resolver.names() instanceof ColumnNames names) {
            names.spell(call, names.text(new Expr.UserCall(name, code, call.arguments())));
        }
    }
}
