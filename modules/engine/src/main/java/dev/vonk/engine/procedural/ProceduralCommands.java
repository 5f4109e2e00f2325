package dev.vonk.engine.procedural;

import static dev.vonk.engine.command.Answers.NO_ROWS;

import dev.vonk.syntax.ProceduralCommand;
import dev.vonk.syntax.ProceduralCommand.CreateFunction;
import dev.vonk.syntax.ProceduralCommand.DeclareVariables;
import dev.vonk.syntax.ProceduralCommand.DropFunction;
import dev.vonk.syntax.ProceduralCommand.DropVariable;
import dev.vonk.syntax.ProceduralCommand.ExecuteImmediate;
import dev.vonk.syntax.ProceduralCommand.RefreshFunction;
import dev.vonk.syntax.ProceduralCommand.RunScript;
import dev.vonk.syntax.ProceduralCommand.SetVariables;
import dev.vonk.syntax.ProceduralCommand.SetVariablesFromQuery;
import dev.vonk.syntax.Relation;

/// Hands each procedural command to the class for its job.
public final class ProceduralCommands {
    private ProceduralCommands() {}

    public static Relation run(ProceduralCommand command, ProceduralContext context) {
        VariableCommands variables = new VariableCommands(context);
        FunctionCommands functions = new FunctionCommands(context.catalog());
        switch (command) {
            case RunScript script -> {
                return new Interpreter(context).run(script);
            }
            case ExecuteImmediate execute -> {
                return new DynamicSql(context).run(execute);
            }
            case DeclareVariables declare -> variables.declare(declare);
            case SetVariables set -> variables.set(set);
            case SetVariablesFromQuery set ->
                variables.setFromQuery(variables.targets(set.targets()), context.analyze(set.query()));
            case DropVariable drop -> variables.drop(drop);
            case CreateFunction create -> functions.create(create);
            case DropFunction drop -> functions.drop(drop);
            case RefreshFunction refresh -> functions.refresh(refresh);
        }
        context.namesChanged();
        return NO_ROWS;
    }
}
