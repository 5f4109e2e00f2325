package dev.vonk.engine.procedural;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.functions.declare.Constants.fold;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.catalog.Variables;
import dev.vonk.engine.command.Answers;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Bindings;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.ProceduralCommand.ExecuteImmediate;
import dev.vonk.syntax.ProceduralCommand.RunScript;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.Unparsed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// EXECUTE IMMEDIATE. A script's variables serve its text, its arguments and its INTO, but the statement that it runs
/// does not see them.
record DynamicSql(ProceduralContext context) {
    /// A query with no INTO is returned, and not run.
    Relation run(ExecuteImmediate execute) {
        Statement statement = parse(execute);
        if (statement instanceof Command.Procedural(RunScript _, var _)) {
            throw analysis(
                    "SQL_SCRIPT_IN_EXECUTE_IMMEDIATE", "EXECUTE IMMEDIATE runs one statement, and not a script.");
        } else if (execute.targets().isEmpty()) {
            return Variables.within(null, () -> context.answer(statement));
        }
        if (!(statement instanceof Relation query)) {
            throw analysis("INVALID_STATEMENT_FOR_EXECUTE_INTO", "With INTO, EXECUTE IMMEDIATE must run a query.");
        }
        VariableCommands variables = new VariableCommands(context);
        variables.setFromQuery(
                variables.targets(execute.targets()), Variables.within(null, () -> context.analyze(query)));
        context.namesChanged();
        return Answers.NO_ROWS;
    }

    private Statement parse(ExecuteImmediate execute) {
        Parameters parameters = new Parameters(context.catalog());
        Unparsed sql = Unparsed.of(text(execute.sql())).withSettings(context.settings());
        List<Bindings.Value> positional =
                execute.arguments().stream().map(parameters::value).toList();
        Map<String, Bindings.Value> named = new HashMap<>();
        for (int i = 0; sql.needsNamedArguments() && i < positional.size(); i++) {
            String name = nameOf(execute.arguments().get(i));
            if (name == null) {
                throw analysis(
                        "ALL_PARAMETERS_MUST_BE_NAMED",
                        "The statement has :name markers, so each value of USING needs AS and a name.");
            } else if (named.put(name, positional.get(i)) != null) {
                throw analysis(
                        "EXEC_IMMEDIATE_DUPLICATE_ARGUMENT_ALIASES", "USING gives " + Names.quote(name) + " twice.");
            }
        }
        return Variables.within(null, () -> parameters.bind(sql, named, positional));
    }

    private String text(Expr sql) {
        Expression value = Constants.resolve(sql, context.catalog(), DynamicSql::notText);
        if (!(value.type() instanceof StringType)) {
            throw notText();
        }
        Object text = fold(value).value();
        if (text == null) {
            throw analysis("NULL_QUERY_STRING_EXECUTE_IMMEDIATE", "EXECUTE IMMEDIATE is given NULL for its statement.");
        }
        return text.toString();
    }

    private static @Nullable String nameOf(Expr argument) {
        return switch (argument) {
            case Expr.Alias alias -> alias.name();
            case Expr.Name variable -> variable.parts().getLast();
            default -> null;
        };
    }

    private static VonkException notText() {
        return analysis(
                "INVALID_EXPR_TYPE_FOR_QUERY_EXECUTE_IMMEDIATE",
                "EXECUTE IMMEDIATE takes a constant string, or a variable that holds one.");
    }
}
