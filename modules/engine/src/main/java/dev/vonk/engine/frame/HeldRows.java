package dev.vonk.engine.frame;

import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.KeptRows;
import dev.vonk.engine.Result;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.table.KeptTable;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A query's rows, kept until their owner and every query that reads them have let go. They move to disk when
/// operators need the memory. All adding ends before any reading starts.
public final class HeldRows implements KeptRows, AutoCloseable {
    /// For rows that were handed to a query which then never started.
    private static final Cleaner ABANDONED = Cleaner.create();

    private final StructType schema;
    private final BlockStore store;
    private Cleaner.Cleanable freeing;
    private Backend.@Nullable Kept elsewhere;
    private final List<Partition> partitions = new ArrayList<>();
    private long bytes;
    private int holders = 1;
    private boolean handedOver;

    private static final class Partition {
        final List<Supplier<Batch>> batches = new ArrayList<>();
        long rows;
    }

    public HeldRows(StructType schema, BlockStore store) {
        this.schema = schema;
        this.store = store;
        freeing = ABANDONED.register(this, store::close);
    }

    public static HeldRows of(Result result, BlockStore store) {
        return of(result, store, () -> null);
    }

    /// @param kept gives, after the last batch, the rows that executors have kept instead of sending them
    public static HeldRows of(Result result, BlockStore store, Supplier<Backend.@Nullable Kept> kept) {
        HeldRows rows = new HeldRows(result.schema(), store);
        try (result) {
            for (Batch batch; (batch = result.next()) != null; ) {
                rows.add(result.partition(), batch);
            }
            rows.ensurePartitions(result.partition());
            Optional.ofNullable(kept.get()).ifPresent(rows::adopt);
            return rows;
        } catch (RuntimeException | Error failure) {
            rows.close();
            throw failure;
        }
    }

    private void adopt(Backend.Kept kept) {
        elsewhere = kept;
        bytes = kept.bytes();
        freeing.clean();
        freeing = ABANDONED.register(this, kept::close);
        ensurePartitions(kept.partitions());
        for (int partition = 0; partition < kept.partitions(); partition++) {
            partitions.get(partition).rows = kept.rows(partition);
        }
    }

    /// The rows, if a cluster's executors have them.
    public Backend.@Nullable Kept elsewhere() {
        return elsewhere;
    }

    public static List<HeldRows> readBy(PhysicalQuery query) {
        return query.tables().stream()
                .<HeldRows>mapMulti((table, found) -> {
                    if (table instanceof KeptTable(var _, HeldRows rows)) {
                        found.accept(rows);
                    }
                })
                .distinct()
                .toList();
    }

    /// The batch has rows, and owns its memory.
    public void add(int partition, Batch batch) {
        ensurePartitions(partition + 1);
        partitions.get(partition).batches.add(store.keep(batch));
        partitions.get(partition).rows += batch.size();
        bytes += batch.bytes();
    }

    /// What the rows take in memory, even if they have moved to disk.
    long bytes() {
        return bytes;
    }

    public void ensurePartitions(int count) {
        while (partitions.size() < count) {
            partitions.add(new Partition());
        }
    }

    public KeptTable table() {
        return new KeptTable(schema, this);
    }

    public StructType schema() {
        return schema;
    }

    @Override
    public int partitions() {
        return partitions.size();
    }

    @Override
    public long rows(int partition) {
        return partitions.get(partition).rows;
    }

    @Override
    public Stream<Batch> read(int partition) {
        return elsewhere != null
                ? elsewhere.read(partition)
                : partitions.get(partition).batches.stream().map(Supplier::get);
    }

    /// Keeps the rows until one more call of [#close].
    public synchronized void retain() {
        holders += handedOver ? 0 : 1;
        handedOver = false;
    }

    /// Leaves the owner's [#close] to whoever retains the rows next.
    public synchronized void handOver() {
        handedOver = true;
    }

    @Override
    public synchronized void close() {
        if (--holders == 0) {
            freeing.clean();
        }
    }
}
