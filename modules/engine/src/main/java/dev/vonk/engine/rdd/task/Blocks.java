package dev.vonk.engine.rdd.task;

import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.rdd.StorageLevel;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The shuffle blocks and cached partitions that a back end holds, as tasks see them. A map task writes one block for
/// each reducer, and a reducer reads its block of a range of mappers.
public interface Blocks {
    /// A block is gone. This is no fault of the task, which runs again when the block has been made anew.
    final class Lost extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Lost(String block, @Nullable Throwable cause) {
            super(block + " is lost", cause);
        }
    }

    /// @param checksum tells whether a map task that ran again wrote the same
    record MapStatus(long records, long checksum) {}

    interface MapOutput {
        void add(int reducer, Page page);

        /// Makes the blocks readable, unless another attempt was first. Returns the status of those that
        /// count.
        MapStatus commit();
    }

    MapOutput write(int shuffle, int mapper, int reducers);

    /// In the order of the mappers.
    Iterator<Page> read(int shuffle, int firstMapper, int endMapper, int reducer);

    /// The partition from the cache, or else computed, and cached if there is room.
    <T> Iterator<T> cached(int rdd, int partition, StorageLevel level, Supplier<Iterator<T>> compute, Task task);
}
