package dev.vonk.engine;

import dev.vonk.data.Settings;
import dev.vonk.data.type.StructType;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Statement;
import java.util.List;

/// One user's settings and temporary views. Every interface (Connect, the command line, the Java API) works through
/// this, from any thread.
public final class Session {
    public Settings settings() {
        throw new UnsupportedOperationException();
    }

    public void set(String key, String value) {
        throw new UnsupportedOperationException();
    }

    public void unset(String key) {
        throw new UnsupportedOperationException();
    }

    /// Runs a command at once and returns its rows as a local relation. A query is only checked, and returned as
    /// it is.
    public Relation run(Statement statement, Job job) {
        throw new UnsupportedOperationException();
    }

    public StructType schema(Relation relation) {
        throw new UnsupportedOperationException();
    }

    public Result execute(Relation relation, Job job) {
        throw new UnsupportedOperationException();
    }

    /// The text of `df.show`. A `truncate` of 0 cuts no cell short.
    public String show(Relation relation, int rows, int truncate, boolean vertical, Job job) {
        throw new UnsupportedOperationException();
    }

    public String explain(Relation relation, boolean extended) {
        throw new UnsupportedOperationException();
    }

    public List<String> viewNames() {
        throw new UnsupportedOperationException();
    }

    /// Returns whether there was such a view.
    public boolean dropView(String name) {
        throw new UnsupportedOperationException();
    }
}
