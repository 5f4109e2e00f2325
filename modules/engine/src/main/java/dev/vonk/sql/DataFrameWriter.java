package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The result of [Dataset#write].
public final class DataFrameWriter {
    private final Session session;
    private final Relation rows;
    private final Map<String, String> options = new HashMap<>();
    private @Nullable String format;
    private SaveMode mode = SaveMode.ERROR_IF_EXISTS;
    private List<String> partitionBy = List.of();

    DataFrameWriter(Session session, Relation rows) {
        this.session = session;
        this.rows = rows;
    }

    public DataFrameWriter format(String name) {
        format = name;
        return this;
    }

    public DataFrameWriter mode(String name) {
        mode = switch (name.toLowerCase(Locale.ROOT)) {
            case "overwrite" -> SaveMode.OVERWRITE;
            case "append" -> SaveMode.APPEND;
            case "ignore" -> SaveMode.IGNORE;
            case "error", "errorifexists", "default" -> SaveMode.ERROR_IF_EXISTS;
            default ->
                throw VonkException.analysis(
                        "INVALID_SAVE_MODE", "'" + name + "' is not overwrite, append, ignore or error.");
        };
        return this;
    }

    public DataFrameWriter option(String key, Object value) {
        options.put(key, value.toString());
        return this;
    }

    public DataFrameWriter options(Map<String, String> more) {
        options.putAll(more);
        return this;
    }

    public DataFrameWriter partitionBy(String... columns) {
        partitionBy = List.of(columns);
        return this;
    }

    public void save(String path) {
        run(new Command.Write(rows, format, path, mode, partitionBy, options));
    }

    public void csv(String path) {
        format("csv").save(path);
    }

    public void xml(String path) {
        format("xml").save(path);
    }

    public void text(String path) {
        format("text").save(path);
    }

    public void json(String path) {
        format("json").save(path);
    }

    public void parquet(String path) {
        format("parquet").save(path);
    }

    public void saveAsTable(String name) {
        Map<String, String> rest = new HashMap<>(options);
        String path = rest.remove("path");
        Arrangement arrangement = new Arrangement(partitionBy, List.of(), List.of(), List.of(), 0);
        run(new CreateTable(
                        SqlParser.multipartName(name),
                        mode,
                        List.of(),
                        new TableClauses(format, path, rest, arrangement, null, Map.of()),
                        rows)
                .command());
    }

    public void insertInto(String name) {
        if (!partitionBy.isEmpty()) {
            throw VonkException.analysis(
                    "TABLE_LAYOUT_MISMATCH", "insertInto keeps the table's partitions, and takes no partitionBy.");
        }
        run(new Insert(
                        SqlParser.multipartName(name),
                        mode == SaveMode.OVERWRITE,
                        List.of(),
                        false,
                        List.of(),
                        false,
                        options,
                        rows)
                .command());
    }

    private void run(Command command) {
        var _ = session.run(command, new Job());
    }
}
