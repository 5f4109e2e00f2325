package dev.vonk.app.sql;

import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Relation;
import java.io.IOException;

/// Runs a query and writes its rows in one format.
interface Printer {
    void print(Session session, Relation query, Job job, Output output) throws IOException;

    /// For the one value of an EXPLAIN.
    default void printPlan(Session session, Relation plan, Job job, Output output) throws IOException {
        print(session, plan, job, output);
    }
}
