package dev.vonk.engine.rdd.codec;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.exec.spill.BlockStore;
import java.util.List;
import java.util.function.Supplier;

/// Encoded records at `bytes[start..end)`. Only the build that wrote them reads them.
///
/// @param constants the classes, schemas and attachments that the bytes refer to by number
public record Page(byte[] bytes, int start, int end, int records, List<Object> constants) {
    public static final int USUAL_BYTES = 1 << 18;

    public int size() {
        return end - start;
    }

    /// A page in a store, which may have moved it to disk.
    public record Stored(Supplier<Batch> batch, int records, List<Object> constants) {
        public Page load() {
            BytesVector value = (BytesVector) batch.get().column(0);
            int start = value.starts()[0];
            return new Page(value.data(), start, start + value.lengths()[0], records, constants);
        }
    }

    public Stored keepIn(BlockStore store) {
        BytesVector value = new BytesVector(bytes, new int[] {start}, new int[] {size()}, null, 1);
        return new Stored(store.keep(new Batch(List.of(value), 1)), records, constants);
    }
}
