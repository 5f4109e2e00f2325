package dev.vonk.syntax;

import dev.vonk.data.type.DataType;
import dev.vonk.syntax.Command.SaveMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The commands on variables and SQL functions, and those that run other statements.
public sealed interface ProceduralCommand {
    /// At least one of `type` and `initialValue` is given.
    record DeclareVariables(
            List<List<String>> names,
            @Nullable DataType type,
            @Nullable Expr initialValue,
            boolean replace) implements ProceduralCommand {}

    /// `SET VAR a = 1, b = DEFAULT`. The keyword DEFAULT is an [Expr.Name].
    record SetVariables(List<List<String>> targets, List<Expr> values) implements ProceduralCommand {}

    /// `SET VAR (a, b) = (query)`.
    record SetVariablesFromQuery(List<List<String>> targets, Relation query) implements ProceduralCommand {}

    record DropVariable(List<String> name, boolean ifExists) implements ProceduralCommand {}

    record ExecuteImmediate(Expr sql, List<List<String>> targets, List<Expr> arguments) implements ProceduralCommand {}

    record CreateFunction(List<String> name, boolean temporary, SaveMode mode, SqlFunction function)
            implements ProceduralCommand {}

    record DropFunction(List<String> name, boolean temporary, boolean ifExists) implements ProceduralCommand {}

    record RefreshFunction(List<String> name) implements ProceduralCommand {}

    /// `BEGIN ... END`.
    ///
    /// @param statements all that stand anywhere in `body`
    record RunScript(Step.Block body, List<Unparsed> statements) implements ProceduralCommand {}
}
