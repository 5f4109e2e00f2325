package dev.vonk.planner.analyzer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls of SQL functions. The body takes the call's place, so the optimizer and the operators never meet one.
public final class SqlFunctionCalls {
    private static final int LONGEST_NAME = 3;

    private SqlFunctionCalls() {}

    /// Whether Spark has a function of this name, whether or not Vonk has it.
    public static boolean isBuiltIn(String name) {
        return Functions.exists(name) || SparkFunctions.has(name);
    }

    /// A name with no database means a built-in function before a user's.
    static Catalog.@Nullable Routine find(String name, Context context) {
        if (isBuiltIn(name)) {
            return null;
        }
        List<String> parts = List.of(name.split("\\.", -1));
        if (parts.size() > LONGEST_NAME) {
            throw VonkException.analysis(
                    "IDENTIFIER_TOO_MANY_NAME_PARTS",
                    "A function's name has at most three parts, unlike " + Names.quote(parts) + ".");
        }
        return context.query().catalog().function(parts).orElse(null);
    }

    static Expression scalar(Catalog.Routine routine, Expr.Call call, ExpressionResolver resolver) {
        if (routine.function().returnsTable()) {
            throw VonkException.analysis(
                    "NOT_A_SCALAR_FUNCTION", Names.quote(routine.name()) + " gives a table, so it belongs after FROM.");
        }
        FunctionCalls.requireScalarSyntax(call);
        FunctionBody body = new FunctionBody(routine);
        List<Expression> arguments = arguments(routine, body, call, resolver);
        return Inlining.into(body.value(resolver.context().mode()), body.parameters(), arguments);
    }

    static Resolved table(Catalog.Routine routine, Relation.TableFunction call, Context context) {
        if (!routine.function().returnsTable()) {
            throw VonkException.analysis(
                    "NOT_A_TABLE_FUNCTION", Names.quote(routine.name()) + " gives a value, and not a table.");
        }
        FunctionBody body = new FunctionBody(routine);
        List<Expression> arguments = arguments(
                routine,
                body,
                new Expr.Call(call.name(), call.arguments(), false, null, call.origin()),
                ExpressionResolver.ofConstants(context, Clause.TABLE_ARGUMENT));
        if (context.outer() == null) {
            arguments = arguments.stream().map(SqlFunctionCalls::drawn).toList();
        }
        return Resolved.leaf(Inlining.into(body.rows(context.mode()), body.parameters(), arguments))
                .qualifiedAs(routine.name().getLast());
    }

    /// A table function that is called once has the value of a volatile argument drawn now.
    private static Expression drawn(Expression argument) {
        return Expressions.isVolatile(argument) && !QueryTime.isReadBy(argument) && !Expressions.hasSubquery(argument)
                ? new Expression.Literal(argument.type(), Constants.fold(argument))
                : argument;
    }

    /// One for each parameter, and of its type.
    private static List<Expression> arguments(
            Catalog.Routine routine, FunctionBody body, Expr.Call call, ExpressionResolver resolver) {
        List<NamedArguments.Parameter> parameters = routine.function().parameters().stream()
                .map(each -> new NamedArguments.Parameter(
                        each.name(), each.defaultValue() == null ? null : body.parse(each.defaultValue())))
                .toList();
        List<Expression> values = new ArrayList<>();
        List<Expr> written = call.arguments();
        if (NamedArguments.areAmong(written)) {
            written = NamedArguments.arrange(routine.name().getLast(), parameters, written);
            for (Expr argument : written) {
                values.add(
                        isDefault(argument, parameters.get(values.size()))
                                ? body.defaultValue(argument, resolver.names())
                                : resolver.resolve(argument));
            }
        } else {
            values.addAll(FunctionCalls.arguments(call, resolver));
            long required =
                    parameters.stream().filter(each -> each.fallback() == null).count();
            if (values.size() < required || values.size() > parameters.size()) {
                throw VonkException.analysis(
                        "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                        Names.quote(routine.name()) + " takes "
                                + (required < parameters.size() ? required + " to " : "") + parameters.size()
                                + " arguments, and is given " + values.size() + ".");
            }
            for (NamedArguments.Parameter omitted : parameters.subList(values.size(), parameters.size())) {
                values.add(body.defaultValue(requireNonNull(omitted.fallback()), null));
            }
        }
        List<Expr> shown = written;
        resolver.spell(
                call,
                () -> shown.stream()
                        .map(requireNonNull(resolver.names())::text)
                        .collect(joining(", ", String.join(".", routine.name()) + "(", ")")));
        List<Expression> arguments = new ArrayList<>();
        for (Column parameter : body.parameters()) {
            arguments.add(Functions.cast(
                    values.get(arguments.size()),
                    parameter.type(),
                    resolver.context().mode()));
        }
        return arguments;
    }

    @SuppressWarnings("ReferenceEquality") // An argument that is written like the default is still the caller's.
    private static boolean isDefault(Expr argument, NamedArguments.Parameter parameter) {
        return argument == parameter.fallback();
    }
}
