package dev.vonk.sql;

import dev.vonk.data.Settings;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Engine;
import dev.vonk.engine.HostEngine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.engine.rdd.Frames;
import dev.vonk.libraries.workspace.Workspace;
import dev.vonk.planner.analyzer.KeptViews;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.rdd.JavaSparkContext;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.Unparsed;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A session in this process, with its own settings and temporary views. Any number of threads may use it.
public final class SparkSession implements AutoCloseable {
    private static @Nullable SparkSession shared;

    private final Engine engine;
    private final boolean ownsEngine;
    private final Session session;

    private SparkSession(Map<String, String> settings) {
        Engine host = HostEngine.get();
        Settings start = host == null
                ? Workspace.sessionSettings(Workspace.find().map(Workspace::read), settings, System.err::println)
                : host.settings();
        if (host != null) {
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                start = start.with(setting.getKey(), setting.getValue());
            }
        }
        // As in Spark, the job's own master wins over the command line's.
        boolean hosted = host != null && clusterOf(start).equals(clusterOf(host.settings()));
        engine = host != null && hosted ? host : new Engine(start);
        ownsEngine = !hosted;
        session = engine.newSession();
        if (hosted) {
            settings.forEach(session::set);
        }
    }

    /// Empty for this process alone.
    private static String clusterOf(Settings settings) {
        return settings.lookUp("spark.master").orElse("").replaceFirst("^local(\\[.*])?$", "");
    }

    private static synchronized SparkSession sharedWith(Map<String, String> settings) {
        SparkSession spark = shared == null ? new SparkSession(settings) : shared;
        settings.forEach(spark.session::set);
        shared = spark;
        return spark;
    }

    public static Builder builder() {
        return new Builder();
    }

    /// A command runs at once. A query is checked, and runs when its rows are asked for.
    public Dataset<Row> sql(String statement) {
        return dataset(statement, session.parse(statement));
    }

    /// With values for the statement's `:name` markers. Each is what [functions#lit] takes.
    public Dataset<Row> sql(String statement, Map<String, ?> arguments) {
        Map<String, Expr> named = new HashMap<>();
        arguments.forEach((name, value) -> named.put(name, Arguments.value(value)));
        return dataset(statement, session.parse(Unparsed.of(statement), named, List.of()));
    }

    /// With values for the statement's `?` markers.
    public Dataset<Row> sql(String statement, @Nullable Object[] arguments) {
        List<Expr> positional = Arrays.stream(arguments).map(Arguments::value).toList();
        return dataset(statement, session.parse(Unparsed.of(statement), Map.of(), positional));
    }

    public Dataset<Row> table(String name) {
        return dataset(name, new Relation.Named(SqlParser.multipartName(name), null));
    }

    /// A query keeps the temporary views that it was made from.
    private Dataset<Row> dataset(String text, Statement statement) {
        Relation rows = session.run(statement, new Job());
        return dataset(
                statement instanceof Relation && session.catalog().keepViews(text) instanceof KeptViews views
                        ? new Relation.Pinned(rows, views)
                        : rows);
    }

    private Dataset<Row> dataset(Relation relation) {
        return new Dataset<>(session, relation, null);
    }

    Session session() {
        return session;
    }

    public DataFrameReader read() {
        return new DataFrameReader(session);
    }

    public UdfRegistration udf() {
        return new UdfRegistration(session);
    }

    public Dataset<Long> range(long end) {
        return range(0, end);
    }

    public Dataset<Long> range(long start, long end) {
        return new Dataset<>(session, new Relation.Range(start, end, 1, null), Encoders.LONG());
    }

    public <T> Dataset<T> createDataset(List<T> values, Encoder<T> encoder) {
        return new Dataset<>(
                session,
                Relation.Local.of(
                        encoder.schema(), values.stream().map(encoder::encode).toList()),
                encoder);
    }

    public Dataset<Row> createDataFrame(List<Row> rows, StructType schema) {
        return createDataset(rows, Encoders.row(schema)).toDF();
    }

    public <T> Dataset<Row> createDataFrame(List<T> beans, Class<T> type) {
        return createDataset(beans, Encoders.bean(type)).toDF();
    }

    /// The rows are computed when a query first needs them, and are then kept.
    public <T> Dataset<T> createDataset(JavaRDD<T> records, Encoder<T> encoder) {
        return new Dataset<>(session, Frames.toRelation(records.rdd(), encoder.schema(), encoder::encode), encoder);
    }

    public Dataset<Row> createDataFrame(JavaRDD<Row> rows, StructType schema) {
        return createDataset(rows, Encoders.row(schema)).toDF();
    }

    public <T> Dataset<Row> createDataFrame(JavaRDD<T> beans, Class<T> type) {
        return createDataset(beans, Encoders.bean(type)).toDF();
    }

    /// The door to RDDs.
    public JavaSparkContext sparkContext() {
        return new JavaSparkContext(session.rdds(), this::close);
    }

    public void stop() {
        close();
    }

    @Override
    public void close() {
        synchronized (SparkSession.class) {
            shared = shared == this ? null : shared;
        }
        session.close();
        if (ownsEngine) {
            engine.close();
        }
    }

    /// A session starts from the workspace around the current folder, if there is one, and then gets these
    /// settings.
    public static final class Builder {
        private final Map<String, String> settings = new LinkedHashMap<>();

        private Builder() {}

        public Builder config(String key, String value) {
            settings.put(key, value);
            return this;
        }

        public Builder appName(String name) {
            return config("spark.app.name", name);
        }

        /// A cluster, or a local master, whose number is for RDDs: queries use all cores.
        public Builder master(String master) {

            return config("spark.master", master);
        }

        /// A session of its own.
        public SparkSession create() {
            return new SparkSession(settings);
        }

        /// The session that this method returned before, with this builder's settings applied, unless it was
        /// closed.
        public SparkSession getOrCreate() {
            return sharedWith(settings);
        }
    }
}
