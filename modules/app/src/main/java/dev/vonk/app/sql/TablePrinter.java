package dev.vonk.app.sql;

import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Relation;

/// The table of `df.show`, with no cell cut short.
record TablePrinter(int maxRows) implements Printer {
    @Override
    public void print(Session session, Relation query, Job job, Output output) {
        output.text()
                .append(session.show(query, maxRows, 0, false, job).stripTrailing())
                .append('\n');
    }
}
