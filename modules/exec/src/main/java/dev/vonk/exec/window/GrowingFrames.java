package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.function.Accumulator;
import java.util.Arrays;

/// Aggregates over frames that begin with their partition. Each partition is a group, and all advance together, one
/// new frame at a time. Every row is added once and in order, so floating-point sums round as they do in Spark.
final class GrowingFrames {
    private GrowingFrames() {}

    static Vector of(AggregateCall call, Batch arguments, int[] frameEnds, Partitions partitions, TaskContext context) {
        Scratch scratch = partitions.scratch;
        int[] starts = partitions.starts;
        // With the partitions that have most frames first, those still at work are always the first groups.
        long[] byFrames = new long[partitions.count()];
        int frames = 0;
        for (int partition = 0; partition < byFrames.length; partition++) {
            int own = 1;
            for (int row = starts[partition] + 1; row < starts[partition + 1]; row++) {
                own += frameEnds[row] == frameEnds[row - 1] ? 0 : 1;
            }
            byFrames[partition] = (long) -own << 32 | partition;
            frames += own;
        }
        Arrays.sort(byFrames);
        int groups = byFrames.length;
        int[] nextRow = new int[groups];
        Arrays.setAll(nextRow, group -> starts[(int) byFrames[group]]);
        int[] fedUpTo = nextRow.clone();
        int[] fedFrom = new int[groups];

        Accumulator accumulator = Aggregates.accumulator(call);
        accumulator.grow(groups);
        RangeFeeder feeder = new RangeFeeder(new RowSource.InMemory(arguments), accumulator::add, context);
        VectorBuilder results = VectorBuilder.of(call.type(), frames);
        int[] resultOfRow = scratch.ints(partitions.size());
        for (int step = 1; groups > 0; step++) {
            for (int group = 0; group < groups; group++) {
                int row = nextRow[group];
                fedFrom[group] = fedUpTo[group];
                fedUpTo[group] = frameEnds[row];
                for (int end = starts[(int) byFrames[group] + 1];
                        row < end && frameEnds[row] == fedUpTo[group];
                        row++) {
                    resultOfRow[row] = results.size() + group;
                }
                nextRow[group] = row;
            }
            feeder.feed(fedFrom, fedUpTo, groups);
            long mark = scratch.mark();
            results.append(accumulator.result(0, groups, scratch));
            scratch.release(mark);
            while (groups > 0 && byFrames[groups - 1] >> 32 == -step) {
                groups--;
            }
        }
        return results.build().take(resultOfRow, partitions.size(), scratch);
    }
}
