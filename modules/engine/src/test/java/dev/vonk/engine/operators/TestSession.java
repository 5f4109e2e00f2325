package dev.vonk.engine.operators;

import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/// A session with a memory pool of its own, over tables that a test makes from boxed values.
final class TestSession implements AutoCloseable {
    final MemoryPool memory;
    final Session session;
    private final Engine engine;

    TestSession(long memoryLimit, Map<String, String> settings) {
        memory = new MemoryPool(memoryLimit);
        engine = new Engine(new Settings(settings), memory);
        session = engine.newSession();
    }

    TestSession(Map<String, String> settings) {
        this(1L << 30, settings);
    }

    /// Batch size, partitions, spilling the path of exchanges and the join strategy, all at random.
    static TestSession random(Random random) {
        return new TestSession(Map.of(
                "spark.vonk.batchSize",
                List.of("1", "5", "64", "2048").get(random.nextInt(4)),
                "spark.default.parallelism",
                String.valueOf(1 + random.nextInt(4)),
                "spark.vonk.memory.forceSpill",
                String.valueOf(random.nextInt(5) < 2),
                "spark.vonk.exchange.forceDisk",
                String.valueOf(random.nextInt(3) == 0),
                "spark.vonk.join.strategy",
                List.of("auto", "auto", "auto", "merge", "merge", "shuffle_hash", "broadcast", "shuffle_replicate_nl")
                        .get(random.nextInt(8))));
    }

    Session newSession() {
        return engine.newSession();
    }

    /// Its columns are `c0`, `c1` and so on.
    void createTable(String name, List<DataType> types, List<List<Object>> rows) {
        List<Field> fields = new ArrayList<>();
        types.forEach(type -> fields.add(new Field("c" + fields.size(), type, true)));
        BatchBuilder builder = new BatchBuilder(types, rows.size());
        rows.forEach(builder::appendRow);
        Relation table = new Relation.Local(new StructType(fields), List.of(builder.build()));
        session.run(new Command.CreateTemporaryView(name, table, true), new Job());
    }

    static Relation query(String sql) {
        return (Relation) SqlParser.statement(sql);
    }

    List<List<Object>> rows(String sql) {
        return rows(query(sql));
    }

    List<List<Object>> rows(Relation query) {
        List<List<Object>> rows = new ArrayList<>();
        try (Result result = session.execute(query, new Job())) {
            for (Batch batch; (batch = result.next()) != null; ) {
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (DataType type : result.schema().types()) {
                        values.add(Values.get(type, batch.column(values.size()), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    @Override
    public void close() {
        engine.close();
    }
}
