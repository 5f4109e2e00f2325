package dev.vonk.exec.aggregate;

import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyEquality;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.ShuffleReader;
import dev.vonk.exec.sort.SortOperator;
import dev.vonk.exec.spill.SpillFile;
import dev.vonk.exec.spill.SpilledRows;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.function.Accumulator;
import dev.vonk.plan.function.OrderStatistic;
import dev.vonk.plan.physical.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// Finishes a partition of states that all belong to one group, call by call. The values of an [OrderStatistic], such
/// as a median, go through an external sort.
record LargeGroup(AggregateOperator.Shape shape, SpilledRows states, TaskContext context) {
    boolean hasOneKey() {
        if (shape.keys().isEmpty()) {
            return true;
        }
        List<FlatVector> first = keysOf(firstRow());
        for (Batch page : states) {
            context.checkCancelled();
            List<FlatVector> keys = keysOf(page);
            for (int row = 0; row < page.size(); row++) {
                if (!KeyEquality.rowsEqual(keys, row, first, 0)) {
                    return false;
                }
            }
        }
        return true;
    }

    /// A copy of just the keys.
    private Batch firstRow() {
        Batch page = states.read(states.pages().getFirst());
        return new Batch(page.columns().subList(0, shape.keys().size()), page.size())
                .slice(0, 1, new Scratch())
                .copy(shape.keyTypes());
    }

    private List<FlatVector> keysOf(Batch page) {
        return Keys.normalize(
                shape.keyTypes(), page.columns().subList(0, shape.keys().size()), new Scratch());
    }

    Batch result() {
        List<Vector> columns = new ArrayList<>(firstRow().columns());
        int position = shape.keys().size();
        try (MemoryPool memory = context.newPool()) {
            for (AggregateCall call : shape.calls()) {
                Accumulator accumulator = Aggregates.accumulator(call);
                columns.add(
                        accumulator instanceof OrderStatistic statistic
                                ? bySorting(statistic, position, memory)
                                : byMerging(accumulator, position, memory));
                position += accumulator.stateTypes().size();
            }
        }
        return new Batch(columns, 1);
    }

    private Vector byMerging(Accumulator accumulator, int position, MemoryPool owner) {
        MemoryPool memory = owner.child();
        accumulator.grow(1);
        forEachState(accumulator, position, state -> {
            accumulator.merge(new int[state.size()], state.size(), state.columns(), context.scratch());
            AggregateOperator.countUnspillable(memory, accumulator.bytes());
        });
        return accumulator.result(0, 1, new Scratch());
    }

    private Vector bySorting(OrderStatistic statistic, int position, MemoryPool memory) {
        List<DataType> types =
                statistic.stateTypes().stream().map(Values::elementType).toList();
        try (SpillFile file = context.newSpillFile(memory)) {
            SpilledRows sorted = new SpilledRows(file, types, context.batchSize());
            Operator sort = new SortOperator(
                    types,
                    List.of(new Ordering(0, true, true)),
                    Long.MAX_VALUE,
                    0,
                    context,
                    Operator.of(sorted::append));
            forEachState(statistic, position, state -> {
                // A page holds its lists one after another, and nothing else.
                List<Vector> elements = state.columns().stream()
                        .map(lists -> ((ListVector) lists).elements())
                        .toList();
                int count = elements.getFirst().size();
                ShuffleReader.push(new Batch(elements, count), 0, count, context, sort);
            });
            sort.finish();
            return statistic.resultOfSorted(sorted.flush(), new Scratch());
        }
    }

    private void forEachState(Accumulator accumulator, int position, Consumer<Batch> consumer) {
        for (Batch page : states) {
            context.checkCancelled();
            long mark = context.scratch().mark();
            consumer.accept(new Batch(
                    page.columns()
                            .subList(
                                    position,
                                    position + accumulator.stateTypes().size()),
                    page.size()));
            context.scratch().release(mark);
        }
    }
}
