package dev.vonk.engine.random;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Setting;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Relation;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/// Random tables and settings, in Vonk with and without its optimizer and in DuckDB, on which queries are compared.
final class Trial implements AutoCloseable {
    private static final String STRUCT = "named_struct('x', %s, 'y', %s)";
    private static final int TABLES = 4;

    final List<RandomTable> tables;
    private final Session optimized;
    private final Session plain;
    private final Connection duckDb;
    private final StringBuilder setUp = new StringBuilder();

    /// What became of a query.
    enum Verdict {
        AGREED,
        /// With rows, which says more than agreeing on none.
        AGREED_ON_ROWS,
        /// DuckDB does not run it, so only Vonk's two answers were compared.
        NOT_IN_DUCKDB
    }

    Trial(long seed, Engine engine, Path folder) throws SQLException {
        Dice dice = new Dice(~seed);
        tables = IntStream.range(0, TABLES)
                .mapToObj(i -> RandomTable.of("t" + i, dice))
                .toList();
        optimized = engine.newSession();
        plain = engine.newSession();
        plain.set(Setting.OPTIMIZER.key(), "false");
        plain.set("spark.sql.adaptive.enabled", "false");
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        tellDuckDb("SET threads = 1");
        for (RandomTable table : tables) {
            tellDuckDb("CREATE TABLE " + table.name() + " AS " + table.query("struct_pack(x := %s, y := %s)"));
            create(table, dice, folder.resolve(seed + table.name()).toString());
        }
        tellDuckDb("PRAGMA disable_optimizer");
        set("spark.default.parallelism", dice.pick("1", "2", "3"));
        set("spark.sql.shuffle.partitions", dice.pick("1", "3", "4"));
        set(Setting.BATCH_SIZE.key(), dice.pick("3", "16", "2048", "2048"));
        set(Setting.EXCHANGES_ON_DISK.key(), String.valueOf(dice.oneIn(12)));
        set("spark.vonk.memory.forceSpill", String.valueOf(dice.oneIn(12)));
        if (dice.oneIn(8)) {
            set("spark.sql.autoBroadcastJoinThreshold", dice.pick("-1", "200"));
        }
    }

    /// As local rows, as Parquet files, or as local rows that pass for many more.
    private void create(RandomTable table, Dice dice, String path) {
        Relation query = (Relation) plain.parse(table.query(STRUCT));
        Relation.Local rows = Relation.Local.of(plain.schema(query), plain.collect(query, new Job()));
        String form = table.rows() == 0
                ? "local"
                : dice.pick("local", "parquet", "parquet", "overestimated", "overestimated");
        setUp.append("CREATE TEMPORARY VIEW " + table.name() + " AS " + table.query(STRUCT) + "; -- " + form + "\n");
        Relation source = rows;
        if (form.equals("parquet")) {
            List<String> partitionBy = dice.oneIn(4) ? List.of("b") : List.of();
            var _ = plain.run(
                    new Command.Write(
                            new Relation.Coalesce(rows, 1 + dice.below(2)),
                            "parquet",
                            path,
                            Command.SaveMode.OVERWRITE,
                            partitionBy,
                            Map.of()),
                    new Job());
            source = new Relation.Read("parquet", List.of(path), Map.of(), rows.schema());
        }
        for (Session session : List.of(optimized, plain)) {
            var _ = session.run(
                    new Command.CreateTemporaryView(table.name(), session == plain ? rows : source, true), new Job());
        }
        if (form.equals("overestimated")) {
            Table large = new Overestimated(
                    new MemoryTable(rows.schema(), rows.batches()),
                    table.rows() * dice.pick(List.of(100L, 10_000L, 1_000_000L)));
            Entry view = optimized.catalog().entry(List.of(table.name()));
            optimized.catalog().putTemporary(view.withBody(new Entry.Analyzed(Scan.of(large))), true);
        }
    }

    /// Makes the rules that pay only on large tables apply to small ones, and the plans wrong about sizes.
    private record Overestimated(Table table, long estimatedRows) implements Table {
        @Override
        public String name() {
            return "overestimated";
        }

        @Override
        public StructType schema() {
            return table.schema();
        }

        @Override
        public ColumnStatistics statistics(int field) {
            return new ColumnStatistics(null, null, estimatedRows, -1, field == 0 ? estimatedRows : 6);
        }

        @Override
        public List<Split> splits(Pruner pruner) {
            return table.splits(pruner);
        }
    }

    private void set(String key, String value) {
        optimized.set(key, value);
        setUp.append("SET " + key + " = " + value + ";\n");
    }

    /// The statements that make the same tables and settings.
    String setUp() {
        return setUp.toString();
    }

    /// Fails if the answers differ. DuckDB has faults of its own, so one that differs gets a second try with
    /// DuckDB's optimizer on.
    Verdict compare(RandomQuery.Text query) throws SQLException {
        Relation parsed = (Relation) plain.parse(query.sql());
        List<String> answer = arranged(rows(optimized, parsed), query);
        requireEqual(answer, arranged(rows(plain, parsed), query), "Vonk with the optimizer off");
        Optional<List<String>> expected = askDuckDb(query);
        if (!expected.equals(Optional.of(answer))) {
            tellDuckDb("PRAGMA enable_optimizer");
            Optional<List<String>> first = expected;
            expected = askDuckDb(query).or(() -> first);
            tellDuckDb("PRAGMA disable_optimizer");
        }
        if (expected.isEmpty()) {
            return Verdict.NOT_IN_DUCKDB;
        }
        requireEqual(answer, expected.get(), "DuckDB");
        return answer.isEmpty() ? Verdict.AGREED : Verdict.AGREED_ON_ROWS;
    }

    String explain(RandomQuery.Text query, ExplainMode mode) {
        return optimized.explain(optimized.parse(query.sql()), mode, new Job());
    }

    private static void requireEqual(List<String> answer, List<String> expected, String other) {
        if (!answer.equals(expected)) {
            throw new AssertionError("Vonk gives " + summary(answer) + "\n" + other + " gives " + summary(expected));
        }
    }

    private static String summary(List<String> rows) {
        return rows.size() + " rows: " + rows.stream().limit(20).collect(joining("; "));
    }

    private static List<String> rows(Session session, Relation query) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(query, new Job())) {
            List<DataType> types = result.schema().types();
            for (Batch batch; (batch = result.next()) != null; ) {
                for (int row = 0; row < batch.size(); row++) {
                    StringJoiner text = new StringJoiner("|");
                    Iterator<DataType> type = types.iterator();
                    for (Object value : batch.row(types, row)) {
                        text.add(text(
                                type.next() == SimpleType.DATE && value instanceof Long day
                                        ? LocalDate.ofEpochDay(day)
                                        : value));
                    }
                    rows.add(text.toString());
                }
            }
        }
        return rows;
    }

    private Optional<List<String>> askDuckDb(RandomQuery.Text query) {
        List<String> rows = new ArrayList<>();
        try (var statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(query.sql())) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= columns; column++) {
                    row.add(text(result.getObject(column)));
                }
                rows.add(row.toString());
            }
        } catch (SQLException _) {
            return Optional.empty();
        }
        return Optional.of(arranged(rows, query));
    }

    private void tellDuckDb(String sql) throws SQLException {
        try (var statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String text(Object value) {
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }

    private static List<String> arranged(List<String> rows, RandomQuery.Text query) {
        return query.ordered() ? rows : rows.stream().sorted().toList();
    }

    @Override
    public void close() throws SQLException {
        optimized.close();
        plain.close();
        duckDb.close();
    }
}
