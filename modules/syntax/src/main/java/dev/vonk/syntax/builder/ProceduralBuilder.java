package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;

import dev.vonk.syntax.ProceduralCommand;
import dev.vonk.syntax.grammar.SqlGrammar.*;
import dev.vonk.syntax.grammar.SqlGrammar.CreateFunctionContext;
import dev.vonk.syntax.grammar.SqlGrammar.DeclareVariablesContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropFunctionContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropVariableContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExecuteImmediateContext;
import dev.vonk.syntax.grammar.SqlGrammar.ProceduralStatementContext;
import dev.vonk.syntax.grammar.SqlGrammar.RefreshFunctionContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetVariablesContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetVariablesFromQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.TargetsContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The commands on variables, and EXECUTE IMMEDIATE. Those on functions are in [FunctionBuilder].
final class ProceduralBuilder {
    private ProceduralBuilder() {}

    static ProceduralCommand statement(ProceduralStatementContext statement) {
        return switch (statement) {
            case DeclareVariablesContext declare -> declare(declare);
            case SetVariablesContext set ->
                new ProceduralCommand.SetVariables(
                        set.assignment().stream()
                                .map(each -> parts(each.multipartName()))
                                .toList(),
                        set.assignment().stream()
                                .map(each -> expression(each.expression()))
                                .toList());
            case SetVariablesFromQueryContext set ->
                new ProceduralCommand.SetVariablesFromQuery(targets(set.targets()), QueryBuilder.query(set.query()));
            case DropVariableContext drop ->
                new ProceduralCommand.DropVariable(parts(drop.multipartName()), drop.ifExists() != null);
            case ExecuteImmediateContext execute ->
                new ProceduralCommand.ExecuteImmediate(
                        expression(execute.expression()),
                        targets(execute.targets()),
                        execute.selectItem().stream()
                                .map(ExpressionBuilder::selectItem)
                                .toList());
            case CreateFunctionContext create -> FunctionBuilder.create(create);
            case DropFunctionContext drop -> FunctionBuilder.drop(drop);
            case RefreshFunctionContext refresh ->
                new ProceduralCommand.RefreshFunction(parts(refresh.multipartName()));
            default -> throw unhandled(statement);
        };
    }

    private static ProceduralCommand declare(DeclareVariablesContext declare) {
        if (declare.type() == null && declare.initialValue() == null) {
            throw error(
                    "INVALID_SQL_SYNTAX.VARIABLE_TYPE_OR_DEFAULT_REQUIRED",
                    "A variable needs a type, a default, or both.",
                    declare);
        }
        return new ProceduralCommand.DeclareVariables(
                declare.multipartName().stream().map(NameBuilder::parts).toList(),
                declare.type() == null ? null : TypeBuilder.castTarget(declare.type()),
                declare.initialValue() == null
                        ? null
                        : expression(declare.initialValue().expression()),
                declare.REPLACE() != null);
    }

    private static List<List<String>> targets(@Nullable TargetsContext targets) {
        return targets == null
                ? List.of()
                : targets.multipartName().stream().map(NameBuilder::parts).toList();
    }
}
