package dev.vonk.planner.analyzer;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.PythonFunction.Use;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/// Calls of Python functions inside expressions.
final class PythonCalls {
    private PythonCalls() {}

    static Expression resolve(PythonFunction function, Expr.Call call, ExpressionResolver resolver) {
        return switch (function.shape()) {
            case SCALAR, ITERATOR -> bind(function, call, resolver);
            // Python needs a group whole, so the engine collects it, and the function runs on the result.
            case AGGREGATE -> {
                Expr row = Expr.Call.of("struct", values(call.arguments()).toArray(Expr[]::new));
                Column group = AggregateCalls.resolve(
                        new Expr.Call("collect_list", List.of(row), call.distinct(), call.filter(), call.origin()),
                        resolver);
                yield of(function.called(keywords(call.arguments()), -1), List.of(group));
            }
            case FRAMES, TABLE ->
                throw VonkException.analysis(
                        "NOT_A_SCALAR_FUNCTION",
                        Names.quote(function.name()) + " makes rows, so it cannot stand in an expression.");
        };
    }

    static AggregateCall overWindow(PythonFunction function, Expr.Call call, ExpressionResolver resolver) {
        Expression bound = bind(function.used(Use.OVER_WINDOW, function.type()), call, resolver);
        return new AggregateCall(
                PythonCall.OVER_WINDOW,
                List.of(bound),
                List.of(),
                false,
                null,
                function.type(),
                true,
                true,
                Mode.NEUTRAL);
    }

    private static Expression bind(PythonFunction function, Expr.Call call, ExpressionResolver resolver) {
        FunctionCalls.requireScalarSyntax(call);
        Expr.Call positional =
                Expr.Call.of(call.name(), values(call.arguments()).toArray(Expr[]::new));
        return of(function.called(keywords(call.arguments()), -1), FunctionCalls.arguments(positional, resolver));
    }

    static Call of(PythonFunction function, List<Expression> arguments) {
        return Call.ofUser(UserCalls.nameInPlan(function.name()), function, arguments);
    }

    /// The arguments without their names.
    static List<Expr> values(List<Expr> arguments) {
        return arguments.stream()
                .map(each -> each instanceof Expr.NamedArgument named ? named.value() : each)
                .toList();
    }

    static List<String> keywords(List<Expr> arguments) {
        List<String> keywords = new ArrayList<>();
        for (Expr argument : arguments) {
            if (argument instanceof Expr.NamedArgument named) {
                if (keywords.contains(named.name())) {
                    throw VonkException.analysis(
                            "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.DOUBLE_NAMED_ARGUMENT_REFERENCE",
                            "The argument " + Names.quote(named.name()) + " is given twice.");
                }
                keywords.add(named.name());
            } else if (!keywords.isEmpty()) {
                throw VonkException.analysis(
                        "UNEXPECTED_POSITIONAL_ARGUMENT", "An argument with no name cannot follow one with a name.");
            }
        }
        return List.copyOf(keywords);
    }
}
