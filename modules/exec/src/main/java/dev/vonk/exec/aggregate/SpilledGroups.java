package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.ShuffleReader;
import dev.vonk.exec.spill.HashPartitions;
import dev.vonk.exec.spill.SpillFile;
import dev.vonk.exec.spill.SpilledRows;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.physical.PhysicalPlan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/// The groups that an aggregation had no room for, as states in partitions on disk. In the end each partition is
/// aggregated by itself, and spills again if it must.
///
/// The states of a DISTINCT call cannot be merged, as they may have seen the same values. So its values are handed to
/// an aggregation of their own, by keys and value, and become states only when that has removed the repeats.
final class SpilledGroups {
    private static final int PARTITIONS = 32;

    private final AggregateOperator.Shape shape;
    private final Measures measures;
    private final TaskContext context;
    private final Scratch scratch;
    private final MemoryPool memory;
    private final SpillFile file;
    private final HashPartitions partitions;
    /// By the number of the call.
    private final Map<Integer, Operator> distinctValues = new TreeMap<>();

    SpilledGroups(AggregateOperator.Shape shape, Measures measures, TaskContext context) {
        this.shape = shape;
        this.measures = measures;
        this.context = context;
        memory = context.newPool();
        scratch = context.scratch();
        file = context.newSpillFile(memory);
        List<DataType> types = new ArrayList<>(shape.keyTypes());
        types.addAll(measures.stateTypes());
        partitions = new HashPartitions(
                file, types, shape.keys().isEmpty() ? 1 : PARTITIONS, shape.level(), context.batchSize(), memory);
    }

    /// Takes over the values that the DISTINCT calls have seen in the groups with these `keys`.
    void takeDistinctValues(Batch keys) {
        measures.surrenderDistinctValues(keys.size(), (seen, call) -> {
            Operator target = distinctValues.computeIfAbsent(call, this::removerOfRepeats);
            ShuffleReader.push(seen, 0, seen.size(), context, Operator.of(values -> {
                long[] groups = ((LongVector) values.column(0).flatten(scratch)).values();
                int[] rows = scratch.ints(values.size());
                for (int i = 0; i < values.size(); i++) {
                    rows[i] = (int) groups[i];
                }
                List<Vector> columns =
                        new ArrayList<>(keys.take(rows, values.size(), scratch).columns());
                columns.addAll(values.columns().subList(1, values.columns().size()));
                target.push(new Batch(columns, values.size()));
            }));
        });
    }

    private Operator removerOfRepeats(int call) {
        int keyCount = shape.keys().size();
        List<DataType> types = new ArrayList<>(shape.keyTypes());
        shape.calls().get(call).arguments().forEach(argument -> types.add(argument.type()));
        return aggregation(Step.COMPLETE, types, List.of(), 0, Operator.of(values -> {
            List<Vector> columns = new ArrayList<>(values.columns().subList(0, keyCount));
            Batch arguments = new Batch(values.columns().subList(keyCount, types.size()), values.size());
            measures.addEachToItsOwnGroup(call, arguments, scratch);
            measures.appendStates(0, values.size(), columns, scratch);
            add(new Batch(columns, values.size()));
            measures.clear();
        }));
    }

    /// `states` has the keys first.
    void add(Batch states) {
        List<Vector> keys = states.columns().subList(0, shape.keys().size());
        partitions.append(states, Keys.normalize(shape.keyTypes(), keys, scratch), scratch);
    }

    /// Pushes the results into `target`. The operator's measures must be empty.
    void emit(Operator target) {
        distinctValues.values().forEach(Operator::finish);
        for (SpilledRows partition : partitions.flush()) {
            if (partition.size() == 0 || !target.wantsMore()) {
                continue;
            }
            LargeGroup group = new LargeGroup(shape, partition, context);
            if (measures.hasOrderStatistic() && isLarge(partition) && group.hasOneKey()) {
                long mark = scratch.mark();
                target.push(group.result());
                scratch.release(mark);
            } else {
                Operator merger = aggregation(Step.FINAL, shape.keyTypes(), shape.calls(), shape.level() + 1, target);
                partition.forEach(page -> ShuffleReader.push(page, 0, page.size(), context, merger));
                merger.finish();
            }
        }
        file.close();
    }

    /// Whether merging it in memory would soon spill again.
    private boolean isLarge(SpilledRows partition) {
        return partition.pages().stream().mapToLong(SpilledRows.Page::bytes).sum() > memory.allowance() / 32;
    }

    private Operator aggregation(
            Step step, List<DataType> keyTypes, List<AggregateCall> calls, int level, Operator next) {
        List<Integer> keys = IntStream.range(0, keyTypes.size()).boxed().toList();
        return new AggregateOperator(new AggregateOperator.Shape(step, keys, keyTypes, calls, level), 0, context, next);
    }
}
