package dev.vonk.functions.aggregate;

import dev.vonk.data.Bytes;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.function.Accumulator;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// An accumulator of one argument with a [Summary] for each group that has had rows.
public final class Summaries implements Accumulator {
    private static final int OBJECT_OVERHEAD = 64;

    private final DataType type;
    private final Supplier<Summary> maker;
    private @Nullable Summary[] summaries = new Summary[0];
    /// What each summary held when it was last measured, and their sum.
    private long[] sizes = new long[0];
    private long totalSize;
    private int groupCount;

    public Summaries(AggregateCall call, Supplier<Summary> maker) {
        type = call.type();
        this.maker = maker;
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(SimpleType.BINARY);
    }

    @Override
    public void grow(int count) {
        groupCount = Math.max(groupCount, count);
        if (count > summaries.length) {
            sizes = Groups.withRoom(sizes, count);
            summaries = Arrays.copyOf(summaries, sizes.length);
        }
    }

    @Override
    public void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch) {
        FlatVector values = arguments.getFirst().flatten(scratch);
        for (int row = 0; row < rows; row++) {
            if (values.isNull(row)) {
                summary(groups[row]).addNull();
            } else {
                summary(groups[row]).add(values, row);
            }
        }
        measure(groups, rows);
    }

    @Override
    public void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        add(Vectors.zeros(rows, scratch), rows, arguments, scratch);
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        FlatVector states = state.getFirst().flatten(scratch);
        for (int row = 0; row < rows; row++) {
            if (!states.isNull(row)) {
                summary(groups[row]).merge(bytesAt(states, row));
            }
        }
        measure(groups, rows);
    }

    /// A copy of a string or binary value.
    public static byte[] bytesAt(FlatVector values, int row) {
        BytesVector bytes = (BytesVector) values;
        return Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.starts()[row] + bytes.lengths()[row]);
    }

    private Summary summary(int group) {
        Summary summary = summaries[group];
        if (summary == null) {
            summary = maker.get();
            summaries[group] = summary;
        }
        return summary;
    }

    private void measure(int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            int group = groups[row];
            Summary summary = summaries[group];
            if (summary != null && (row == 0 || group != groups[row - 1])) {
                long size = OBJECT_OVERHEAD + summary.bytes();
                totalSize += size - sizes[group];
                sizes[group] = size;
            }
        }
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        VectorBuilder states = VectorBuilder.of(SimpleType.BINARY, count);
        for (int group = from; group < from + count; group++) {
            Summary summary = summaries[group];
            states.appendValue(summary == null ? null : new Bytes(summary.state()));
        }
        return List.of(states.build());
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        VectorBuilder results = VectorBuilder.of(type, count);
        for (int group = from; group < from + count; group++) {
            results.appendValue(
                    Objects.requireNonNullElseGet(summaries[group], maker).result());
        }
        return results.build();
    }

    @Override
    public void clear() {
        Arrays.fill(summaries, 0, groupCount, null);
        Arrays.fill(sizes, 0, groupCount, 0);
        totalSize = 0;
        groupCount = 0;
    }

    @Override
    public long bytes() {
        return totalSize + 12L * sizes.length;
    }
}
