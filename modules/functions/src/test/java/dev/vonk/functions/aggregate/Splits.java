package dev.vonk.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// Runs an accumulator over rows that are cut at random into partial states, batches and encodings.
final class Splits {
    record Row(int group, Object value) {}

    private final AggregateCall call;
    private final int groupCount;
    private final Random random;
    private final Scratch scratch = new Scratch();

    Splits(AggregateCall call, int groupCount, Random random) {
        this.call = call;
        this.groupCount = groupCount;
        this.random = random;
    }

    /// The result for each group.
    List<Object> run(List<Row> rows) {
        Accumulator whole = Aggregates.accumulator(call);
        Accumulator partial = Aggregates.accumulator(call);
        for (List<Row> part : cut(rows)) {
            if (random.nextInt(4) == 0) {
                add(whole, part);
                continue;
            }
            add(partial, part);
            partial.grow(groupCount);
            whole.grow(groupCount);
            for (List<Integer> groups :
                    cut(IntStream.range(0, groupCount).boxed().toList())) {
                Batch state = new Batch(partial.state(groups.getFirst(), groups.size(), scratch), groups.size())
                        .copy(partial.stateTypes());
                int[] targets = groups.stream().mapToInt(group -> group).toArray();
                whole.merge(targets, targets.length, state.columns(), scratch);
                scratch.release(0);
            }
            partial.clear();
        }
        whole.grow(groupCount);
        List<Object> results = new ArrayList<>();
        for (List<Integer> groups : cut(IntStream.range(0, groupCount).boxed().toList())) {
            Vector vector = whole.result(groups.getFirst(), groups.size(), scratch);
            assertThat(vector instanceof Int128Vector && call.type().layout() == Layout.LONG)
                    .isFalse();
            for (int i = 0; i < groups.size(); i++) {
                results.add(Values.get(call.type(), vector, i));
            }
        }
        return results;
    }

    private void add(Accumulator accumulator, List<Row> rows) {
        for (List<Row> batch : cut(rows)) {
            int[] groups = batch.stream().mapToInt(Row::group).toArray();
            accumulator.grow(Arrays.stream(groups).max().orElseThrow() + 1);
            List<Vector> arguments = new ArrayList<>();
            for (Expression argument : call.arguments()) {
                arguments.add(
                        argument instanceof Expression.Literal literal
                                ? ConstantVector.of(literal.type(), literal.value(), groups.length)
                                : encode(
                                        argument.type(),
                                        batch.stream().map(Row::value).toList()));
            }
            if (groupCount == 1 && random.nextBoolean()) {
                accumulator.addAll(groups.length, arguments, scratch);
            } else {
                accumulator.add(groups, groups.length, arguments, scratch);
            }
            scratch.release(0);
        }
    }

    private Vector encode(DataType type, List<Object> values) {
        List<Object> distinct = values.stream().distinct().toList();
        if (distinct.size() == 1) {
            return ConstantVector.of(type, values.getFirst(), values.size());
        }
        if (random.nextInt(3) == 0) {
            int[] ids = values.stream().mapToInt(distinct::indexOf).toArray();
            return new DictionaryVector(Values.toVector(type, distinct), ids, ids.length);
        }
        FlatVector flat = Values.toVector(type, values);
        return type.layout() == Layout.INT128 && random.nextBoolean() ? Int128Vector.widen(flat, scratch) : flat;
    }

    private <T> List<List<T>> cut(List<T> items) {
        List<List<T>> pieces = new ArrayList<>();
        int longest = 1 + (items.size() >> random.nextInt(5));
        for (int from = 0; from < items.size(); ) {
            int to = Math.min(items.size(), from + 1 + random.nextInt(longest));
            pieces.add(items.subList(from, to));
            from = to;
        }
        return pieces;
    }
}
