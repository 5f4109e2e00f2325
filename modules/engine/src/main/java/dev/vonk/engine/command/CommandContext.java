package dev.vonk.engine.command;

import dev.vonk.data.Bytes;
import dev.vonk.data.Settings;
import dev.vonk.engine.Result;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.frame.HeldRows;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.TableWrite;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import java.util.List;

/// What a command needs of the session that runs it.
public interface CommandContext {
    SessionCatalog catalog();

    LogicalPlan analyze(Relation query);

    RowScope scope(Relation target, List<Relation.Cte> ctes);

    Result execute(LogicalPlan plan);

    /// Runs the query, and keeps its rows until the caller closes them.
    HeldRows hold(LogicalPlan plan);

    boolean isCached(LogicalPlan plan);

    /// Runs a command that is part of this one.
    void run(Command command);

    void checkCancelled();

    /// Runs the query, hands its rows to the writers of `target`, and returns their reports.
    List<Bytes> fill(TableWrite.Target target, LogicalPlan rows);

    /// Has the session analyse its queries anew, since files have changed.
    void filesChanged();

    default Settings settings() {
        return catalog().settings();
    }

    /// Writes the rows, and calls the write off if that or `commit` fails.
    default void write(TableWrite write, LogicalPlan rows, Runnable commit) {
        try {
            write.accept(fill(write.target(), rows));
            commit.run();
        } catch (RuntimeException | Error failure) {
            write.abort();
            throw failure;
        } finally {
            filesChanged();
        }
    }
}
