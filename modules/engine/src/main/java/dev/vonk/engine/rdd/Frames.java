package dev.vonk.engine.rdd;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.KeptRows;
import dev.vonk.engine.Session;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.codec.PageReader;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.ShuffleWriting;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.KeptTable;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.sql.function.Function;
import dev.vonk.syntax.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Between RDDs and DataFrames. Either way the rows are computed once, when they are first needed, and are kept in
/// memory or on disk for as long as the other side refers to them.
public final class Frames {
    private static final int BATCH_SIZE = 2048;

    private Frames() {}

    /// @param decoder makes a record of a row's boxed values
    public static <T> Rdd<T> toRdd(Session session, Relation query, Function<List<@Nullable Object>, T> decoder) {
        StructType schema = session.schema(query);
        Attachment<List<DataType>> types = new Attachment<>(schema.types());
        return Sources.scan(
                session.rdds(),
                computing(session, query, schema),
                allFields(schema),
                (batch, row) -> Iterators.call(decoder, batch.row(types.value(), row)));
    }

    /// @param decoder makes records of a partition's batches, each of which is valid until it asks for the next
    public static <T> Rdd<T> batchesToRdd(Session session, Relation query, Step.Body<Batch, T> decoder) {
        StructType schema = session.schema(query);
        return Sources.scanBatches(session.rdds(), computing(session, query, schema), allFields(schema), decoder);
    }

    private static List<Integer> allFields(StructType schema) {
        return IntStream.range(0, schema.fields().size()).boxed().toList();
    }

    private static Supplier<List<Split>> computing(Session session, Relation query, StructType schema) {
        RddContext context = session.rdds();
        // By the time that it runs, its views may stand for other columns.
        LogicalPlan plan = session.analyze(query);
        return () -> {
            String id = context.asJob(job -> session.checkpoint(plan, job));
            KeptTable table =
                    new KeptTable(schema, ((Relation.Held) session.checkpoints().get(id)).rows());
            RddContext.whenUnreachable(table, () -> session.checkpoints().remove(id));
            return table.splits(Pruner.NONE);
        };
    }

    /// @param encoder gives the boxed values of a record's row
    public static <T> Relation toRelation(Rdd<T> rdd, StructType schema, Function<T, List<?>> encoder) {
        return new Relation.Held(schema, new RddRows<>(rdd, true, page -> {
            BatchBuilder rows = new BatchBuilder(schema.types(), Math.min(BATCH_SIZE, page.records()));
            new PageReader<T>(page).forEachRemaining(record -> rows.appendRow(Iterators.call(encoder, record)));
            return List.of(rows.build());
        }));
    }

    /// @param decoder gives the rows that a record holds, in batches that are not empty
    public static <T> Relation batchesToRelation(Rdd<T> rdd, StructType schema, Function<T, List<Batch>> decoder) {
        return new Relation.Held(schema, new RddRows<>(rdd, false, page -> {
            List<Batch> batches = new ArrayList<>();
            new PageReader<T>(page).forEachRemaining(record -> batches.addAll(Iterators.call(decoder, record)));
            return batches;
        }));
    }

    private static final class RddRows<T> implements KeptRows {
        private final RddContext context;
        private final Shuffle<T> kept;
        private final boolean recordsAreRows;
        private final Function<Page, List<Batch>> decoder;
        private final Map<Integer, Long> counted = new ConcurrentHashMap<>();

        RddRows(Rdd<T> rdd, boolean recordsAreRows, Function<Page, List<Batch>> decoder) {
            context = rdd.context();
            kept = new Shuffle<>(rdd, new ShuffleWriting.InTurn<>(1));
            this.recordsAreRows = recordsAreRows;
            this.decoder = decoder;
        }

        @Override
        public int partitions() {
            return kept.mappers();
        }

        @Override
        public long rows(int partition) {
            compute(partition);
            return recordsAreRows
                    ? kept.records(partition)
                    : counted.computeIfAbsent(
                            partition,
                            _ -> read(partition).mapToLong(Batch::size).sum());
        }

        private synchronized void compute(int partition) {
            if (!kept.isWritten(partition, context.backend())) {
                context.fill(kept);
            }
        }

        @Override
        public Stream<Batch> read(int partition) {
            compute(partition);
            Iterator<Page> pages = context.backend().read(kept.id(), partition);
            Deque<Batch> ready = new ArrayDeque<>();
            return Iterators.stream(Iterators.until(() -> {
                while (ready.isEmpty() && pages.hasNext()) {
                    ready.addAll(Iterators.call(decoder, pages.next()));
                }
                return ready.poll();
            }));
        }
    }
}
