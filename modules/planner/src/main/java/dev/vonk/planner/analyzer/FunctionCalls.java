package dev.vonk.planner.analyzer;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.UserCode;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.lambda.HigherOrder;
import dev.vonk.functions.nested.Generators;
import dev.vonk.functions.window.WindowFunctions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/// Finds the function behind a call, and binds it.
final class FunctionCalls {
    private FunctionCalls() {}

    /// The name gets brackets in the plan, so that no rule takes a user's `not` or `cast` for the built-in.
    static Expression ofUser(UserCode code, Expr.Call call, ExpressionResolver resolver) {
        if (code instanceof PythonFunction python) {
            return PythonCalls.resolve(python, call, resolver);
        }
        if (code instanceof BatchCode batches) {
            return BatchCalls.resolve(batches, call, resolver);
        }
        requireScalarSyntax(call);
        return Call.ofUser("<" + call.name() + ">", code, arguments(call, resolver));
    }

    static Expression resolve(Expr.Call call, ExpressionResolver resolver) {
        UserCode registered = resolver.context().query().catalog().userFunction(call.name());
        if (registered != null) {
            Expression bound = ofUser(registered, call, resolver);
            PythonCalls.spell(registered, call, resolver);
            return bound;
        }
        if (SqlFunctionCalls.find(call.name(), resolver.context()) instanceof Catalog.Routine routine) {
            return SqlFunctionCalls.scalar(routine, call, resolver);
        }
        if (NamedArguments.areAmong(call.arguments())) {
            return NamedArguments.resolve(call, resolver);
        }
        if (HigherOrder.valueCount(call.name()) > 0) {
            return Lambdas.resolve(call, resolver);
        }
        if (call.name().equals("arrays_zip")) {
            return StructCalls.zip(call, resolver);
        }
        if (call.name().equals("update_fields")) {
            return StructCalls.update(call, resolver);
        }
        if (Generators.exists(call.name())) {
            throw Generation.misplaced(call, resolver.clause());
        }
        if (Aggregates.exists(call.name())) {
            return AggregateCalls.resolve(call, resolver);
        }
        if (GroupingSets.defines(call.name())) {
            return GroupingSets.resolve(call, resolver);
        }
        if (TimeWindows.defines(call.name())) {
            return TimeWindows.resolve(call, resolver);
        }
        if (FileColumns.defines(call.name())) {
            return FileColumns.bind(call, resolver.namespace());
        }
        if (SessionFunctions.defines(call.name())) {
            return SessionFunctions.bind(call, resolver.context().query());
        }
        Mode mode = resolver.context().mode();
        if (LikeSeveral.defines(call.name())) {
            return LikeSeveral.bind(call.name(), arguments(call, resolver), mode);
        }
        if (call.name().equals("struct")) {
            requireScalarSyntax(call);
            return bind("named_struct", namedMembers(call, resolver), mode);
        }
        requireKnown(call.name());
        requireScalarSyntax(call);
        return bind(call.name(), arguments(call, resolver), mode);
    }

    static Expression bind(String name, List<Expression> arguments, Mode mode) {
        requireKnown(name);
        return QueryTime.defines(name)
                ? QueryTime.bind(name, arguments, mode)
                : Functions.bind(name, SchemaArguments.parsed(name, arguments), mode);
    }

    /// The arguments, with stars expanded.
    static List<Expression> arguments(Expr.Call call, ExpressionResolver resolver) {
        List<Expression> arguments = new ArrayList<>(call.arguments().size());
        for (Expr argument : call.arguments()) {
            if (Stars.isStar(argument, resolver)) {
                Stars.expand(argument, resolver).forEach(item -> arguments.add(item.value()));
            } else {
                arguments.add(resolver.resolve(argument));
            }
        }
        return arguments;
    }

    /// `struct` takes its members' names from the syntax of its arguments.
    private static List<Expression> namedMembers(Expr.Call call, ExpressionResolver resolver) {
        List<Expression> members = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.Star star) {
                for (Stars.Item item : Stars.expand(star, resolver)) {
                    members.addAll(List.of(Constants.string(item.name()), item.value()));
                }
                continue;
            }
            String name = ColumnNames.ofMember(argument, members.size() / 2);
            members.addAll(List.of(Constants.string(name), resolver.resolve(argument)));
        }
        return members;
    }

    static void requireScalarSyntax(Expr.Call call) {
        if (call.distinct()
                || call.filter() != null
                || !WithinGroup.of(call).keys().isEmpty()) {
            throw VonkException.analysis(
                    "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX",
                    Identifiers.quote(call.name()) + " is not an aggregate function, so it takes no "
                            + (call.distinct() ? "DISTINCT." : call.filter() != null ? "FILTER." : "WITHIN GROUP."));
        }
    }

    static void requireKnown(String name) {
        if (QueryTime.defines(name) || Functions.exists(name)) {
            return;
        }
        if (WindowFunctions.exists(name)) {
            throw VonkException.analysis(
                    "WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", Identifiers.quote(name) + " needs an OVER clause.");
        }
        List<String> sparks = Resources.lines("spark-functions.txt");
        if (sparks.contains(name)) {
            throw VonkException.unsupported("the function " + Identifiers.quote(name));
        }
        throw VonkException.analysis(
                "UNRESOLVED_ROUTINE",
                "There is no function " + Identifiers.quote(name) + "."
                        + Suggestions.didYouMean(
                                name,
                                sparks.stream()
                                        .filter(each -> Character.isLetter(each.charAt(0)))
                                        .toList()));
    }
}
