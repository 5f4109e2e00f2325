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

    /// A cell would show the plan's line breaks as `\n`.
    @Override
    public void printPlan(Session session, Relation plan, Job job, Output output) {
        Object text = session.collect(plan, job).getFirst().getFirst();
        output.text().append(String.valueOf(text).stripTrailing()).append('\n');
    }
}
