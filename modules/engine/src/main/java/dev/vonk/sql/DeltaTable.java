package dev.vonk.sql;

import dev.vonk.data.type.StructType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.DeltaDefinition;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.SqlParser;
import dev.vonk.syntax.Upkeep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A Delta table, with the methods of `io.delta.tables.DeltaTable`. The commands run at once, and those that have
/// metrics return them.
public final class DeltaTable {
    private final Session session;
    private final List<String> name;
    private final Dataset<Row> rows;

    private DeltaTable(Session session, List<String> name, Dataset<Row> rows) {
        this.session = session;
        this.name = name;
        this.rows = rows;
    }

    static DeltaTable of(Session session, List<String> name) {
        return new DeltaTable(session, name, new Dataset<>(session, DeltaTables.rows(name, session.catalog()), null));
    }

    public static DeltaTable forPath(SparkSession spark, String path) {
        return of(spark.session(), Upkeep.atPath(path));
    }

    public static DeltaTable forName(SparkSession spark, String name) {
        return of(spark.session(), SqlParser.multipartName(name));
    }

    public static boolean isDeltaTable(SparkSession spark, String path) {
        return DeltaTables.existsAt(path, spark.session().settings());
    }

    /// @param identifier a table's name, or ``parquet.`path` ``
    public static DeltaTable convertToDelta(SparkSession spark, String identifier) {
        return convertToDelta(spark, identifier, (StructType) null);
    }

    public static DeltaTable convertToDelta(SparkSession spark, String identifier, String partitionSchema) {
        return convertToDelta(spark, identifier, SqlParser.schema(partitionSchema));
    }

    public static DeltaTable convertToDelta(
            SparkSession spark, String identifier, @Nullable StructType partitionSchema) {
        List<String> name = SqlParser.multipartName(identifier);
        spark.session().run(new Upkeep.Convert(partitionSchema, true).on(name), new Job());
        return of(spark.session(), Upkeep.Convert.converted(name));
    }

    public static DeltaTableBuilder create(SparkSession spark) {
        return new DeltaTableBuilder(spark.session(), DeltaDefinition.Mode.CREATE);
    }

    public static DeltaTableBuilder createIfNotExists(SparkSession spark) {
        return new DeltaTableBuilder(spark.session(), DeltaDefinition.Mode.CREATE_IF_NOT_EXISTS);
    }

    public static DeltaTableBuilder replace(SparkSession spark) {
        return new DeltaTableBuilder(spark.session(), DeltaDefinition.Mode.REPLACE);
    }

    public static DeltaTableBuilder createOrReplace(SparkSession spark) {
        return new DeltaTableBuilder(spark.session(), DeltaDefinition.Mode.CREATE_OR_REPLACE);
    }

    public static DeltaTableBuilder.ColumnBuilder columnBuilder(String name) {
        return new DeltaTableBuilder.ColumnBuilder(name);
    }

    public Dataset<Row> toDF() {
        return rows;
    }

    public DeltaTable as(String alias) {
        return new DeltaTable(session, name, rows.as(alias));
    }

    public DeltaTable alias(String alias) {
        return as(alias);
    }

    public Dataset<Row> history() {
        return history(Integer.MAX_VALUE);
    }

    public Dataset<Row> history(int limit) {
        return run(new Upkeep.History(Math.max(0, limit)).on(name));
    }

    public Dataset<Row> detail() {
        return run(new Upkeep.Detail().on(name));
    }

    public Dataset<Row> delete() {
        return run(new RowChange.Delete(rows.relation, null).command());
    }

    public Dataset<Row> delete(String condition) {
        return delete(functions.expr(condition));
    }

    public Dataset<Row> delete(Column condition) {
        return run(new RowChange.Delete(rows.relation, condition.expr()).command());
    }

    public Dataset<Row> update(Map<String, Column> set) {
        return run(new RowChange.Update(rows.relation, assignments(set), null).command());
    }

    public Dataset<Row> update(Column condition, Map<String, Column> set) {
        return run(new RowChange.Update(rows.relation, assignments(set), condition.expr()).command());
    }

    public Dataset<Row> updateExpr(Map<String, String> set) {
        return update(parsed(set));
    }

    public Dataset<Row> updateExpr(String condition, Map<String, String> set) {
        return update(functions.expr(condition), parsed(set));
    }

    public Dataset<Row> vacuum() {
        return run(new Upkeep.Vacuum(null, false, false).on(name));
    }

    public Dataset<Row> vacuum(double retentionHours) {
        return run(new Upkeep.Vacuum(retentionHours, false, false).on(name));
    }

    public Dataset<Row> restoreToVersion(long version) {
        return run(new Upkeep.Restore(new Upkeep.Moment.Version(version)).on(name));
    }

    public Dataset<Row> restoreToTimestamp(String timestamp) {
        return run(new Upkeep.Restore(Upkeep.Moment.Time.of(timestamp)).on(name));
    }

    public void generate(String mode) {
        var _ = run(new Upkeep.Generate(mode).on(name));
    }

    public void upgradeTableProtocol(int readerVersion, int writerVersion) {
        var _ = run(new Upkeep.UpgradeProtocol(readerVersion, writerVersion).on(name));
    }

    public void addFeatureSupport(String feature) {
        var _ = run(Upkeep.addFeature(name, feature));
    }

    public DeltaMergeBuilder merge(Dataset<?> source, String condition) {
        return merge(source, functions.expr(condition));
    }

    public DeltaMergeBuilder merge(Dataset<?> source, Column condition) {
        return new DeltaMergeBuilder(
                this, new RowChange.Merge(rows.relation, source.relation, condition.expr(), List.of(), false));
    }

    /// @param target a name or a path
    public DeltaTable clone(String target, boolean isShallow, boolean replace, Map<String, String> properties) {
        return copy(null, target, isShallow, replace, properties);
    }

    public DeltaTable cloneAtVersion(
            long version, String target, boolean isShallow, boolean replace, Map<String, String> properties) {
        return copy(new Upkeep.Moment.Version(version), target, isShallow, replace, properties);
    }

    public DeltaTable cloneAtTimestamp(
            String timestamp, String target, boolean isShallow, boolean replace, Map<String, String> properties) {
        return copy(Upkeep.Moment.Time.of(timestamp), target, isShallow, replace, properties);
    }

    private DeltaTable copy(
            Upkeep.@Nullable Moment moment,
            String target,
            boolean isShallow,
            boolean replace,
            Map<String, String> properties) {
        var _ = run(Upkeep.Clone.of(name, moment, target, isShallow, replace, properties));
        return of(session, Upkeep.Clone.target(target));
    }

    public OptimizeBuilder optimize() {
        return new OptimizeBuilder();
    }

    public final class OptimizeBuilder {
        private final List<String> conditions = new ArrayList<>();

        private OptimizeBuilder() {}

        /// @param partitionFilter a condition on the partition columns
        public OptimizeBuilder where(String partitionFilter) {
            conditions.add(partitionFilter);
            return this;
        }

        public Dataset<Row> executeCompaction() {
            return executeZOrderBy();
        }

        public Dataset<Row> executeZOrderBy(String... columns) {
            return run(Upkeep.Optimize.parse(conditions, List.of(columns)).on(name));
        }
    }

    Dataset<Row> run(Command command) {
        return new Dataset<>(session, session.run(command, new Job()), null);
    }

    static List<RowChange.Assignment> assignments(Map<String, Column> set) {
        return set.entrySet().stream()
                .map(each -> new RowChange.Assignment(
                        functions.col(each.getKey()).expr(), each.getValue().expr()))
                .toList();
    }

    static Map<String, Column> parsed(Map<String, String> set) {
        Map<String, Column> columns = new LinkedHashMap<>();
        set.forEach((column, sql) -> columns.put(column, functions.expr(sql)));
        return columns;
    }
}
