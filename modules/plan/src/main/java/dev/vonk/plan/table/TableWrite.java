package dev.vonk.plan.table;

import dev.vonk.data.Bytes;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import java.util.List;

/// One write to a table, as the driver sees it. Readers see nothing of it before [#commit].
public interface TableWrite {
    Target target();

    /// Takes the reports of the writers that count. A cluster may have run others for the same rows, and may still
    /// be running them.
    default void accept(List<Bytes> reports) {}

    /// The values, as text, of each partition that was written to. Known between the last task and the commit.
    List<List<String>> partitions();

    /// Called once, after every task has finished its writer.
    void commit();

    /// Removes whatever was written, and leaves the old data as it was.
    void abort();

    /// What tasks need in order to write: a record of plain data, so that it can be sent to an executor.
    interface Target {
        /// `partition` is different for each task of one write, and the same for its attempts. Buffers are
        /// counted in `memory`.
        Writer open(int partition, MemoryPool memory);

        /// The same target for rows that the user has sorted. Only a target that may reorder rows need change.
        default Target keepingOrder() {
            return this;
        }
    }

    interface Writer extends AutoCloseable {
        /// The batch has the schema that the write was started with, and is valid only during the call.
        void write(Batch batch, Scratch scratch);

        void finish();

        /// What the driver must know of a finished writer's work, in a form that the target chooses.
        default List<Bytes> report() {
            return List.of();
        }

        /// Frees files and buffers, whether or not the writer was finished.
        @Override
        void close();
    }
}
