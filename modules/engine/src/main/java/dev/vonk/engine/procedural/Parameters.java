package dev.vonk.engine.procedural;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.functions.declare.Constants.fold;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.planner.analyzer.LiteralSql;
import dev.vonk.syntax.Bindings;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.Unparsed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Parses SQL in a session, which supplies what the text leaves open: settings, arguments and computed names.
public record Parameters(SessionCatalog catalog) {
    /// What may build an argument of `spark.sql` out of literals.
    private static final Set<String> CONSTRUCTORS =
            Set.of("array", "map", "struct", "named_struct", "map_from_arrays", "map_from_entries");

    /// A query may be parsed again for each action, so its arguments must be literals, which stay the same.
    public Statement parse(Unparsed sql, Map<String, Expr> named, List<Expr> positional) {
        Map<String, Bindings.Value> values = new HashMap<>();
        named.forEach((name, argument) -> values.put(name, literal(argument)));
        return bind(
                sql.withSettings(catalog.settings()),
                values,
                positional.stream().map(this::literal).toList());
    }

    Statement bind(Unparsed sql, Map<String, Bindings.Value> named, List<Bindings.Value> positional) {
        return SqlParser.under(catalog.settings(), () -> sql.parse(new Bindings(named, positional, this::identifier)));
    }

    Bindings.Value value(Expr argument) {
        Literal value = fold(Constants.resolve(
                argument,
                catalog,
                () -> analysis(
                        "UNSUPPORTED_EXPR_FOR_PARAMETER",
                        "A parameter's value cannot need a query. Put it in a variable first.")));
        return new Bindings.Value(Constants.unresolved(value), LiteralSql.of(value));
    }

    private Bindings.Value literal(Expr argument) {
        if (!isLiteral(argument)) {
            throw analysis(
                    "INVALID_SQL_ARG",
                    "An argument of sql() must be a literal, or an array, a map or a struct of literals.");
        }
        return value(argument);
    }

    private static boolean isLiteral(Expr argument) {
        return switch (argument) {
            case Expr.Literal _, Expr.TypedLiteral _ -> true;
            case Expr.Alias alias -> isLiteral(alias.value());
            case Expr.Cast cast -> isLiteral(cast.value());
            case Expr.Call call ->
                CONSTRUCTORS.contains(call.name()) && call.arguments().stream().allMatch(Parameters::isLiteral);
            default -> false;
        };
    }

    private String identifier(Expr argument) {
        Expression value = Constants.resolve(argument, catalog, () -> notConstantString("NOT_CONSTANT"));
        if (Expressions.isVolatile(value)) {
            throw notConstantString("NOT_CONSTANT");
        } else if (!(value.type() instanceof StringType)) {
            throw notConstantString("WRONG_TYPE");
        }
        Object text = fold(value).value();
        if (text == null) {
            throw notConstantString("NULL");
        }
        return text.toString();
    }

    private static VonkException notConstantString(String subCondition) {
        return analysis(
                "NOT_A_CONSTANT_STRING." + subCondition, "IDENTIFIER takes a constant string that is not NULL.");
    }
}
