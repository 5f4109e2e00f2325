package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.function.Accumulator;
import dev.vonk.plan.function.OrderStatistic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// The aggregate calls of one operator: evaluates their arguments, applies FILTER and DISTINCT, and feeds the
/// accumulators. Where `groups` is null, all rows belong to group 0.
final class Measures {
    private final List<Measure> measures = new ArrayList<>();
    private final List<Feed> feeds = new ArrayList<>();

    /// @param seen for DISTINCT: the pairs of group and arguments that were met
    private record Measure(
            AggregateCall call,
            Accumulator accumulator,
            int arity,
            int stateWidth,

            @Nullable GroupTable seen) {}

    /// The calls with one FILTER, or with none. Their arguments are evaluated together, so that they share what
    /// they have in common, and only for the rows that pass, as they may fail on others.
    private record Feed(@Nullable Evaluator filter, Evaluator.Projection arguments, List<Integer> calls) {}

    Measures(List<AggregateCall> calls, boolean readsRows, int expectedRows, int partition) {
        Map<Expression, List<Integer>> byFilter = new LinkedHashMap<>();
        for (AggregateCall call : calls) {
            Accumulator accumulator = Aggregates.accumulator(call);
            measures.add(new Measure(
                    call,
                    accumulator,
                    call.arguments().size(),
                    accumulator.stateTypes().size(),
                    readsRows && call.distinct() ? seenTable(call, expectedRows) : null));
            if (readsRows) {
                Expression filter = call.filter() == null ? Literal.TRUE : call.filter();
                // Each volatile filter draws its own numbers.
                if (Expressions.isVolatile(filter)) {
                    addFeed(filter, List.of(measures.size() - 1), partition);
                } else {
                    byFilter.computeIfAbsent(filter, _ -> new ArrayList<>()).add(measures.size() - 1);
                }
            }
        }
        byFilter.forEach((filter, fed) -> addFeed(filter, fed, partition));
    }

    private void addFeed(Expression filter, List<Integer> fed, int partition) {
        List<Expression> arguments = new ArrayList<>();
        fed.forEach(call -> arguments.addAll(measures.get(call).call.arguments()));
        feeds.add(new Feed(
                filter.equals(Literal.TRUE) ? null : Evaluator.of(filter, partition),
                Evaluator.ofAll(arguments, partition),
                fed));
    }

    private static GroupTable seenTable(AggregateCall call, int expectedRows) {
        List<DataType> types = new ArrayList<>(List.of(SimpleType.INT));
        call.arguments().forEach(argument -> types.add(argument.type()));
        return GroupTable.of(types, expectedRows);
    }

    void grow(int groupCount) {
        for (Measure measure : measures) {
            measure.accumulator.grow(groupCount);
        }
    }

    void add(Batch batch, int @Nullable [] groups, Scratch scratch) {
        for (Feed feed : feeds) {
            long mark = scratch.mark();
            Selection all = Selection.all(batch.size());
            Selection rows = feed.filter == null ? all : feed.filter.select(batch, all, scratch);
            if (!rows.isEmpty()) {
                List<Vector> arguments =
                        feed.arguments.evaluate(batch, rows, scratch).columns();
                int[] fedGroups = rows.isAll(batch.size()) ? groups : take(groups, rows, scratch);
                int next = 0;
                for (int call : feed.calls) {
                    Measure measure = measures.get(call);
                    long before = scratch.mark();
                    add(
                            measure,
                            new Batch(arguments.subList(next, next + measure.arity), rows.count()),
                            fedGroups,
                            scratch);
                    next += measure.arity;
                    scratch.release(before);
                }
            }
            scratch.release(mark);
        }
    }

    private static void add(Measure measure, Batch arguments, int @Nullable [] groups, Scratch scratch) {
        if (measure.seen != null) {
            Selection unseen = unseenRows(measure.seen, arguments, groups, scratch);
            arguments = arguments.take(unseen, scratch);
            groups = take(groups, unseen, scratch);
        }
        if (groups == null) {
            measure.accumulator.addAll(arguments.size(), arguments.columns(), scratch);
        } else {
            measure.accumulator.add(groups, arguments.size(), arguments.columns(), scratch);
        }
    }

    private static Selection unseenRows(GroupTable seen, Batch arguments, int @Nullable [] groups, Scratch scratch) {
        int size = arguments.size();
        long[] groupKeys = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            groupKeys[i] = groups == null ? 0 : groups[i];
        }
        List<Vector> pair = new ArrayList<>(List.of(new LongVector(groupKeys, null, size)));
        pair.addAll(arguments.columns());
        int firstNew = seen.size();
        int[] numbers = seen.groupsOf(new Batch(pair, size), scratch);
        long[] taken = scratch.bitmap(size);
        int[] rows = scratch.ints(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (numbers[i] >= firstNew && !Bitmaps.get(taken, numbers[i] - firstNew)) {
                Bitmaps.set(taken, numbers[i] - firstNew);
                rows[count++] = i;
            }
        }
        return new Selection(rows, count);
    }

    private static int @Nullable [] take(int @Nullable [] groups, Selection rows, Scratch scratch) {
        return groups == null ? null : Gather.ints(groups, rows.rows(), rows.count(), scratch);
    }

    void merge(List<Vector> states, int[] groups, int rows, Scratch scratch) {
        int next = 0;
        for (Measure measure : measures) {
            measure.accumulator.merge(groups, rows, states.subList(next, next + measure.stateWidth), scratch);
            next += measure.stateWidth;
        }
    }

    void appendStates(int from, int count, List<Vector> columns, Scratch scratch) {
        measures.forEach(measure -> columns.addAll(measure.accumulator.state(from, count, scratch)));
    }

    void appendResults(int from, int count, List<Vector> columns, Scratch scratch) {
        measures.forEach(measure -> columns.add(measure.accumulator.result(from, count, scratch)));
    }

    List<DataType> stateTypes() {
        return measures.stream()
                .flatMap(measure -> measure.accumulator.stateTypes().stream())
                .toList();
    }

    boolean hasOrderStatistic() {
        return measures.stream().anyMatch(measure -> measure.accumulator instanceof OrderStatistic);
    }

    boolean keepsAllValues() {
        return measures.stream().anyMatch(measure -> measure.accumulator.keepsAllValues());
    }

    boolean hasDistinct() {
        return measures.stream().anyMatch(measure -> measure.seen != null);
    }

    /// Hands over, with the number of each DISTINCT call, the pairs of group and arguments that it has seen. Its
    /// `groups` groups are then as if they had seen no rows.
    void surrenderDistinctValues(int groups, ObjIntConsumer<Batch> consumer) {
        for (int i = 0; i < measures.size(); i++) {
            Measure measure = measures.get(i);
            if (measure.seen != null) {
                measure.accumulator.clear();
                measure.accumulator.grow(groups);
                consumer.accept(measure.seen.keys(), i);
            }
        }
    }

    /// Adds row `i` of one call's arguments to group `i`, with no regard to FILTER or DISTINCT.
    void addEachToItsOwnGroup(int call, Batch arguments, Scratch scratch) {
        grow(arguments.size());
        measures.get(call)
                .accumulator
                .add(Selection.all(arguments.size()).rows(), arguments.size(), arguments.columns(), scratch);
    }

    /// Forgets all groups and lets go of their arrays. Random arguments go on where they were.
    void renew() {
        measures.replaceAll(old -> new Measure(
                old.call,
                Aggregates.accumulator(old.call),
                old.arity,
                old.stateWidth,
                old.seen == null ? null : seenTable(old.call, 0)));
    }

    /// Keeps the arrays, and what DISTINCT has seen.
    void clear() {
        measures.forEach(measure -> measure.accumulator.clear());
    }

    long bytes() {
        long total = 0;
        for (Measure measure : measures) {
            total += measure.accumulator.bytes() + (measure.seen == null ? 0 : measure.seen.bytes());
        }
        return total;
    }
}
