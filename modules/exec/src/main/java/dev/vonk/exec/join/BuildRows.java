package dev.vonk.exec.join;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesBuilder;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.shuffle.Shuffle.Block;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Rows for a join's table, in blocks that may have to be read from disk.
///
/// @param bytes about how much memory the rows take
/// @param blocks hands them all over, as often as it is called
record BuildRows(HashJoin join, long size, long bytes, Consumer<Consumer<Block>> blocks) {
    /// What building an index takes for each row, by hashing and by ranking.
    static final int HASHED_BYTES_PER_ROW = 56;

    static final int RANKED_BYTES_PER_ROW = 16;

    private static final int ROWS_WORTH_A_THREAD = 1 << 14;
    private static final int MOST_ROWS = 1 << 29;
    private static final long MOST_BYTES_IN_AN_ARRAY = 2_000_000_000;
    /// How much is read before it is copied.
    private static final long BYTES_AT_ONCE = 4 << 20;

    static BuildRows of(HashJoin join, Shuffle shuffle, BlockRange range, TaskContext context) {
        Shuffle.Size size = shuffle.size(range);
        return new BuildRows(
                join,
                size.rows(),
                size.bytes(),
                consumer -> shuffle.read(range, block -> {
                    context.checkCancelled();
                    consumer.accept(block);
                    return true;
                }));
    }

    BuildSide build(Parallelism parallelism, MemoryPool memory, TaskContext context) {
        JoinTable table = tableIfItFits(parallelism, memory);
        return table != null ? table : new SpilledBuild(join, this, parallelism.threads(), memory, context);
    }

    /// Null, with nothing counted in `memory`, if the table would not fit.
    @Nullable
    JoinTable tableIfItFits(Parallelism parallelism, MemoryPool memory) {
        boolean nested =
                types().stream().anyMatch(type -> type.layout() == Layout.LIST || type.layout() == Layout.STRUCT);
        // Nested values are copied into arrays that grow.
        long copies = nested ? 3 * bytes : bytes;
        boolean fitsHashed = memory.tryResize(copies + size * HASHED_BYTES_PER_ROW);
        boolean needsNoHashing = join.keys().isEmpty() || JoinTable.hasOneIntegerKey(join);
        if (size <= MOST_ROWS
                && (!nested || bytes < MOST_BYTES_IN_AN_ARRAY)
                && (fitsHashed || (needsNoHashing && memory.tryResize(copies + size * RANKED_BYTES_PER_ROW)))) {
            long[] stringBytes = stringBytes();
            if (Arrays.stream(stringBytes).allMatch(total -> total < MOST_BYTES_IN_AN_ARRAY)
                    && (fitsHashed || join.keys().isEmpty() || fitsRanked(memory))) {
                List<FlatVector> columns = columns(stringBytes, parallelism);
                long bitmapRoom = Math.max(memory.used(), memory.allowance()) - bytes - size * RANKED_BYTES_PER_ROW;
                JoinTable table = new JoinTable(join, columns, (int) size, newMarks(), bitmapRoom, parallelism);
                memory.overdraw(bytes + table.indexBytes());
                return table;
            }
        }
        memory.resize(0);
        return null;
    }

    private boolean fitsRanked(MemoryPool memory) {
        KeyRange range = rangeOf(join.keys().getFirst().build());
        return range == null || (KeyBitmap.pays(range, size) && memory.tryReserve(KeyIndex.Ranked.bytesFor(range)));
    }

    boolean[] newMarks() {
        return new boolean[join.emitsBuildRowsLast() ? (int) size : 0];
    }

    /// A table for which the caller has made room.
    JoinTable table(boolean[] matched) {
        long bitmapRoom = size * (HASHED_BYTES_PER_ROW - RANKED_BYTES_PER_ROW);
        return new JoinTable(
                join, columns(stringBytes(), Parallelism.NONE), (int) size, matched, bitmapRoom, Parallelism.NONE);
    }

    /// Of an integer column. Null if it has no values.
    @Nullable
    KeyRange rangeOf(int position) {
        long[] ends = {Long.MAX_VALUE, Long.MIN_VALUE};
        forEachInteger(position, (key, rows) -> {
            KeyRange range = KeyRange.of(key, rows);
            ends[0] = Math.min(ends[0], range.min());
            ends[1] = Math.max(ends[1], range.max());
        });
        return ends[0] <= ends[1] ? new KeyRange(ends[0], ends[1]) : null;
    }

    /// Hands over an integer column block by block, with its rows that are not null, if there are any.
    void forEachInteger(int position, BiConsumer<LongVector, Selection> consumer) {
        Scratch scratch = new Scratch();
        blocks.accept(block -> {
            long mark = scratch.mark();
            Batch column = new Batch(
                    List.of(block.batch().column(position)), block.batch().size());
            LongVector key = (LongVector)
                    column.slice(block.from(), block.size(), scratch).column(0);
            Selection rows = Selection.notNull(key.nulls(), key.size(), scratch);
            if (!rows.isEmpty()) {
                consumer.accept(key, rows);
            }
            scratch.release(mark);
        });
    }

    private List<DataType> types() {
        return join.build().types();
    }

    /// For each column, the total length of its strings.
    private long[] stringBytes() {
        long[] totals = new long[types().size()];
        if (types().stream().anyMatch(type -> type.layout() == Layout.BYTES)) {
            blocks.accept(block -> {
                for (int position = 0; position < totals.length; position++) {
                    if (block.batch().column(position) instanceof BytesVector strings) {
                        for (int row = block.from(); row < block.to(); row++) {
                            totals[position] += strings.lengths()[row];
                        }
                    }
                }
            });
        }
        return totals;
    }

    /// If the join pads probe rows that have no match, each column gets a null after its last row for that.
    private List<FlatVector> columns(long[] stringBytes, Parallelism threads) {
        Parallelism parallelism = size < ROWS_WORTH_A_THREAD ? Parallelism.NONE : threads;
        List<DataType> types = types();
        VectorBuilder[] builders = new VectorBuilder[types.size()];
        parallelism.forEach(builders.length, position -> {
            builders[position] = VectorBuilder.of(types.get(position), (int) size + 1);
            if (builders[position] instanceof BytesBuilder strings) {
                strings.reserveBytes(stringBytes[position]);
            }
        });
        List<Block> waiting = new ArrayList<>();
        long[] waitingRows = {0};
        Runnable copy = () -> {
            parallelism.forEach(
                    builders.length, position -> waiting.forEach(block -> append(block, position, builders[position])));
            waiting.clear();
            waitingRows[0] = 0;
        };
        blocks.accept(block -> {
            waiting.add(block);
            waitingRows[0] += block.size();
            if (waitingRows[0] * (bytes / size) > BYTES_AT_ONCE) {
                copy.run();
            }
        });
        copy.run();
        if (join.kind().outputsRight() && join.keepsUnmatchedProbeRows()) {
            Arrays.stream(builders).forEach(builder -> builder.appendValue(null));
        }
        return Arrays.stream(builders).map(VectorBuilder::build).toList();
    }

    private static void append(Block block, int position, VectorBuilder builder) {
        if (block.size() == block.batch().size()) {
            builder.append(block.batch().column(position));
        } else {
            builder.append(
                    block.batch().column(position), Selection.all(block.to()).rows(), block.from(), block.size());
        }
    }
}
