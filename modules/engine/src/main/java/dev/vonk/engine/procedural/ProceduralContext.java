package dev.vonk.engine.procedural;

import dev.vonk.engine.command.CommandContext;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Statement;

/// What a command that runs other statements needs of its session.
public interface ProceduralContext extends CommandContext {
    /// Runs a command and returns its rows. A query is only checked, and returned as it is.
    Relation answer(Statement statement);

    /// Has the session forget what names meant.
    void namesChanged();
}
