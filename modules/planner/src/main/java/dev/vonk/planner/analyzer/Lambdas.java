package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.lambda.HigherOrder;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Calls of higher-order functions, whose lambdas are resolved once the other arguments have types.
final class Lambdas {
    /// How Spark writes any parameter in a column's name.
    static final String PARAMETER = "namedlambdavariable()";

    /// The names in a lambda's body: its parameters and those of the lambdas around it come before all else.
    record Parameters(List<Column> columns, Identifiers identifiers, ExpressionResolver.Lookup outside)
            implements ExpressionResolver.Lookup {
        @Override
        public @Nullable Reference find(Expr.Name name) {
            Reference found = among(this, name);
            return found != null ? found : outside.find(name);
        }

        static @Nullable Reference among(ExpressionResolver.Lookup lookup, Expr.Name name) {
            if (name.planId() != null || !(lookup instanceof Parameters(var columns, var identifiers, var outside))) {
                return null;
            }
            for (Column column : columns) {
                if (identifiers.same(column.name(), name.parts().getFirst())) {
                    return new Reference(
                            Attribute.of(column),
                            name.parts().subList(1, name.parts().size()));
                }
            }
            return among(outside, name);
        }
    }

    private Lambdas() {}

    static Expression resolve(Expr.Call call, ExpressionResolver resolver) {
        FunctionCalls.requireScalarSyntax(call);
        Mode mode = resolver.context().mode();
        List<Expression> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            arguments.add(
                    arguments.size() < HigherOrder.valueCount(call.name())
                            ? resolver.resolve(argument)
                            : lambda(argument, new Binding(call.name(), List.copyOf(arguments), mode), resolver));
        }
        Expression bound = Functions.bind(call.name(), arguments, mode);
        resolver.spell(call, () -> Objects.requireNonNull(resolver.names()).ofHigherOrder(call, arguments));
        return bound;
    }

    /// Any other expression in a lambda's place is the body of one that ignores its parameters.
    private static Lambda lambda(Expr argument, Binding before, ExpressionResolver resolver) {
        Expr.Lambda written = argument instanceof Expr.Lambda lambda ? lambda : new Expr.Lambda(List.of(), argument);
        List<String> names = written.parameters();
        List<Field> wanted = HigherOrder.parameters(before, names.size());
        Identifiers identifiers = resolver.context().identifiers();
        if (!names.isEmpty() && names.size() != wanted.size()) {
            throw VonkException.analysis(
                    "INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH",
                    "This lambda of " + Names.quote(before.name()) + " must have " + wanted.size() + " parameters, not "
                            + names.size() + ".");
        } else if (names.stream().map(identifiers::key).distinct().count() < names.size()) {
            throw VonkException.analysis(
                    "INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES",
                    "Two parameters of a lambda have the same name.");
        }
        List<Column> parameters = IntStream.range(0, wanted.size())
                .mapToObj(i -> Column.fresh(
                        names.isEmpty() ? "unused" : names.get(i),
                        wanted.get(i).type(),
                        wanted.get(i).nullable()))
                .toList();
        Expression body = resolver.lookingUp(
                        new Parameters(parameters.subList(0, names.size()), identifiers, resolver.lookup()))
                .resolve(written.body());
        if (Expressions.hasSubquery(body)) {
            throw VonkException.analysis(
                    "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION",
                    "A lambda cannot hold a subquery. Compute it in a column first.");
        }
        Aggregation aggregation = resolver.aggregation();
        if (aggregation != null && parameters.stream().anyMatch(aggregation::isReadByMeasure)) {
            throw VonkException.analysis(
                    "UNSUPPORTED_EXPR_FOR_OPERATOR",
                    "An aggregate function reads rows, so it cannot use a lambda's parameter.");
        }
        return new Lambda(parameters, body);
    }

    /// A form in which lambdas are equal whatever the ids of their parameters. The lambdas inside have it already.
    static Lambda canonical(Lambda lambda) {
        long firstId = -4L * (height(lambda.body()) + 1);
        Map<Column, Column> renamed = new LinkedHashMap<>();
        for (Column parameter : lambda.parameters()) {
            renamed.put(parameter, parameter.withId(firstId + renamed.size()));
        }
        return new Lambda(List.copyOf(renamed.values()), Expressions.substitute(lambda.body(), renamed));
    }

    private static int height(Expression expression) {
        return Expressions.children(expression).stream()
                        .mapToInt(Lambdas::height)
                        .max()
                        .orElse(0)
                + (expression instanceof Lambda ? 1 : 0);
    }

    static VonkException misplaced() {
        return VonkException.analysis(
                "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION",
                "Only a function such as `transform` or `filter` takes a lambda, after its other arguments.");
    }
}
