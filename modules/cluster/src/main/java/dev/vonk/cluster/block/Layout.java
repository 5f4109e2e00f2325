package dev.vonk.cluster.block;

import dev.vonk.cluster.carrier.Node;
import dev.vonk.exec.shuffle.BlockRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Where the output of one of our stages lies among Spark's shuffles.
///
/// A task of Spark's runs several of ours. With many reducers it writes a block for each, and counts as one mapper.
/// With one reducer it writes a block for each of our tasks, so that partitions can be read apart.
public record Layout(int reducers, List<Piece> pieces) {
    /// One of Spark's shuffles.
    ///
    /// @param firstMappers the number of the first of our tasks in each of Spark's, and then the end of the last
    /// @param copies the frames of each of Spark's tasks, if all were small enough for the driver to hand on
    public record Piece(
            int shuffle,
            int[] firstMappers,
            int blocks,
            @Nullable List<byte[]> copies) {
        /// The first of Spark's tasks that ends after `mapper`.
        int taskOf(int mapper) {
            int found = Arrays.binarySearch(firstMappers, mapper);
            return Math.clamp(found >= 0 ? found : -found - 2, 0, firstMappers.length - 1);
        }

        /// The first of Spark's tasks that starts at `mapper` or later.
        int taskFrom(int mapper) {
            int found = Arrays.binarySearch(firstMappers, mapper);
            return Math.min(found >= 0 ? found : -found - 1, firstMappers.length - 1);
        }
    }

    /// The frames of the range's whole blocks.
    public Frames frames(BlockRange range, Node node) {
        List<Supplier<Node.Fetch>> fetches = new ArrayList<>();
        for (Piece piece : pieces) {
            int first = piece.taskOf(range.firstMapper());
            int end = piece.taskFrom(range.endMapper());
            if (first < end && range.firstReducer() < range.endReducer()) {
                fetches.add(() -> fetch(piece, first, end, range, node));
            }
        }
        return new Frames(fetches, frame -> holds(range, frame));
    }

    private Node.Fetch fetch(Piece piece, int first, int end, BlockRange range, Node node) {
        if (piece.copies != null) {
            return Frames.fetched(piece.copies.subList(first, end));
        } else if (reducers > 1) {
            return node.fetch(piece.shuffle, first, end, range.firstReducer(), range.endReducer());
        } else if (end > first + 1) {
            return node.fetch(piece.shuffle, first, end, 0, piece.blocks);
        }
        int base = piece.firstMappers[first];
        int endBlock = Math.min(piece.blocks, range.endMapper() - base);
        return node.fetch(piece.shuffle, first, end, Math.clamp(range.firstMapper() - base, 0, endBlock), endBlock);
    }

    /// A frame's key is its reducer, or its mapper if there is one reducer.
    boolean holds(BlockRange range, Frame frame) {
        return reducers == 1
                ? frame.key() >= range.firstMapper() && frame.key() < range.endMapper()
                : frame.key() >= range.firstReducer() && frame.key() < range.endReducer();
    }
}
