package dev.vonk.plan.table;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.Iterator;
import java.util.List;

/// Reads rows that are batches already.
public final class BatchesReader implements SplitReader {
    private final Iterator<Batch> batches;
    private final int batchSize;
    private final Runnable closing;
    private Batch batch = new Batch(List.of(), 0);
    private int done;
    private int run;

    BatchesReader(Iterator<Batch> batches, int batchSize) {
        this(batches, batchSize, () -> {});
    }

    public BatchesReader(Iterator<Batch> batches, int batchSize, Runnable closing) {
        this.closing = closing;
        this.batches = batches;
        this.batchSize = batchSize;
    }

    @Override
    public int next() {
        for (done += run; done == batch.size() && batches.hasNext(); done = 0) {
            batch = batches.next();
        }
        run = Math.min(batchSize, batch.size() - done);
        return run;
    }

    @Override
    public Vector column(int field, Selection rows, Scratch scratch) {
        int[] positions = scratch.ints(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            positions[i] = done + rows.rows()[i];
        }
        return batch.column(field).take(positions, rows.count(), scratch);
    }

    @Override
    public void close() {
        closing.run();
    }
}
