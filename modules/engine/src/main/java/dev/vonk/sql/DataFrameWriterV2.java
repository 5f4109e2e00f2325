package dev.vonk.sql;

import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameWrite;
import dev.vonk.syntax.FrameWrite.Action;
import dev.vonk.syntax.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The result of [Dataset#writeTo].
public final class DataFrameWriterV2 {
    private final Session session;
    private final Relation rows;
    private final String table;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> properties = new HashMap<>();
    private @Nullable String provider;
    private List<Expr> partitionedBy = List.of();
    private List<String> clusterBy = List.of();

    DataFrameWriterV2(Session session, Relation rows, String table) {
        this.session = session;
        this.rows = rows;
        this.table = table;
    }

    public DataFrameWriterV2 using(String format) {
        provider = format;
        return this;
    }

    public DataFrameWriterV2 option(String key, Object value) {
        return options(Map.of(key, value.toString()));
    }

    public DataFrameWriterV2 options(Map<String, String> more) {
        options.putAll(more);
        return this;
    }

    public DataFrameWriterV2 tableProperty(String key, String value) {
        properties.put(key, value);
        return this;
    }

    public DataFrameWriterV2 partitionedBy(Column... columns) {
        partitionedBy = Stream.of(columns).map(Column::expr).toList();
        return this;
    }

    public DataFrameWriterV2 clusterBy(String... columns) {
        clusterBy = List.of(columns);
        return this;
    }

    public void create() {
        run(Action.CREATE);
    }

    public void replace() {
        run(Action.REPLACE);
    }

    public void createOrReplace() {
        run(Action.CREATE_OR_REPLACE);
    }

    public void append() {
        run(Action.APPEND);
    }

    public void overwritePartitions() {
        run(Action.OVERWRITE_PARTITIONS);
    }

    public void overwrite(Column condition) {
        var _ = session.run(write().overwrite(table, condition.expr()), new Job());
    }

    private void run(Action action) {
        var _ = session.run(write().writeTo(table, action, properties), new Job());
    }

    private FrameWrite write() {
        return new FrameWrite(rows, provider, options, FrameWrite.arrangement(partitionedBy, clusterBy));
    }
}
