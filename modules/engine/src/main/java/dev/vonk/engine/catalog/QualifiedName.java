package dev.vonk.engine.catalog;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.type.Names;
import dev.vonk.planner.analyzer.Catalog;
import java.util.List;
import java.util.regex.Pattern;

/// The whole name of a table, a view or a function.
///
/// @param database empty for a session's temporary view
public record QualifiedName(String database, String name) {
    public static final String CATALOG = Catalog.NAME;
    public static final String DEFAULT_DATABASE = "default";
    public static final String GLOBAL_VIEWS = "global_temp";

    /// Stands for a database where a session's variable is noted among the things that a view reads.
    static final String VARIABLES = "system.session";

    /// Leaves room for a suffix within the 255 bytes that file systems allow.
    private static final Pattern STORABLE = Pattern.compile("\\w{1,200}");

    /// Stored names become the names of files and folders, so they hold no character that means anything in a
    /// path.
    public static boolean isStorable(String name) {
        return STORABLE.matcher(name).matches();
    }

    public static String requireStorable(String name) {
        if (!isStorable(name)) {
            throw analysis(
                    "INVALID_SCHEMA_OR_RELATION_NAME",
                    quote(name)
                            + " cannot name a database, a table or a view: use up to 200 of the characters a-z, 0-9 and _.");
        }
        return name;
    }

    public boolean isTemporary() {
        return database.isEmpty() || database.equals(GLOBAL_VIEWS) || database.equals(VARIABLES);
    }

    public List<String> parts() {
        if (isTemporary()) {
            return database.isEmpty() ? List.of(name) : List.of(database, name);
        }
        return List.of(CATALOG, database, name);
    }

    public String quoted() {
        return quote(parts());
    }

    @Override
    public String toString() {
        return parts().stream().map(Names::quoteIfNeeded).collect(joining("."));
    }
}
