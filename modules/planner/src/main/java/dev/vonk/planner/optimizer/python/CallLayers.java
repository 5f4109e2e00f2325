package dev.vonk.planner.optimizer.python;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.PythonFunction.Use;
import dev.vonk.data.error.VonkException;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Python;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// Takes the Python calls out of the expressions of one node, and stacks them in as few operators as their
/// dependencies allow. Equal calls run once, and a call under CASE, COALESCE, AND or OR runs only for the rows that
/// would have reached it.
final class CallLayers {
    /// The calls of one operator.
    private record Layer(List<PythonCall> calls, List<Column> columns) {}

    private record Taken(PythonCall call, List<Expression> guards, Column column) {}

    private final List<Layer> layers = new ArrayList<>();
    private final List<Taken> taken = new ArrayList<>();

    /// `expression` with a column in the place of each call.
    Expression extract(Expression expression) {
        return extract(expression, List.of());
    }

    /// The input with those columns added.
    LogicalPlan over(LogicalPlan input) {
        LogicalPlan plan = input;
        for (Layer layer : layers) {
            plan = new Python(plan, List.copyOf(layer.calls), null, List.of(), List.copyOf(layer.columns));
        }
        return plan;
    }

    /// `guards` are never null, and are all true for the rows that reach `expression`.
    private Expression extract(Expression expression, List<Expression> guards) {
        if (!PythonCall.isIn(expression)) {
            return expression;
        }
        if (PythonCall.of(expression) instanceof PythonCall call) {
            return take(call, call.seesPartition() ? List.of() : guards);
        }
        if (expression instanceof Call call
                && call.function().equals(Call.LET)
                && call.arguments().getLast() instanceof Expression.Lambda body
                && PythonCall.isIn(body)
                && call.arguments().stream().noneMatch(each -> each != body && Expressions.isVolatile(each))) {
            Map<Column, Expression> values = new HashMap<>();
            body.parameters().forEach(parameter -> values.put(parameter, call.argument(values.size())));
            return extract(Expressions.substitute(body.body(), values), guards);
        }
        if (expression instanceof Expression.Lambda lambda && readsParameters(lambda)) {
            throw VonkException.analysis(
                    "UNSUPPORTED_FEATURE.LAMBDA_FUNCTION_WITH_PYTHON_UDF",
                    "A Python function cannot take the parameter of a lambda. Pass it the whole array or map.");
        }
        List<Expression> passed = new ArrayList<>(guards);
        List<Expression> done = new ArrayList<>();
        return Expressions.mapChildren(expression, child -> {
            boolean isResult = expression instanceof Expression.Case && done.size() % 2 == 1;
            Expression result = extract(
                    child, isResult ? plus(passed, orElse(done.getLast(), Literal.FALSE)) : List.copyOf(passed));
            switch (expression) {
                case Expression.And _ -> passed.add(orElse(result, Literal.TRUE));
                case Expression.Or _ -> passed.add(isNotTrue(result));
                case Expression.Coalesce _ -> passed.add(Functions.bind(Call.IS_NULL, List.of(result), Mode.NEUTRAL));
                case Expression.Case _ when isResult -> passed.add(isNotTrue(done.getLast()));
                default -> {}
            }
            done.add(result);
            return result;
        });
    }

    private static boolean readsParameters(Expression.Lambda lambda) {
        return Expressions.contains(
                lambda.body(),
                node -> PythonCall.of(node) != null
                        && !Collections.disjoint(Expressions.columns(node), lambda.parameters()));
    }

    private Column take(PythonCall written, List<Expression> allGuards) {
        // A volatile guard would say something else when it is evaluated a second time.
        List<Expression> guards = allGuards.stream()
                .takeWhile(guard -> !Expressions.isVolatile(guard))
                .toList();
        PythonCall call = written.mapExpressions(argument -> extract(argument, guards));
        PythonFunction function = call.function();
        if (function.deterministic() && call.arguments().stream().noneMatch(Expressions::isVolatile)) {
            for (Taken earlier : taken) {
                if (earlier.call.equals(call) && guards.containsAll(earlier.guards)) {
                    return earlier.column;
                }
            }
        }
        Column column = Column.fresh(function.name(), function.type(), true);
        taken.add(new Taken(call, guards, column));
        place(guards.isEmpty() ? call : guarded(call, Expressions.and(guards)), column);
        return column;
    }

    private static PythonCall guarded(PythonCall call, Expression guard) {
        List<Expression> arguments = Expressions.mapAll(
                call.arguments(),
                argument -> Expressions.canFail(argument)
                        ? new Expression.Case(
                                List.of(new Expression.When(guard, argument)), new Literal(argument.type(), null))
                        : argument);
        return new PythonCall(call.function().used(Use.GUARDED, call.function().type()), plus(arguments, guard));
    }

    private void place(PythonCall call, Column column) {
        // The worker hands a result on to the next call itself, unless the engine must compute with it first.
        Set<Column> computedWith = new HashSet<>();
        call.arguments().stream()
                .filter(argument -> !(argument instanceof Column))
                .forEach(argument -> Expressions.collectColumns(argument, computedWith));
        Layer chosen = null;
        for (Layer layer : layers.reversed()) {
            if (call.seesPartition() || !Collections.disjoint(layer.columns, computedWith)) {
                break;
            }
            chosen = layer.calls.getFirst().seesPartition() ? chosen : layer;
            if (!Collections.disjoint(layer.columns, call.arguments())) {
                break;
            }
        }
        if (chosen == null) {
            chosen = new Layer(new ArrayList<>(), new ArrayList<>());
            layers.add(chosen);
        }
        chosen.calls.add(call);
        chosen.columns.add(column);
    }

    private static Expression orElse(Expression condition, Literal otherwise) {
        return new Expression.Coalesce(List.of(condition, otherwise));
    }

    private static Expression isNotTrue(Expression condition) {
        return Functions.bind(Call.NOT, List.of(orElse(condition, Literal.FALSE)), Mode.NEUTRAL);
    }

    private static List<Expression> plus(List<Expression> expressions, Expression last) {
        return Stream.concat(expressions.stream(), Stream.of(last)).toList();
    }
}
