package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// How names compare, which `spark.sql.caseSensitive` decides.
enum Identifiers {
    EXACT,
    ANY_CASE;

    boolean same(String one, String other) {
        return this == EXACT ? one.equals(other) : one.equalsIgnoreCase(other);
    }

    /// A form of `name` that is equal for names that are the same.
    String key(String name) {
        return this == EXACT ? name : name.toLowerCase(Locale.ROOT);
    }

    void requireDistinct(List<String> columnNames) {
        Set<String> seen = new HashSet<>();
        for (String name : columnNames) {
            if (!seen.add(key(name))) {
                throw VonkException.analysis(
                        "COLUMN_ALREADY_EXISTS", "There are two columns called " + Names.quote(name) + ". Rename one.");
            }
        }
    }
}
