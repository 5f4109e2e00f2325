package dev.vonk.sql;

import dev.vonk.data.type.SchemaTree;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.engine.rdd.Frames;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.sql.function.ReduceFunction;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The half of a [Dataset] that looks at its schema or runs it.
public abstract sealed class DatasetActions<T> implements Iterable<T> permits Dataset {
    private static final AtomicLong NEXT_PLAN_ID = new AtomicLong();

    final Session session;
    final Relation.Tagged relation;
    /// Absent for rows, whose encoder follows from the schema.
    private final @Nullable Encoder<T> encoder;

    DatasetActions(Session session, Relation plan, @Nullable Encoder<T> encoder) {
        this.session = session;
        this.relation = new Relation.Tagged(plan, NEXT_PLAN_ID.incrementAndGet());
        this.encoder = encoder;
        // As in Spark, a mistake shows at the call that makes it.
        var _ = session.schema(relation);
    }

    Dataset<Row> rows(Relation plan) {
        return new Dataset<>(session, plan, null);
    }

    Dataset<T> same(Relation plan) {
        return new Dataset<>(session, plan, encoder);
    }

    <R> Dataset<R> typed(Relation plan, Encoder<R> other) {
        return new Dataset<>(session, plan, other);
    }

    /// The plan whose columns are exactly the encoder's.
    Relation encoded() {
        return encoder == null ? relation : TypedPlans.conformed(relation, schema(), encoder);
    }

    @SuppressWarnings("unchecked") // With no encoder, T is Row.
    public Encoder<T> encoder() {
        return encoder != null ? encoder : (Encoder<T>) Encoders.row(schema());
    }

    /// The query runs when the RDD's partitions are first needed, and its rows are then kept.
    public JavaRDD<T> javaRDD() {
        Encoder<T> decoding = encoder();
        return new JavaRDD<>(Frames.toRdd(session, encoded(), row -> decoding.decode(row)));
    }

    public JavaRDD<T> toJavaRDD() {
        return javaRDD();
    }

    public StructType schema() {
        return session.schema(relation);
    }

    public String[] columns() {
        return schema().names().toArray(String[]::new);
    }

    public void printSchema() {
        System.out.println(SchemaTree.print(schema(), 0));
    }

    public void explain() {
        explain(false);
    }

    public void explain(boolean extended) {
        explain(extended ? "extended" : "simple");
    }

    /// The mode is `simple`, `extended`, `formatted`, `cost`, `codegen`, or `analyze`, which runs the query.
    public void explain(String mode) {
        System.out.println(session.explain(relation, ExplainMode.named(mode), new Job()));
    }

    public void createOrReplaceTempView(String name) {
        var _ = session.run(new Command.CreateTemporaryView(name, relation, true), new Job());
    }

    public void createTempView(String name) {
        var _ = session.run(new Command.CreateTemporaryView(name, relation, false), new Job());
    }

    public DataFrameWriter write() {
        return new DataFrameWriter(session, relation);
    }

    public MergeIntoWriter mergeInto(String table, Column condition) {
        return new MergeIntoWriter(session, relation, table, condition);
    }

    public DataFrameWriterV2 writeTo(String table) {
        return new DataFrameWriterV2(session, relation, table);
    }

    /// Streams the rows, holding only a few megabytes of them at a time. Close the iterator to stop early.
    public RowIterator<T> toLocalIterator() {
        return new RowIterator<>(session.execute(encoded(), new Job()), encoder());
    }

    /// A loop that leaves early leaves the query paused until the iterator is collected. [#toLocalIterator] can be
    /// closed.
    @Override
    public Iterator<T> iterator() {
        return toLocalIterator();
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        try (RowIterator<T> rows = toLocalIterator()) {
            rows.forEachRemaining(action);
        }
    }

    public List<T> collectAsList() {
        List<T> rows = new ArrayList<>();
        forEach(rows::add);
        return rows;
    }

    public List<T> takeAsList(int count) {
        return same(new Relation.Limit(relation, JavaValues.literal(count))).collectAsList();
    }

    public T first() {
        return takeAsList(1).getFirst();
    }

    public T head() {
        return first();
    }

    public boolean isEmpty() {
        return takeAsList(1).isEmpty();
    }

    public long count() {
        return new RelationalGroupedDataset(this, List.of()).count().first().getLong(0);
    }

    /// Folds the objects in order, on the calling thread.
    public T reduce(ReduceFunction<T> code) {
        try (RowIterator<T> rows = toLocalIterator()) {
            T result = rows.next();
            while (rows.hasNext()) {
                result = code.call(result, rows.next());
            }
            return result;
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new CompletionException(e);
        }
    }

    public void show() {
        show(20, true);
    }

    public void show(int rows) {
        show(rows, true);
    }

    public void show(boolean truncate) {
        show(20, truncate);
    }

    public void show(int rows, boolean truncate) {
        System.out.println(session.show(relation, rows, truncate ? 20 : 0, false, new Job()));
    }
}
