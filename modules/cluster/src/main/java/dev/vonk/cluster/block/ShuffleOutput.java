package dev.vonk.cluster.block;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.LocalShuffle;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.spill.SpillFolders;
import java.util.List;
import java.util.function.Predicate;

/// What our tasks within one of Spark's write, on its way to the blocks that [Layout] describes.
public final class ShuffleOutput implements Shuffle, AutoCloseable {
    private static final int FRAME_ROWS = 1 << 14;
    private static final long FRAME_BYTES = 2 << 20;

    /// Shorter runs of a reducer's rows are joined, as each frame costs a little in every column.
    private static final int FEWEST_ROWS_ALONE = 1 << 10;

    private final List<DataType> types;
    private final int firstMapper;
    private final int reducers;
    private final BlockFile file;
    private final LocalShuffle unsorted;
    private final long[] rows;
    private final long[] bytes;
    private final Scratch scratch = new Scratch();

    /// @param rows and `bytes`, as they lie in memory, in each block
    public record Written(BlockFile.Written file, long[] rows, long[] bytes) {}

    public ShuffleOutput(
            List<DataType> types,
            int firstMapper,
            int reducers,
            int blocks,
            BlockFile file,
            MemoryPool memory,
            SpillFolders folders) {
        this.types = types;
        this.firstMapper = firstMapper;
        this.reducers = reducers;
        this.file = file;
        unsorted = new LocalShuffle(reducers, memory, folders);
        rows = new long[blocks];
        bytes = new long[blocks];
    }

    @Override
    public void write(int mapper, Batch chunk, int[] starts) {
        if (reducers > 1) {
            unsorted.write(0, chunk, starts);
        } else if (chunk.size() > 0) {
            file.add(mapper - firstMapper, mapper, chunk);
            rows[mapper - firstMapper] += chunk.size();
            bytes[mapper - firstMapper] += chunk.bytes();
        }
    }

    public Written commit() {
        if (reducers == 1) {
            return new Written(file.commit(), rows, bytes);
        }
        ShuffleSize size = unsorted.measure();
        BatchBuilder joined = new BatchBuilder(types, 0);
        for (int reducer = 0; reducer < reducers; reducer++) {
            if (size.rowsByReducer()[reducer] > 0) {
                writeBlock(reducer, joined);
            }
        }
        return new Written(file.commit(), size.rowsByReducer(), size.bytesByReducer());
    }

    private void writeBlock(int reducer, BatchBuilder joined) {
        Runnable flush = () -> {
            if (joined.size() > 0) {
                file.add(reducer, reducer, joined.build());
                joined.clear();
            }
        };
        unsorted.read(BlockRange.ofReducers(reducer, reducer + 1), block -> {
            long mark = scratch.mark();
            Batch run = block.batch().slice(block.from(), block.size(), scratch);
            if (block.size() >= FEWEST_ROWS_ALONE && joined.size() == 0) {
                file.add(reducer, reducer, run);
            } else {
                joined.append(run);
                if (joined.size() >= FRAME_ROWS || joined.bytes() >= FRAME_BYTES) {
                    flush.run();
                }
            }
            scratch.release(mark);
            return true;
        });
        flush.run();
    }

    @Override
    public void read(BlockRange range, Predicate<Block> consumer) {
        throw new IllegalStateException("a shuffle is read only when it is finished");
    }

    @Override
    public Size size(BlockRange range) {
        throw new IllegalStateException("a shuffle is measured only when it is finished");
    }

    @Override
    public void close() {
        try (file) {
            unsorted.close();
        }
    }
}
