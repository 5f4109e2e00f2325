package dev.vonk.app.sql;

import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlScript;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.Unparsed;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/// Runs scripts in one session, and prints their results.
final class ScriptRunner {
    private final Session session;
    private final Printer printer;
    private Job job = new Job();
    private boolean cancelled;

    ScriptRunner(Session session, Printer printer) {
        this.session = session;
        this.printer = printer;
    }

    /// Stops at the first statement that fails.
    void run(String script) throws IOException {
        synchronized (this) {
            cancelled = false;
        }
        for (Unparsed statement : SqlScript.statements(script)) {
            Job current = nextJob();
            if (statement.origin() instanceof Origin(String text, int start, int end)) {
                current.state().labelSql(text.substring(start, end));
            }
            try (ProgressBar progress = new ProgressBar(current)) {
                Statement parsed = session.parse(statement, Map.of(), List.of());
                Relation rows = session.run(parsed, current);
                if (!session.schema(rows).fields().isEmpty()) {
                    Output output = new Output(progress);
                    if (parsed instanceof Command.Explain) {
                        printer.printPlan(session, rows, current, output);
                    } else {
                        printer.print(session, rows, current, output);
                    }
                    output.flush();
                }
            } catch (VonkException failure) {
                session.reportFailure(current, failure);
                throw failure;
            }
        }
    }

    /// Makes the running script fail, even if it is between two statements. For any thread.
    synchronized void cancel() {
        cancelled = true;
        job.cancel();
    }

    private synchronized Job nextJob() {
        if (!cancelled) {
            job = new Job();
        }
        return job;
    }
}
