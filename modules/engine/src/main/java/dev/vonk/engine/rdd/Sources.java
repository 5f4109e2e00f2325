package dev.vonk.engine.rdd;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The RDDs that come from no other.
public final class Sources {
    private static final int BATCH_SIZE = 2048;

    private Sources() {}

    /// The records are encoded now, so tasks get copies, and later changes to the list do not show.
    public static <T> Rdd<T> of(RddContext context, List<T> records, int partitions) {
        List<List<Page>> slices = new ArrayList<>();
        for (long slice = 0, size = records.size(); slice < partitions; slice++) {
            List<Page> pages = new ArrayList<>();
            List<T> part = records.subList((int) (slice * size / partitions), (int) ((slice + 1) * size / partitions));
            Copies.encode(part.iterator(), pages::add);
            slices.add(pages);
        }
        return new Rdd<>(context, new Slices<>(new Attachment<>(slices)), null);
    }

    @SuppressWarnings("serial") // Attachments go beside the bytes.
    private record Slices<T>(Attachment<List<List<Page>>> slices) implements Step<T> {
        @Override
        public int partitions() {
            return slices.value().size();
        }

        @Override
        public Iterator<T> compute(int partition, Task task) {
            return Iterators.records(slices.value().get(partition).iterator(), task);
        }
    }

    /// Makes a record of a row. The batch is flat, and valid only during the call.
    public interface RowDecoder<T> extends Serializable {
        T decode(Batch batch, int row);
    }

    /// A partition for each split of a table, which `opening` finds when the partitions are first needed.
    ///
    /// @param fields the table's fields that the decoder gets
    public static <T> Rdd<T> scan(
            RddContext context, Supplier<List<Split>> opening, List<Integer> fields, RowDecoder<T> decoder) {
        return scanBatches(
                context,
                opening,
                fields,
                (_, batches, task) -> Iterators.flatMap(
                        batches, batch -> Iterators.indexed(batch.size(), row -> decoder.decode(batch, row)), task));
    }

    /// The same, for a decoder of flat batches, each of which is valid until it asks for the next.
    static <T> Rdd<T> scanBatches(
            RddContext context, Supplier<List<Split>> opening, List<Integer> fields, Step.Body<Batch, T> decoder) {
        return new Rdd<>(context, new TableScan<>(opening, fields, decoder), null);
    }

    @SuppressWarnings("serial") // Attachments go beside the bytes.
    private static final class TableScan<T> implements Step<T> {
        private static final long serialVersionUID = 1;

        private final transient Supplier<List<Split>> opening;
        private final List<Integer> fields;
        private final Step.Body<Batch, T> decoder;
        private @Nullable Attachment<List<Split>> splits;

        TableScan(Supplier<List<Split>> opening, List<Integer> fields, Step.Body<Batch, T> decoder) {
            this.opening = opening;
            this.fields = fields;
            this.decoder = decoder;
        }

        private synchronized List<Split> splits() {
            if (splits == null) {
                splits = new Attachment<>(opening.get());
            }
            return splits.value();
        }

        @Override
        public int partitions() {
            return splits().size();
        }

        @Override
        public Iterator<T> compute(int partition, Task task) throws Exception {
            SplitReader reader = splits().get(partition).open(Pruner.NONE, BATCH_SIZE);
            AtomicBoolean open = new AtomicBoolean(true);
            Runnable close = () -> {
                if (open.getAndSet(false)) {
                    reader.close();
                }
            };
            task.atEnd(close);
            Scratch scratch = new Scratch();
            long mark = scratch.mark();
            Iterator<Batch> batches = Iterators.until(() -> {
                scratch.release(mark);
                int rows = reader.next();
                if (rows == 0) {
                    close.run();
                    return null;
                }
                List<Vector> columns = new ArrayList<>();
                fields.forEach(field -> columns.add(
                        reader.column(field, Selection.all(rows), scratch).flatten(scratch)));
                return new Batch(columns, rows);
            });
            return decoder.apply(partition, batches, task);
        }
    }
}
