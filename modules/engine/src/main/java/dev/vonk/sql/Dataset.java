package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.engine.frame.PairJoin;
import dev.vonk.engine.frame.PlanCache;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.function.FilterFunction;
import dev.vonk.sql.function.FlatMapFunction;
import dev.vonk.sql.function.MapFunction;
import dev.vonk.sql.function.MapPartitionsFunction;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Groupings;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Relation.ColumnMatching;
import dev.vonk.syntax.Relation.JoinType;
import dev.vonk.syntax.Relation.SetOperator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A query whose rows are objects of type `T`. It holds no rows: each action runs it anew.
public final class Dataset<T> extends DatasetActions<T> {
    Dataset(Session session, Relation plan, @Nullable Encoder<T> encoder) {
        super(session, plan, encoder);
    }

    /// This dataset's own column, which a self-join can tell from the other side's.
    public Column col(String name) {
        return functions.column(name, relation.planId());
    }

    public <R> Dataset<R> as(Encoder<R> encoder) {
        var _ = session.schema(TypedPlans.conformed(relation, schema(), encoder));
        return typed(relation, encoder);
    }

    public Dataset<T> alias(String name) {
        return same(new Relation.Aliased(relation, name));
    }

    public Dataset<T> as(String name) {
        return alias(name);
    }

    public Dataset<Row> toDF(String... names) {
        return rows(names.length == 0 ? relation : new Relation.ToDf(relation, List.of(names), null));
    }

    /// Each row as a JSON object.
    public Dataset<String> toJSON() {
        return selectExpr("to_json(struct(*)) AS value").as(Encoders.STRING());
    }

    public Dataset<Row> select(Column... columns) {
        return rows(new Relation.Project(relation, Arguments.of(columns)));
    }

    public Dataset<Row> select(String first, String... rest) {
        return select(Arguments.named(first, rest));
    }

    public Dataset<Row> selectExpr(String... expressions) {
        return select(Arguments.parsed(expressions));
    }

    public Dataset<Row> withColumn(String name, Column value) {
        return withColumns(Map.of(name, value));
    }

    public Dataset<Row> withColumns(Map<String, Column> columns) {
        return rows(new Relation.WithColumns(
                relation,
                columns.entrySet().stream()
                        .map(column -> new Expr.Alias(column.getValue().expr(), column.getKey()))
                        .toList()));
    }

    public Dataset<Row> withColumnRenamed(String from, String to) {
        return rows(new Relation.RenameColumns(relation, List.of(new Relation.Rename(from, to))));
    }

    public Dataset<Row> drop(String... names) {
        return rows(new Relation.Drop(relation, List.of(names), List.of()));
    }

    public Dataset<Row> drop(Column column) {
        return rows(new Relation.Drop(relation, List.of(), List.of(column.expr())));
    }

    public Dataset<T> filter(Column condition) {
        return same(new Relation.Filter(relation, condition.expr()));
    }

    public Dataset<T> filter(String condition) {
        return filter(functions.expr(condition));
    }

    public Dataset<T> where(Column condition) {
        return filter(condition);
    }

    public Dataset<T> where(String condition) {
        return filter(condition);
    }

    public RelationalGroupedDataset groupBy(Column... keys) {
        return new RelationalGroupedDataset(this, Arguments.of(keys));
    }

    public RelationalGroupedDataset groupBy(String first, String... rest) {
        return groupBy(Arguments.named(first, rest));
    }

    public RelationalGroupedDataset rollup(Column... keys) {
        return new RelationalGroupedDataset(
                this,
                List.of(Groupings.rollup(
                        Arguments.of(keys).stream().map(List::of).toList())));
    }

    public RelationalGroupedDataset rollup(String first, String... rest) {
        return rollup(Arguments.named(first, rest));
    }

    public RelationalGroupedDataset cube(Column... keys) {
        return new RelationalGroupedDataset(
                this,
                List.of(Groupings.cube(Arguments.of(keys).stream().map(List::of).toList())));
    }

    public RelationalGroupedDataset cube(String first, String... rest) {
        return cube(Arguments.named(first, rest));
    }

    public Dataset<Row> agg(Column first, Column... rest) {
        return groupBy().agg(first, rest);
    }

    public Dataset<Row> join(Dataset<?> right, Column condition) {
        return join(right, condition, "inner");
    }

    public Dataset<Row> join(Dataset<?> right, Column condition, String kind) {
        return rows(new Relation.Join(relation, right.relation, joinType(kind), condition.expr(), List.of(), false));
    }

    public Dataset<Row> join(Dataset<?> right, String using) {
        return join(right, using, "inner");
    }

    public Dataset<Row> join(Dataset<?> right, String using, String kind) {
        return join(right, new String[] {using}, kind);
    }

    public Dataset<Row> join(Dataset<?> right, String[] using) {
        return join(right, using, "inner");
    }

    public Dataset<Row> join(Dataset<?> right, String[] using, String kind) {
        return rows(new Relation.Join(relation, right.relation, joinType(kind), null, List.of(using), false));
    }

    public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> right, Column condition) {
        return joinWith(right, condition, "inner");
    }

    /// Pairs of the objects that match. In an outer join, one that is missing is null.
    public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> right, Column condition, String kind) {
        return typed(
                PairJoin.of(side(), right.side(), joinType(kind), condition.expr()),
                Encoders.tuple(encoder(), right.encoder()));
    }

    private PairJoin.Side side() {
        return new PairJoin.Side(
                relation, encoder().spreads() ? null : schema().names().getFirst());
    }

    public Dataset<Row> crossJoin(Dataset<?> right) {
        return join(right, new String[0], "cross");
    }

    public Dataset<T> sort(Column... keys) {
        return same(new Relation.Sort(relation, Arguments.sortKeys(keys), true));
    }

    public Dataset<T> sort(String first, String... rest) {
        return sort(Arguments.named(first, rest));
    }

    public Dataset<T> orderBy(Column... keys) {
        return sort(keys);
    }

    public Dataset<T> orderBy(String first, String... rest) {
        return orderBy(Arguments.named(first, rest));
    }

    public Dataset<T> sortWithinPartitions(Column... keys) {
        return same(new Relation.Sort(relation, Arguments.sortKeys(keys), false));
    }

    public Dataset<T> limit(int count) {
        return same(new Relation.Limit(relation, JavaValues.literal(count)));
    }

    public Dataset<T> offset(int count) {
        return same(new Relation.Offset(relation, JavaValues.literal(count)));
    }

    public Dataset<T> distinct() {
        return dropDuplicates();
    }

    public Dataset<T> dropDuplicates(String... names) {
        return same(new Relation.Deduplicate(relation, List.of(names)));
    }

    public Dataset<T> union(Dataset<T> other) {
        return combine(SetOperator.UNION, other, true, ColumnMatching.BY_POSITION);
    }

    public Dataset<T> intersect(Dataset<T> other) {
        return combine(SetOperator.INTERSECT, other, false, ColumnMatching.BY_POSITION);
    }

    public Dataset<T> intersectAll(Dataset<T> other) {
        return combine(SetOperator.INTERSECT, other, true, ColumnMatching.BY_POSITION);
    }

    public Dataset<T> except(Dataset<T> other) {
        return combine(SetOperator.EXCEPT, other, false, ColumnMatching.BY_POSITION);
    }

    public Dataset<T> exceptAll(Dataset<T> other) {
        return combine(SetOperator.EXCEPT, other, true, ColumnMatching.BY_POSITION);
    }

    public Dataset<T> unionByName(Dataset<T> other) {
        return unionByName(other, false);
    }

    public Dataset<T> unionByName(Dataset<T> other, boolean allowMissing) {
        return combine(
                SetOperator.UNION,
                other,
                true,
                allowMissing ? ColumnMatching.BY_NAME_ALLOWING_MISSING : ColumnMatching.BY_NAME);
    }

    public Dataset<T> sample(double fraction, long seed) {
        return sample(false, fraction, seed);
    }

    public Dataset<T> sample(double fraction) {
        return sample(fraction, ThreadLocalRandom.current().nextLong());
    }

    public Dataset<T> sample(boolean withReplacement, double fraction, long seed) {
        return same(new Relation.Sample(relation, 0, fraction, withReplacement, seed, false));
    }

    public List<Dataset<T>> randomSplitAsList(double[] weights, long seed) {
        double total = Arrays.stream(weights).sum();
        if (!(total > 0) || Arrays.stream(weights).anyMatch(weight -> weight < 0)) {
            throw new IllegalArgumentException("The weights must not be negative, nor all zero.");
        }
        List<Dataset<T>> parts = new ArrayList<>();
        double lower = 0;
        for (double weight : weights) {
            double upper = lower + weight / total;
            parts.add(same(new Relation.Sample(relation, lower, upper, false, seed, true)));
            lower = upper;
        }
        return parts;
    }

    public Dataset<Row> unpivot(Column[] ids, Column[] values, String variableColumn, String valueColumn) {
        List<Relation.UnpivotGroup> groups = Arguments.of(values).stream()
                .map(value -> new Relation.UnpivotGroup(List.of(value), null))
                .toList();
        return rows(
                new Relation.Unpivot(relation, Arguments.of(ids), groups, variableColumn, List.of(valueColumn), true));
    }

    public <R> Dataset<R> transform(Function<Dataset<T>, Dataset<R>> step) {
        return step.apply(this);
    }

    public Dataset<T> hint(String name, Object... parameters) {
        return same(new Relation.Hinted(
                relation,
                name.toUpperCase(Locale.ROOT),
                Stream.of(parameters).map(Arguments::value).toList()));
    }

    public Dataset<T> repartition(int partitions, Column... keys) {
        return same(new Relation.Repartition(relation, partitions, Arguments.of(keys)));
    }

    public Dataset<T> repartition(Column... keys) {
        return same(new Relation.Repartition(relation, null, Arguments.of(keys)));
    }

    public Dataset<T> repartitionByRange(int partitions, Column... keys) {
        return same(
                new Relation.Verb(relation, new FrameVerb.RepartitionByRange(partitions, Arguments.sortKeys(keys))));
    }

    public Dataset<T> coalesce(int partitions) {
        return same(new Relation.Coalesce(relation, partitions));
    }

    public DataFrameStatFunctions stat() {
        return new DataFrameStatFunctions(this);
    }

    public DataFrameNaFunctions na() {
        return new DataFrameNaFunctions(this);
    }

    public Dataset<Row> describe(String... names) {
        return rows(new Relation.Verb(relation, FrameVerb.Summarize.describe(List.of(names))));
    }

    public Dataset<Row> summary(String... statistics) {
        return rows(new Relation.Verb(relation, new FrameVerb.Summarize(List.of(), List.of(statistics))));
    }

    public Dataset<T> cache() {
        session.cache().add(session.analyze(relation), PlanCache.Level.DEFAULT);
        return this;
    }

    public Dataset<T> persist() {
        return cache();
    }

    public Dataset<T> unpersist() {
        session.cache().remove(session.analyze(relation));
        return this;
    }

    /// Computes the rows now, and keeps them, in memory or on disk, until the session is closed.
    public Dataset<T> checkpoint() {
        return same(session.checkpoints().get(session.checkpoint(relation, new Job())));
    }

    /// Columns that `T` does not have are dropped.
    public Dataset<T> filter(FilterFunction<T> code) {
        Encoder<T> encoder = encoder();
        return same(new Relation.Filter(
                encoded(),
                TypedPlans.call(
                        SimpleType.BOOLEAN, List.of(TypedPlans.ALL), (_, row) -> code.call(encoder.decode(row)))));
    }

    public <R> Dataset<R> map(MapFunction<T, R> code, Encoder<R> results) {
        return flatMap(value -> Collections.singleton(code.call(value)).iterator(), results);
    }

    public <R> Dataset<R> flatMap(FlatMapFunction<T, R> code, Encoder<R> results) {
        return produce((_, rows) -> TypedPlans.flatten(rows, code), true, results);
    }

    public <R> Dataset<R> mapPartitions(MapPartitionsFunction<T, R> code, Encoder<R> results) {
        return produce((_, rows) -> code.call(rows), false, results);
    }

    private <R> Dataset<R> produce(LambdaRows.Body<Object, T, R> body, boolean rowByRow, Encoder<R> results) {
        return typed(
                TypedPlans.rows(encoded(), null, new LambdaRows<>(body, rowByRow, null, encoder(), results)), results);
    }

    public <K> KeyValueGroupedDataset<K, T> groupByKey(MapFunction<T, K> key, Encoder<K> keys) {
        return new KeyValueGroupedDataset<>(this, key, keys);
    }

    private Dataset<T> combine(SetOperator operator, Dataset<T> other, boolean all, ColumnMatching matching) {
        return same(new Relation.SetOperation(operator, relation, other.relation, all, matching));
    }

    private static JoinType joinType(String kind) {
        return switch (kind.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "inner" -> JoinType.INNER;
            case "cross" -> JoinType.CROSS;
            case "left", "leftouter" -> JoinType.LEFT;
            case "right", "rightouter" -> JoinType.RIGHT;
            case "full", "fullouter", "outer" -> JoinType.FULL;
            case "semi", "leftsemi" -> JoinType.SEMI;
            case "anti", "leftanti" -> JoinType.ANTI;
            default ->
                throw VonkException.analysis(
                        "UNSUPPORTED_JOIN_TYPE",
                        "'" + kind + "' is not inner, cross, left, right, full, semi or anti.");
        };
    }
}
