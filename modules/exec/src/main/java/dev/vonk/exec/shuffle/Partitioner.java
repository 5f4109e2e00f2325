package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyHash;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.key.Keys;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.physical.Partitioning;
import java.util.List;

/// Chooses each row's reducer.
interface Partitioner {
    /// Sets `reducers[i]` for each row of the batch.
    void assign(Batch batch, int[] reducers, Scratch scratch);

    /// For a partitioning with more than one reducer.
    static Partitioner of(Partitioning partitioning, List<DataType> types, int mapper) {
        return switch (partitioning) {
            case Partitioning.Hash hash -> byHash(hash, Keys.pick(types, hash.keys()));
            case Partitioning.Computed computed -> byValue(Evaluator.of(computed.reducer(), mapper));
            case Partitioning.RoundRobin(int reducers, var _) -> inTurn(reducers, mapper);
            case Partitioning.Bounded(var keys, Batch bounds) -> byBounds(new KeyOrder(keys, types), bounds);
            default -> throw new IllegalArgumentException(partitioning + " has one reducer");
        };
    }

    private static Partitioner byHash(Partitioning.Hash partitioning, List<DataType> keyTypes) {
        int count = partitioning.reducers();
        return (batch, reducers, scratch) -> {
            long[] hashes = KeyHash.of(
                    keyTypes, new Batch(Keys.pick(batch.columns(), partitioning.keys()), batch.size()), scratch);
            for (int i = 0; i < batch.size(); i++) {
                reducers[i] = (int) ((hashes[i] >>> 32) * count >>> 32);
            }
        };
    }

    private static Partitioner byValue(Evaluator reducer) {
        return (batch, reducers, scratch) -> {
            Vector numbers = reducer.evaluate(batch, Selection.all(batch.size()), scratch);
            long[] values = ((LongVector) numbers.flatten(scratch)).values();
            for (int i = 0; i < batch.size(); i++) {
                reducers[i] = (int) values[i];
            }
        };
    }

    private static Partitioner inTurn(int count, int mapper) {
        long[] next = {mapper};
        return (batch, reducers, _) -> {
            for (int i = 0; i < batch.size(); i++) {
                reducers[i] = (int) (next[0]++ % count);
            }
        };
    }

    private static Partitioner byBounds(KeyOrder order, Batch bounds) {
        List<FlatVector> boundKeys = order.normalize(bounds.columns(), new Scratch());
        long[] boundPrefixes = order.prefixes(bounds.column(0), new Scratch());
        return (batch, reducers, scratch) -> {
            List<FlatVector> keys = order.keysOf(batch, scratch);
            long[] prefixes =
                    order.prefixes(batch.column(order.keys().getFirst().position()), scratch);
            for (int row = 0; row < batch.size(); row++) {
                int low = 0;
                for (int high = bounds.size(); low < high; ) {
                    int middle = low + high >>> 1;
                    boolean after = prefixes[row] == boundPrefixes[middle]
                            ? order.compare(keys, row, boundKeys, middle, 0) > 0
                            : prefixes[row] > boundPrefixes[middle];
                    low = after ? middle + 1 : low;
                    high = after ? high : middle;
                }
                reducers[row] = low;
            }
        };
    }
}
