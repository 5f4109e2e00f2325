package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Puts arguments that are given by name, as in `f(x => 1)`, in their places.
final class NamedArguments {
    /// @param fallback what an optional parameter is when no argument is given for it
    record Parameter(String name, @Nullable Expr fallback) {}

    private NamedArguments() {}

    static boolean areAmong(List<Expr> arguments) {
        for (Expr argument : arguments) {
            if (argument instanceof Expr.NamedArgument) {
                return true;
            }
        }
        return false;
    }

    /// A call of a built-in function, which is named as if it had been written with positions.
    static Expression resolve(Expr.Call call, ExpressionResolver resolver) {
        if (!Aggregates.exists(call.name())) {
            FunctionCalls.requireKnown(call.name());
        }
        Expr.Call positional = new Expr.Call(
                call.name(), positional(call.name(), call.arguments()), call.distinct(), call.filter(), call.origin());
        Expression resolved = resolver.resolve(positional);
        resolver.spell(call, () -> Objects.requireNonNull(resolver.names()).text(positional));
        return resolved;
    }

    /// The arguments of a built-in function, by the parameters that `parameter-names.txt` gives it.
    static List<Expr> positional(String function, List<Expr> arguments) {
        if (!areAmong(arguments)) {
            return arguments;
        }
        for (String line : Resources.lines("parameter-names.txt")) {
            List<String> words = List.of(line.split(" +", -1));
            if (words.getFirst().equals(function)) {
                return arrange(
                        function,
                        words.stream().skip(1).map(NamedArguments::parameter).toList(),
                        arguments);
            }
        }
        throw VonkException.analysis(
                "NAMED_PARAMETERS_NOT_SUPPORTED", Names.quote(function) + " takes its arguments by position only.");
    }

    /// One argument for each of `parameters`, in their order.
    static List<Expr> arrange(String function, List<Parameter> parameters, List<Expr> arguments) {
        List<String> names = parameters.stream().map(Parameter::name).toList();
        String routine = Names.quote(function);
        Map<String, Expr> given = new HashMap<>();
        int byPosition = (int) arguments.stream()
                .takeWhile(argument -> !(argument instanceof Expr.NamedArgument))
                .count();
        if (byPosition > parameters.size()) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    routine + " takes at most " + parameters.size() + " arguments.");
        }
        for (int i = 0; i < byPosition; i++) {
            given.put(names.get(i), arguments.get(i));
        }
        for (Expr argument : arguments.subList(byPosition, arguments.size())) {
            if (!(argument instanceof Expr.NamedArgument(String written, Expr value, var origin))) {
                throw VonkException.analysis(
                                "UNEXPECTED_POSITIONAL_ARGUMENT",
                                "In the call of " + routine + ", the arguments with no name must come first.")
                        .at(Syntax.origin(argument));
            }
            String name =
                    names.stream().filter(written::equalsIgnoreCase).findFirst().orElse(written);
            if (!names.contains(name)) {
                throw VonkException.analysis(
                                "UNRECOGNIZED_PARAMETER_NAME",
                                routine + " has no parameter " + Names.quote(name) + "."
                                        + Suggestions.didYouMean(name, names))
                        .at(origin);
            } else if (given.put(name, value) != null) {
                throw VonkException.analysis(
                                "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT."
                                        + (names.indexOf(name) < byPosition
                                                ? "BOTH_POSITIONAL_AND_NAMED"
                                                : "DOUBLE_NAMED_ARGUMENT_REFERENCE"),
                                routine + " is given " + Names.quote(name) + " twice.")
                        .at(origin);
            }
        }
        List<Expr> arranged = new ArrayList<>();
        for (Parameter parameter : parameters) {
            Expr value = given.getOrDefault(parameter.name(), parameter.fallback());
            if (value == null) {
                throw VonkException.analysis(
                        "REQUIRED_PARAMETER_NOT_FOUND",
                        routine + " needs an argument for " + Names.quote(parameter.name()) + ".");
            }
            arranged.add(value);
        }
        return arranged;
    }

    static VonkException misplaced(Expr.NamedArgument argument) {
        return VonkException.analysis(
                "NAMED_PARAMETERS_NOT_SUPPORTED",
                "The argument " + Names.quote(argument.name()) + " cannot be given by name here.");
    }

    private static Parameter parameter(String declaration) {
        String[] parts = declaration.split("=", 2);
        return new Parameter(parts[0], parts.length == 1 ? null : SqlParser.expression(parts[1]));
    }
}
