package dev.vonk.planner.analyzer;

import dev.vonk.data.Settings;
import dev.vonk.data.UserCode;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.lambda.HigherOrder;
import dev.vonk.functions.nested.Generators;
import dev.vonk.functions.window.WindowFunctions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/// Finds the function behind a call, and binds it.
final class FunctionCalls {
    private FunctionCalls() {}

    static Expression resolve(Expr.Call call, ExpressionResolver resolver) {
        UserCode registered = resolver.context().query().catalog().userFunction(call.name());
        if (registered != null) {
            Expression bound = UserCalls.resolve(registered, call, resolver);
            UserCalls.spell(registered, call, resolver);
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
            return StructCalls.struct(call, resolver);
        }
        requireKnown(call.name());
        requireScalarSyntax(call);
        List<Expression> arguments = arguments(call, resolver);
        Settings settings = resolver.context().query().settings();
        return QueryTime.defines(call.name())
                ? QueryTime.bind(call.name(), arguments, mode)
                : Functions.bind(call.name(), SchemaArguments.parsed(call.name(), arguments, settings), mode);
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

    static void requireScalarSyntax(Expr.Call call) {
        if (call.distinct()
                || call.filter() != null
                || !WithinGroup.of(call).keys().isEmpty()) {
            throw VonkException.analysis(
                    "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX",
                    Names.quote(call.name()) + " is not an aggregate function, so it takes no "
                            + (call.distinct() ? "DISTINCT." : call.filter() != null ? "FILTER." : "WITHIN GROUP."));
        }
    }

    static void requireNoArguments(Expr.Call call) {
        requireScalarSyntax(call);
        requireNoArguments(call.name(), call.arguments());
    }

    static void requireNoArguments(String function, List<?> arguments) {
        if (!arguments.isEmpty()) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION", Names.quote(function) + " takes no arguments.");
        }
    }

    static void requireKnown(String name) {
        if (QueryTime.defines(name) || Functions.exists(name)) {
            return;
        }
        if (WindowFunctions.exists(name)) {
            throw VonkException.analysis(
                    "WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", Names.quote(name) + " needs an OVER clause.");
        }
        if (TableFunctions.isOnlyForTables(name)) {
            throw VonkException.analysis(
                    "UNRESOLVED_ROUTINE", Names.quote(name) + " gives a table, so it can stand only in FROM.");
        }
        if (SparkFunctions.has(name)) {
            throw VonkException.unsupported("the function " + Names.quote(name));
        }
        throw VonkException.analysis(
                "UNRESOLVED_ROUTINE",
                "There is no function " + Names.quote(name) + "." + SparkFunctions.didYouMean(name));
    }
}
