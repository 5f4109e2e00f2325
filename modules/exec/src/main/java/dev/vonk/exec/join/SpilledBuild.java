package dev.vonk.exec.join;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.Parallelism;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.Shuffle.Block;
import dev.vonk.exec.shuffle.ShuffleReader;
import dev.vonk.exec.spill.Growth;
import dev.vonk.exec.spill.HashPartitions;
import dev.vonk.exec.spill.SpilledRows;
import dev.vonk.exec.spill.SpilledRows.Page;
import dev.vonk.functions.eval.IntegerFilters;
import dev.vonk.plan.physical.PhysicalPlan.FilterLink;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A build side that is too large for memory, in partitions on disk. Its size is known beforehand, so one round of
/// partitioning is enough. A partition that is still too large, because of one key or because there are no keys, is
/// cut into pieces that each fit.
final class SpilledBuild implements BuildSide {
    /// Smaller tables than memory allows are quicker to build and to probe.
    private static final long BEST_PIECE_BYTES = 32 << 20;

    private static final long MOST_PIECE_BYTES = 256 << 20;
    private static final int MOST_PARTITIONS = 1024;

    private final HashJoin join;
    private final long size;
    private final List<List<Piece>> partitions = new ArrayList<>();
    private final Map<Integer, RuntimeFilter> runtimeFilters = new HashMap<>();
    private boolean hasNullKey;

    /// Rows of one partition that make one table.
    static final class Piece {
        private final BuildRows rows;
        private final boolean[] matched;
        /// Tasks that reach the piece at about the same time share its table.
        private WeakReference<@Nullable JoinTable> loaded = new WeakReference<>(null);

        private Piece(BuildRows rows) {
            this.rows = rows;
            matched = rows.newMarks();
        }

        synchronized JoinTable table() {
            JoinTable table = loaded.get();
            if (table == null) {
                table = rows.table(matched);
                loaded = new WeakReference<>(table);
            }
            return table;
        }
    }

    /// Keeps room in `memory` for a table in each of `threads`.
    SpilledBuild(HashJoin join, BuildRows rows, int threads, MemoryPool memory, TaskContext context) {
        this.join = join;
        size = rows.size();
        long pieceBytes = Math.min(
                MOST_PIECE_BYTES, Math.max(memory.allowance() / 2 / threads, Growth.leastBytes(context.batchSize())));
        long wanted = cost(size, rows.bytes()) / Math.min(BEST_PIECE_BYTES, pieceBytes * 2 / 3);
        int count = join.keys().isEmpty() ? 1 : Math.clamp(wanted + 1, 2, MOST_PARTITIONS);
        for (SpilledRows partition : partition(rows, count, memory, context)) {
            partitions.add(cut(partition, pieceBytes));
        }
        long largest = pieces().stream()
                .mapToLong(piece -> cost(piece.rows.size(), piece.rows.bytes()))
                .reduce(0, Math::max);
        memory.overdraw(threads * largest + (join.emitsBuildRowsLast() ? size : 0));
        for (FilterLink link : join.runtimeFilters()) {
            runtimeFilters.put(
                    link.filter(), filter(rows, join.keys().get(link.position()).build(), memory.child()));
        }
    }

    private long cost(long rows, long bytes) {
        return bytes + rows * (join.keys().isEmpty() ? BuildRows.RANKED_BYTES_PER_ROW : BuildRows.HASHED_BYTES_PER_ROW);
    }

    private List<SpilledRows> partition(BuildRows rows, int count, MemoryPool memory, TaskContext context) {
        List<DataType> types = join.build().types();
        HashPartitions target =
                new HashPartitions(context.newSpillFile(memory), types, count, 0, context.batchSize(), memory);
        List<Integer> positions = join.keys().stream().map(JoinKey::build).toList();
        Scratch scratch = context.scratch();
        Operator dealer = Operator.of(batch -> {
            List<FlatVector> keys =
                    Keys.normalize(Keys.pick(types, positions), Keys.pick(batch.columns(), positions), scratch);
            for (int row = 0; join.nullAware() != null && !keys.isEmpty() && row < batch.size(); row++) {
                hasNullKey |= keys.getFirst().isNull(row);
            }
            target.append(batch, keys, scratch);
        });
        rows.blocks().accept(block -> ShuffleReader.push(block.batch(), block.from(), block.to(), context, dealer));
        return target.flush();
    }

    /// An empty partition has one empty piece.
    private List<Piece> cut(SpilledRows partition, long pieceBytes) {
        List<Piece> pieces = new ArrayList<>();
        List<Page> pages = partition.pages();
        int end = 0;
        do {
            int first = end;
            long rows = 0;
            long bytes = 0;
            for (; end < pages.size() && cost(rows, bytes) < pieceBytes; end++) {
                rows += pages.get(end).rows();
                bytes += pages.get(end).bytes();
            }
            List<Page> own = pages.subList(first, end);
            pieces.add(new Piece(new BuildRows(
                    join,
                    rows,
                    bytes,
                    consumer ->
                            own.forEach(page -> consumer.accept(new Block(partition.read(page), 0, page.rows()))))));
        } while (end < pages.size());
        return pieces;
    }

    /// Exact for integers that are dense enough. Any other filter would take memory that is lacking.
    private RuntimeFilter filter(BuildRows rows, int position, MemoryPool memory) {
        DataType type = join.build().types().get(position);
        KeyRange range = IntegerFilters.isInteger(type) ? rows.rangeOf(position) : null;
        if (range == null
                || !KeyBitmap.pays(range, size)
                || !memory.tryReserve((range.max() - range.min()) / Byte.SIZE)) {
            return RuntimeFilter.ofRange(type, range);
        }
        KeyBitmap set = KeyBitmap.empty(range);
        rows.forEachInteger(position, set::add);
        return RuntimeFilter.exactly(type, range, set);
    }

    List<List<Piece>> partitions() {
        return partitions;
    }

    private List<Piece> pieces() {
        return partitions.stream().flatMap(List::stream).toList();
    }

    /// Whether the first key is null in any row of a null-aware join.
    boolean hasNullKey() {
        return hasNullKey;
    }

    @Override
    public int size() {
        if (size > Integer.MAX_VALUE && join.emitsBuildRowsLast()) {
            throw VonkException.unsupported("more than 2 billion rows in the broadcast side of an outer join");
        }
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    @Override
    public Map<Integer, RuntimeFilter> runtimeFilters() {
        return runtimeFilters;
    }

    @Override
    public void forEachBatch(Consumer<Batch> consumer) {
        pieces().forEach(piece -> piece.rows.blocks().accept(block -> consumer.accept(block.batch())));
    }

    @Override
    public Operator probe(HashJoin plan, Use use, TaskContext context, Operator next) {
        return new GraceJoin(plan, this, use, context, next);
    }

    @Override
    public Parallelism.RangeBody owedRows(HashJoin plan, TaskContext context, Operator next) {
        List<Piece> pieces = pieces();
        return (from, to) -> {
            int first = 0;
            for (Piece piece : pieces) {
                int end = first + (int) piece.rows.size();
                if (Math.max(from, first) < Math.min(to, end)) {
                    piece.table()
                            .owedRows(plan, context, next)
                            .run(Math.max(from, first) - first, Math.min(to, end) - first);
                }
                first = end;
            }
        };
    }
}
