package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.Result;
import dev.vonk.engine.catalog.Counted;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.CatalogCommand.AnalysisScope;
import dev.vonk.syntax.CatalogCommand.Analyze;
import dev.vonk.syntax.CatalogCommand.AnalyzeDatabase;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// ANALYZE TABLE and ANALYZE TABLES. One aggregation counts all that is asked of a table or a partition.
record TableAnalysis(CommandContext context) {
    /// The standard error of a distinct count.
    private static final double DISTINCT_ERROR = 0.02;

    void analyze(AnalyzeDatabase analyze) {
        String database = context.catalog().database(analyze.name()).name();
        for (String name : context.catalog().metastore().entryNames(database)) {
            context.catalog()
                    .metastore()
                    .entry(new QualifiedName(database, name))
                    .filter(Entry::isTable)
                    .ifPresent(table ->
                            save(table, Map.of(Counted.WHOLE_TABLE, count(table, null, analyze.scope(), List.of()))));
        }
    }

    void analyze(Analyze analyze) {
        Entry table = context.catalog().entry(analyze.name());
        List<ColumnDefinition> columns = columns(table, analyze);
        if (!table.isTable()) {
            checkView(table, analyze);
            return;
        }
        PartitionSpec spec = PartitionSpec.of(analyze.partition(), table, context.catalog());
        // As in Spark, columns are counted over the whole table, whatever partition is named.
        if (analyze.partition().isEmpty() || !columns.isEmpty()) {
            save(table, Map.of(Counted.WHOLE_TABLE, count(table, null, analyze.scope(), columns)));
            return;
        } else if (spec.matching().isEmpty() && !spec.values().isEmpty()) {
            throw spec.notFound();
        }
        Map<String, Counted> counts = new HashMap<>();
        spec.matching()
                .forEach(partition ->
                        counts.put(table.statisticsKey(partition), count(table, partition, analyze.scope(), columns)));
        save(table, counts);
    }

    private List<ColumnDefinition> columns(Entry table, Analyze analyze) {
        List<ColumnDefinition> columns = analyze.scope() == AnalysisScope.ALL_COLUMNS
                ? table.columns()
                : analyze.columns().stream()
                        .map(name -> table.columns()
                                .get(Entries.position(table.columns(), name, context.catalog(), "COLUMN_NOT_FOUND")))
                        .toList();
        for (ColumnDefinition column : columns) {
            DataType type = column.type().type();
            if (!isOrderedNumber(type) && !(type instanceof StringType) && type != SimpleType.BINARY) {
                throw analysis(
                        "UNSUPPORTED_FEATURE.ANALYZE_UNSUPPORTED_COLUMN_TYPE",
                        "No statistics are kept of " + Names.quote(column.name()) + ", which is of the type "
                                + type.sql() + ". Name the other columns with FOR COLUMNS.");
            }
        }
        return columns;
    }

    private static boolean isOrderedNumber(DataType type) {
        return type.isNumeric()
                || Set.of(SimpleType.BOOLEAN, SimpleType.DATE, SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ)
                        .contains(type);
    }

    /// Spark takes the command for a cached view. Cached rows are counted as they are stored, so nothing is left
    /// to do.
    private void checkView(Entry view, Analyze analyze) {
        boolean ofColumns = analyze.scope() == AnalysisScope.ALL_COLUMNS
                || !analyze.columns().isEmpty();
        if (!ofColumns) {
            var _ = Entries.expectStored(view);
        }
        if (!context.isCached(context.analyze(new Relation.Named(analyze.name(), null)))) {
            throw analysis(
                    view.name().isTemporary()
                            ? "UNSUPPORTED_FEATURE.ANALYZE_UNCACHED_TEMP_VIEW"
                            : "UNSUPPORTED_FEATURE.ANALYZE_VIEW",
                    view.name().quoted() + " is a view that is not cached, so it has no rows of its own to count.");
        }
    }

    /// What is still true of an earlier count is kept.
    private Counted count(
            Entry table, @Nullable Partition partition, AnalysisScope scope, List<ColumnDefinition> columns) {
        Table files = StoredTables.files(table, partition, context.catalog());
        Counted earlier = table.statistics().get(table.statisticsKey(partition));
        Counted known = earlier != null && earlier.holdsFor(files) ? earlier : Counted.of(files);
        if (scope == AnalysisScope.FILES) {
            return known;
        }
        List<Expr> measures = new ArrayList<>(List.of(Expr.Call.of("count", new Expr.Literal(SimpleType.INT, 1L))));
        columns.forEach(column -> measures.addAll(measures(column)));
        LogicalPlan plan = Plans.transformUp(
                context.analyze(new Relation.Aggregate(
                        new Relation.Named(
                                List.of(table.name().database(), table.name().name()), null),
                        List.of(),
                        measures)),
                node -> node instanceof Scan scan ? new Scan(files, scan.fields(), scan.output()) : node);
        Iterator<@Nullable Object> values;
        try (Result result = context.execute(plan)) {
            values = result.collect().getFirst().iterator();
        }
        long rows = (Long) requireNonNull(values.next());
        Map<String, Counted.Column> counted = new HashMap<>(known.columns());
        columns.forEach(column -> counted.put(column.name(), read(column.type().type(), rows, values)));
        return new Counted(known.files(), known.bytes(), rows, counted);
    }

    /// In the order in which [#read] takes their results.
    private static List<Expr> measures(ColumnDefinition column) {
        Expr value = new Expr.Name(List.of(column.name()), null, null);
        Expr length = Expr.Call.of("length", value);
        boolean ordered = isOrderedNumber(column.type().type());
        return List.of(
                Expr.Call.of("count", value),
                Expr.Call.of("approx_count_distinct", value, new Expr.Literal(SimpleType.DOUBLE, DISTINCT_ERROR)),
                ordered ? Expr.Call.of("min", value) : Expr.Call.of("ceil", Expr.Call.of("avg", length)),
                Expr.Call.of("max", ordered ? value : length));
    }

    private static Counted.Column read(DataType type, long rows, Iterator<@Nullable Object> values) {
        long present = (Long) requireNonNull(values.next());
        long distinct = Math.min(present, (Long) requireNonNull(values.next()));
        Object low = values.next();
        Object high = values.next();
        long width = usualLength(type);
        return isOrderedNumber(type)
                ? new Counted.Column(
                        type.sql(),
                        low == null ? null : low.toString(),
                        high == null ? null : high.toString(),
                        rows - present,
                        distinct,
                        width,
                        width)
                : new Counted.Column(
                        type.sql(),
                        null,
                        null,
                        rows - present,
                        distinct,
                        low instanceof Long average ? average : width,
                        high instanceof Long greatest ? greatest : width);
    }

    /// In bytes, as Spark gives it.
    private static int usualLength(DataType type) {
        return switch (type) {
            case SimpleType.BOOLEAN, SimpleType.BYTE -> 1;
            case SimpleType.SHORT -> 2;
            case SimpleType.INT, SimpleType.FLOAT, SimpleType.DATE -> 4;
            case SimpleType.BINARY -> 100;
            case StringType _ -> 20;
            default -> type.layout() == Layout.LONG ? 8 : 16;
        };
    }

    /// Counting takes long, so the table is looked up anew, and whatever else has changed in it stays.
    private void save(Entry table, Map<String, Counted> counts) {
        Metastore metastore = context.catalog().metastore();
        metastore.exclusively(() -> metastore
                .entry(table.name())
                .filter(current -> current.created().equals(table.created()))
                .ifPresent(current -> metastore.commit(new SaveEntry(current.withStatistics(counts)))));
    }
}
