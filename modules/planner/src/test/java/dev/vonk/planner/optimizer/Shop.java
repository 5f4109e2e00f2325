package dev.vonk.planner.optimizer;

import dev.vonk.data.Settings;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.analyzer.Analyzer;
import dev.vonk.planner.analyzer.Catalog;
import dev.vonk.planner.explain.LogicalPlanText;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Tables that have statistics and no rows. As in a Parquet file, the statistics are bounds and not counts.
///
/// `t(a, b, s)`, `u(x, y)` and `v(p, q)` are small and unknown. The rest are a shop, whose order numbers have gaps.
public final class Shop implements Catalog {
    private static final Map<String, Table> TABLES = Stream.of(
                    new Stub("t", 100, "a INT, b INT, s STRING"),
                    new Stub("u", 100, "x INT, y INT"),
                    new Stub("v", 100, "p INT, q INT"),
                    new Stub(
                            "lines",
                            3_999_000,
                            "line_order INT, line_item INT, line_store INT, amount INT",
                            4_000_000,
                            50_000,
                            100,
                            100),
                    new Stub("orders", 1_000_000, "order_id INT, buyer INT, day INT", 4_000_000, 100_000, 1_000),
                    new Stub("customers", 100_000, "customer_id INT, city INT", 100_000, 50),
                    new Stub("items", 50_000, "item_id INT, colour INT", 50_000, 500),
                    new Stub("stock", 200_000, "stock_item INT, stock_store INT", 50_000, 100),
                    new Stub("days", 50_000, "day_id INT, month INT", 50_000, 1_600))
            .collect(Collectors.toMap(Table::name, table -> table));

    /// Field `i` runs from 1 to `greatest[i]`.
    private record Stub(String name, long estimatedRows, String columns, int... greatest) implements Table {
        @Override
        public StructType schema() {
            return SqlParser.schema(columns);
        }

        @Override
        public ColumnStatistics statistics(int field) {
            return field < greatest.length
                    ? new ColumnStatistics(1L, (long) greatest[field], estimatedRows, 0, -1)
                    : ColumnStatistics.UNKNOWN;
        }

        @Override
        public List<Split> splits(Pruner pruner) {
            return List.of();
        }
    }

    private Shop() {}

    public static LogicalPlan analyze(String query) {
        return new Analyzer(new Shop()).analyze((Relation) SqlParser.statement(query), Settings.DEFAULTS);
    }

    public static LogicalPlan optimize(String query) {
        return Optimizer.optimize(analyze(query), Settings.DEFAULTS);
    }

    /// The shape of the query's plan after just these rules.
    public static String after(String query, Rule... rules) {
        LogicalPlan plan = analyze(query);
        List<Column> output = plan.output();
        for (Rule rule : rules) {
            plan = rule.apply(plan);
        }
        if (!plan.output().equals(output) || !Plans.outerColumns(plan).isEmpty()) {
            throw new AssertionError("Columns were lost:\n" + LogicalPlanText.of(plan));
        }
        return shape(plan);
    }

    /// The plan on one line, inputs in braces, without ids or the projections that only choose columns.
    public static String shape(LogicalPlan plan) {
        if (plan instanceof Scan scan) {
            return scan.table().name();
        }
        if (plan instanceof Project project && Projections.onlySelects(project)) {
            return shape(project.input());
        }
        return withoutIds(LogicalPlanText.of(plan).lines().findFirst().orElseThrow())
                + Plans.inputs(plan).stream().map(Shop::shape).collect(Collectors.joining(", ", " {", "}"));
    }

    public static String withoutIds(String text) {
        return text.replaceAll("#\\d+", "");
    }

    @Override
    public Optional<Source> relation(List<String> name) {
        return Optional.ofNullable(TABLES.get(String.join(".", name))).map(table -> new Source(name, Scan.of(table)));
    }

    @Override
    public List<String> relationNames() {
        return List.copyOf(TABLES.keySet());
    }

    @Override
    public boolean isFormat(String name) {
        return false;
    }

    @Override
    public Table open(String format, List<String> paths, Map<String, String> options, StructType schema) {
        throw new AssertionError("The shop has no files.");
    }
}
