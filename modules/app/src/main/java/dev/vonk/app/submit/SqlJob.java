package dev.vonk.app.submit;

import dev.vonk.app.sql.SqlCommand;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;

/// A file of SQL statements, whose results are printed as tables.
final class SqlJob implements JobKind {
    @Override
    public int run(Submission job, Engine engine) {
        if (!job.arguments().isEmpty()) {
            throw VonkException.unsupported("passing arguments to a .sql file");
        }
        return SqlCommand.runFile(job.file(), job.options(), engine);
    }
}
