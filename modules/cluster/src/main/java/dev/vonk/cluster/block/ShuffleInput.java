package dev.vonk.cluster.block;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A finished shuffle, as one of Spark's tasks reads it. Its several tasks of ours read neighbouring ranges, which are
/// fetched together if they are small.
public final class ShuffleInput implements Shuffle {
    private static final long MOST_HELD_BYTES = 96 << 20;

    private final Layout layout;
    private final Map<BlockRange, Size> ranges;
    private final Node node;
    private final MemoryPool memory;
    private @Nullable BlockRange toHold;
    private @Nullable List<Frame> held;

    /// @param ranges all that will be read
    public ShuffleInput(Layout layout, Map<BlockRange, Size> ranges, Node node, MemoryPool memory) {
        this.layout = layout;
        this.ranges = ranges;
        this.node = node;
        this.memory = memory;
        long bytes = ranges.values().stream().mapToLong(Size::bytes).sum();
        boolean whole = ranges.keySet().stream()
                .allMatch(range -> range.isWhole()
                        && (layout.reducers() == 1
                                || (range.firstMapper() == 0 && range.endMapper() == Integer.MAX_VALUE)));
        if (whole && bytes <= Math.min(MOST_HELD_BYTES, memory.allowance() / 4)) {
            toHold = ranges.keySet().stream().reduce(ShuffleInput::hull).orElse(null);
        }
    }

    private static BlockRange hull(BlockRange one, BlockRange other) {
        return new BlockRange(
                Math.min(one.firstMapper(), other.firstMapper()),
                Math.max(one.endMapper(), other.endMapper()),
                Math.min(one.firstReducer(), other.firstReducer()),
                Math.max(one.endReducer(), other.endReducer()));
    }

    @Override
    public void write(int mapper, Batch rows, int[] starts) {
        throw new IllegalStateException("a finished shuffle is only read");
    }

    @Override
    public void read(BlockRange range, Predicate<Block> target) {
        Predicate<Block> consumer = range.limit(target);
        if (toHold != null) {
            held = hold(toHold);
            toHold = null;
        }
        if (held != null) {
            var _ = held.stream().filter(frame -> layout.holds(range, frame)).allMatch(frame -> give(frame, consumer));
            return;
        }
        try (Frames frames = layout.frames(range, node)) {
            Frame frame = frames.next();
            while (frame != null && give(frame, consumer)) {
                frame = frames.next();
            }
        }
    }

    private static boolean give(Frame frame, Predicate<Block> consumer) {
        Batch rows = frame.rows();
        return consumer.test(new Block(rows, 0, rows.size()));
    }

    private List<Frame> hold(BlockRange range) {
        List<Frame> all = new ArrayList<>();
        try (Frames frames = layout.frames(range, node)) {
            for (Frame frame; (frame = frames.next()) != null; ) {
                all.add(frame);
            }
        }
        memory.overdraw(all.stream().mapToLong(frame -> frame.stored().length).sum());
        return all;
    }

    @Override
    public Size size(BlockRange range) {
        return requireNonNull(ranges.get(range));
    }
}
