package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.FrameWrite;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The result of [Dataset#write].
public final class DataFrameWriter {
    private final Session session;
    private final Relation rows;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable String format;
    private SaveMode mode = SaveMode.ERROR_IF_EXISTS;
    private List<String> partitionBy = List.of();
    private List<String> clusterBy = List.of();
    private List<String> bucketBy = List.of();
    private List<String> sortBy = List.of();
    private int buckets;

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

    public DataFrameWriter clusterBy(String... columns) {
        clusterBy = List.of(columns);
        return this;
    }

    public DataFrameWriter bucketBy(int count, String... columns) {
        buckets = count;
        bucketBy = List.of(columns);
        return this;
    }

    public DataFrameWriter sortBy(String... columns) {
        sortBy = List.of(columns);
        return this;
    }

    /// To the option `path`.
    public void save() {
        run(write().save(null, mode));
    }

    public void save(String path) {
        run(write().save(path, mode));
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

    public void orc(String path) {
        format("orc").save(path);
    }

    public void jdbc(String url, String table, Properties properties) {
        properties.stringPropertyNames().forEach(name -> option(name, properties.getProperty(name)));
        format("jdbc").option("url", url).option("dbtable", table).save();
    }

    public void parquet(String path) {
        format("parquet").save(path);
    }

    public void saveAsTable(String name) {
        run(write().saveAsTable(name, mode));
    }

    public void insertInto(String name) {
        run(write().insertInto(name, mode));
    }

    private FrameWrite write() {
        return new FrameWrite(
                rows, format, options, new Arrangement(partitionBy, clusterBy, bucketBy, sortBy, buckets));
    }

    private void run(Command command) {
        var _ = session.run(command, new Job());
    }
}
