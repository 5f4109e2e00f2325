package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.function.Accumulator;
import dev.vonk.plan.function.RangeAccumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/// Aggregates over any frames. Each row's frame is a group. A short frame adds its rows; a long one takes its middle
/// from a tree of states, in which each node sums up a few of the level below. Either way it goes from left to right.
final class SlidingFrames {
    private static final int FAN_OUT = 8;
    /// Up to this many rows are added one by one, which also rounds floating-point sums as Spark does.
    private static final int LONGEST_PLAIN_FRAME = 64;

    private final AggregateCall call;
    private final Accumulator accumulator;
    private final TaskContext context;
    private final Scratch scratch;
    /// The arguments, then the levels of the tree, which are made when they are first needed.
    private final List<RowSource> levels = new ArrayList<>();

    SlidingFrames(AggregateCall call, RowSource arguments, TaskContext context) {
        this.call = call;
        this.context = context;
        accumulator = Aggregates.accumulator(call);
        scratch = context.scratch();
        levels.add(arguments);
    }

    static Vector of(AggregateCall call, Batch arguments, int[] starts, int[] ends, TaskContext context) {
        return new SlidingFrames(call, new RowSource.InMemory(arguments), context)
                .aggregate(starts, ends, arguments.size());
    }

    Vector aggregate(int[] starts, int[] ends, int size) {
        VectorBuilder results = VectorBuilder.of(call.type(), size);
        for (int from = 0; from < size; from += context.batchSize()) {
            int count = Math.min(context.batchSize(), size - from);
            long mark = scratch.mark();
            accumulator.clear();
            accumulator.grow(count);
            feed(
                    0,
                    Arrays.copyOfRange(starts, from, from + count),
                    Arrays.copyOfRange(ends, from, from + count),
                    count);
            results.append(accumulator.result(0, count, scratch));
            scratch.release(mark);
        }
        return results.build();
    }

    private void feed(int level, int[] starts, int[] ends, int count) {
        int longestPlain = level == 0 ? LONGEST_PLAIN_FRAME : 2 * FAN_OUT;
        int[] firstNodes = scratch.ints(count);
        int[] endNodes = scratch.ints(count);
        int[] leftEnds = scratch.ints(count);
        int[] rightStarts = scratch.ints(count);
        boolean anyLong = false;
        for (int i = 0; i < count; i++) {
            boolean isLong = ends[i] - starts[i] > longestPlain;
            firstNodes[i] = isLong ? Math.ceilDiv(starts[i], FAN_OUT) : 0;
            endNodes[i] = isLong ? ends[i] / FAN_OUT : 0;
            leftEnds[i] = isLong ? firstNodes[i] * FAN_OUT : ends[i];
            rightStarts[i] = isLong ? endNodes[i] * FAN_OUT : ends[i];
            anyLong |= isLong;
        }

        feedRanges(level, starts, leftEnds, count);
        if (anyLong) {
            feed(level + 1, firstNodes, endNodes, count);
            feedRanges(level, rightStarts, ends, count);
        }
    }

    private void feedRanges(int level, int[] starts, int[] ends, int count) {
        if (level > 0
                || call.arguments().size() != 1
                || !(accumulator instanceof RangeAccumulator ranges)
                || !addFromOneCopy(ranges, starts, ends, count)) {
            feeder(level, accumulator).feed(starts, ends, count);
        }
    }

    /// The frames of neighbouring rows overlap, so all of them lie in few more rows than there are frames.
    private boolean addFromOneCopy(RangeAccumulator target, int[] starts, int[] ends, int count) {
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (int i = 0; i < count; i++) {
            first = starts[i] < ends[i] ? Math.min(first, starts[i]) : first;
            last = starts[i] < ends[i] ? Math.max(last, ends[i]) : last;
        }
        if (last == 0 || last - first > 2 * (count + LONGEST_PLAIN_FRAME)) {
            return false;
        }
        int[] rows = scratch.ints(last - first);
        for (int i = 0; i < last - first; i++) {
            rows[i] = first + i;
        }
        int[] from = scratch.ints(count);
        int[] to = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            from[i] = starts[i] < ends[i] ? starts[i] - first : 0;
            to[i] = starts[i] < ends[i] ? ends[i] - first : 0;
        }
        return levels.getFirst().take(rows, last - first, scratch).column(0).flatten(scratch)
                        instanceof LongVector values
                && target.addRanges(from, to, count, values, scratch);
    }

    private RangeFeeder feeder(int level, Accumulator target) {
        if (level == levels.size()) {
            Accumulator summaries = Aggregates.accumulator(call);
            RangeFeeder below = feeder(level - 1, summaries);
            levels.add(levels.getLast().keep(summaries.stateTypes(), nodes -> summarize(below, summaries, nodes)));
        }
        return new RangeFeeder(levels.get(level), level == 0 ? target::add : target::merge, context);
    }

    private void summarize(RangeFeeder below, Accumulator summaries, Consumer<Batch> nodes) {
        int total = below.source().size() / FAN_OUT;
        for (int from = 0; from < total; from += context.batchSize()) {
            int first = from;
            int count = Math.min(context.batchSize(), total - from);
            int[] starts = new int[count + 1];
            Arrays.setAll(starts, node -> (first + node) * FAN_OUT);
            long mark = scratch.mark();
            summaries.clear();
            summaries.grow(count);
            below.feed(starts, Arrays.copyOfRange(starts, 1, count + 1), count);
            nodes.accept(new Batch(summaries.state(0, count, scratch), count));
            scratch.release(mark);
        }
    }
}
