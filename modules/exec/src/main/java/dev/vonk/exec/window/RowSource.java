package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import java.util.List;
import java.util.function.Consumer;

/// Rows that frames are taken from, in memory or on disk.
sealed interface RowSource permits RowSource.InMemory, PagedRows {
    int size();

    /// The rows `rows[0..count)`, of which there is at least one.
    Batch take(int[] rows, int count, Scratch scratch);

    /// Keeps the rows that `producer` hands over, in the same way as these.
    RowSource keep(List<DataType> types, Consumer<Consumer<Batch>> producer);

    record InMemory(Batch batch) implements RowSource {
        @Override
        public int size() {
            return batch.size();
        }

        @Override
        public Batch take(int[] rows, int count, Scratch scratch) {
            return batch.take(rows, count, scratch);
        }

        @Override
        public RowSource keep(List<DataType> types, Consumer<Consumer<Batch>> producer) {
            BatchBuilder kept = new BatchBuilder(types, 0);
            producer.accept(kept::append);
            return new InMemory(kept.build());
        }
    }
}
