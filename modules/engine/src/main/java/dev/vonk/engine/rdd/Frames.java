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
import dev.vonk.plan.table.KeptTable;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.sql.function.Function;
import dev.vonk.syntax.Relation;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Between RDDs and DataFrames. Either way the rows are computed once, when they are first needed, and are kept in
/// memory or on disk for as long as the other side refers to them.
public final class Frames {
    private static final int BATCH_SIZE = 2048;

    private Frames() {}

    /// @param decoder makes a record of a row's boxed values
    public static <T> Rdd<T> toRdd(Session session, Relation query, Function<List<@Nullable Object>, T> decoder) {
        RddContext context = session.rdds();
        StructType schema = session.schema(query);
        Attachment<List<DataType>> types = new Attachment<>(schema.types());
        Supplier<List<Split>> computing = () -> {
            String id = context.asJob(job -> session.checkpoint(query, job));
            KeptTable table =
                    new KeptTable(schema, ((Relation.Held) session.checkpoints().get(id)).rows());
            RddContext.whenUnreachable(table, () -> session.checkpoints().remove(id));
            return table.splits(Pruner.NONE);
        };
        return Sources.scan(
                context,
                computing,
                IntStream.range(0, schema.fields().size()).boxed().toList(),
                (batch, row) -> Iterators.call(decoder, batch.row(types.value(), row)));
    }

    /// @param encoder gives the boxed values of a record's row
    public static <T> Relation toRelation(Rdd<T> rdd, StructType schema, Function<T, List<?>> encoder) {
        Shuffle<T> kept = new Shuffle<>(rdd, new ShuffleWriting.InTurn<>(1));
        return new Relation.Held(schema, new RddRows<>(rdd.context(), kept, schema.types(), encoder));
    }

    private static final class RddRows<T> implements KeptRows {
        private final RddContext context;
        private final Shuffle<T> kept;
        private final List<DataType> types;
        private final Function<T, List<?>> encoder;

        RddRows(RddContext context, Shuffle<T> kept, List<DataType> types, Function<T, List<?>> encoder) {
            this.context = context;
            this.kept = kept;
            this.types = types;
            this.encoder = encoder;
        }

        @Override
        public int partitions() {
            return kept.mappers();
        }

        @Override
        public long rows(int partition) {
            compute(partition);
            return kept.records(partition);
        }

        private synchronized void compute(int partition) {
            if (!kept.isWritten(partition, context.backend())) {
                context.fill(kept);
            }
        }

        @Override
        public Iterator<Batch> read(int partition) {
            compute(partition);
            Iterator<Page> pages = context.backend().blocks().read(kept.id(), partition, partition + 1, 0);
            return Iterators.map(pages, page -> {
                BatchBuilder rows = new BatchBuilder(types, Math.min(BATCH_SIZE, page.records()));
                new PageReader<T>(page).forEachRemaining(record -> rows.appendRow(Iterators.call(encoder, record)));
                return rows.build();
            });
        }
    }
}
