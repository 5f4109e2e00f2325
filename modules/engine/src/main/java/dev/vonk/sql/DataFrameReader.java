package dev.vonk.sql;

import dev.vonk.data.type.StructType;
import dev.vonk.engine.Job;
import dev.vonk.engine.ParsedStrings;
import dev.vonk.engine.Session;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The result of [SparkSession#read].
public final class DataFrameReader {
    private final Session session;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable String format;
    private @Nullable StructType schema;

    DataFrameReader(Session session) {
        this.session = session;
    }

    public DataFrameReader format(String name) {
        format = name;
        return this;
    }

    public DataFrameReader schema(StructType declared) {
        schema = declared;
        return this;
    }

    public DataFrameReader schema(String ddl) {
        return schema(SqlParser.under(session.settings(), () -> SqlParser.schema(ddl)));
    }

    public DataFrameReader option(String key, Object value) {
        options.put(key, value.toString());
        return this;
    }

    public DataFrameReader options(Map<String, String> more) {
        options.putAll(more);
        return this;
    }

    public Dataset<Row> load(String... paths) {
        return new Dataset<>(session, new Relation.Read(format, List.of(paths), Map.copyOf(options), schema), null);
    }

    public Dataset<Row> csv(String... paths) {
        return format("csv").load(paths);
    }

    public Dataset<Row> json(String... paths) {
        return format("json").load(paths);
    }

    public Dataset<Row> xml(String... paths) {
        return format("xml").load(paths);
    }

    public Dataset<Row> text(String... paths) {
        return format("text").load(paths);
    }

    public Dataset<String> textFile(String... paths) {
        return text(paths).select("value").as(Encoders.STRING());
    }

    /// Takes each string for a record.
    public Dataset<Row> csv(Dataset<String> records) {
        return parse("csv", records);
    }

    public Dataset<Row> json(Dataset<String> records) {
        return parse("json", records);
    }

    public Dataset<Row> xml(Dataset<String> records) {
        return parse("xml", records);
    }

    private Dataset<Row> parse(String syntax, Dataset<String> records) {
        return new Dataset<>(
                session, ParsedStrings.of(session, records.relation, syntax, schema, options, new Job()), null);
    }

    public Dataset<Row> orc(String... paths) {
        return format("orc").load(paths);
    }

    public Dataset<Row> jdbc(String url, String table, Properties properties) {
        properties.stringPropertyNames().forEach(name -> option(name, properties.getProperty(name)));
        return format("jdbc").option("url", url).option("dbtable", table).load();
    }

    /// In `partitions` ranges of `column`. The bounds place the cuts, and filter nothing.
    public Dataset<Row> jdbc(
            String url,
            String table,
            String column,
            long lowerBound,
            long upperBound,
            int partitions,
            Properties properties) {
        return option("partitionColumn", column)
                .option("lowerBound", lowerBound)
                .option("upperBound", upperBound)
                .option("numPartitions", partitions)
                .jdbc(url, table, properties);
    }

    /// With one partition for each condition, which is in the database's SQL.
    public Dataset<Row> jdbc(String url, String table, String[] predicates, Properties properties) {
        return options(JdbcOptions.withPredicates(Map.of(), List.of(predicates)))
                .jdbc(url, table, properties);
    }

    public Dataset<Row> parquet(String... paths) {
        return format("parquet").load(paths);
    }
}
