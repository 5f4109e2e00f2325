package dev.vonk.exec.shuffle;

import java.util.function.Predicate;

/// The blocks from the mappers `firstMapper..endMapper` for the reducers `firstReducer..endReducer`, and of their
/// rows, in the order in which they are read, those numbered `firstRow..endRow`.
public record BlockRange(int firstMapper, int endMapper, int firstReducer, int endReducer, long firstRow, long endRow) {
    public BlockRange(int firstMapper, int endMapper, int firstReducer, int endReducer) {
        this(firstMapper, endMapper, firstReducer, endReducer, 0, Long.MAX_VALUE);
    }

    public static BlockRange ofReducers(int first, int end) {
        return new BlockRange(0, Integer.MAX_VALUE, first, end);
    }

    /// Whether it has all the rows of its blocks.
    public boolean isWhole() {
        return firstRow == 0 && endRow == Long.MAX_VALUE;
    }

    /// Takes whole blocks, and gives `consumer` the rows that are in this range.
    public Predicate<Shuffle.Block> limit(Predicate<Shuffle.Block> consumer) {
        if (isWhole()) {
            return consumer;
        }
        long[] seen = {0};
        return block -> {
            int from = block.from() + Math.clamp(firstRow - seen[0], 0, block.size());
            int to = block.from() + Math.clamp(endRow - seen[0], 0, block.size());
            seen[0] += block.size();
            return (from == to || consumer.test(new Shuffle.Block(block.batch(), from, to))) && seen[0] < endRow;
        };
    }
}
