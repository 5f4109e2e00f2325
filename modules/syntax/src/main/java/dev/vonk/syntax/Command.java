package dev.vonk.syntax;

import dev.vonk.data.error.Origin;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public sealed interface Command extends Statement {
    /// A view of a DataFrame: what it reads is looked up once, now.
    record CreateTemporaryView(String name, Relation query, boolean replace) implements Command {}

    /// `origin` is where errors point that have no place of their own.
    record OnCatalog(CatalogCommand command, @Nullable Origin origin) implements Command {}

    /// `ctes` are those of a WITH before the statement.
    record OnRows(
            RowChange change,
            List<Relation.Cte> ctes,
            @Nullable Origin origin) implements Command {}

    record Procedural(ProceduralCommand command, @Nullable Origin origin) implements Command {}

    /// `SET key = value`. With no value it shows the setting, and with no key all that were set.
    record Set(@Nullable String key, @Nullable String value) implements Command {}

    record AddJars(List<String> locations) implements Command {}

    /// With no key, resets all settings.
    record Reset(@Nullable String key) implements Command {}

    /// With a `query`, `name` becomes a temporary view of it.
    record Cache(List<String> name, @Nullable Relation query, boolean lazy) implements Command {}

    record Uncache(List<String> name, boolean ifExists) implements Command {}

    record ClearCache() implements Command {}

    record Explain(Statement statement, ExplainMode mode) implements Command {}

    /// `df.write.save(path)`. With no `format`, the session's default one.
    record Write(
            Relation input,
            @Nullable String format,
            String path,
            SaveMode mode,
            List<String> partitionBy,
            List<String> clusterBy,
            Map<String, String> options)
            implements Command {
        public Write(
                Relation input,
                @Nullable String format,
                String path,
                SaveMode mode,
                List<String> partitionBy,
                Map<String, String> options) {
            this(input, format, path, mode, partitionBy, List.of(), options);
        }
    }

    enum SaveMode {
        ERROR_IF_EXISTS,
        APPEND,
        OVERWRITE,
        IGNORE
    }
}
