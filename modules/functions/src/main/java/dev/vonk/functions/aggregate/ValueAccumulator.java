package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.function.Accumulator;
import java.util.List;

/// An accumulator of one argument that passes over nulls. It strips the encoding and the null rows, so a subclass
/// writes one loop, over flat values. Unless it says otherwise, its state is one vector that merges like more input.
abstract class ValueAccumulator implements Accumulator {
    /// Adds `values`, which has at least one row and no nulls.
    abstract void addValues(int[] groups, FlatVector values, Scratch scratch);

    /// As [#addValues], for group 0.
    void addAllValues(FlatVector values, Scratch scratch) {
        addValues(Vectors.zeros(values.size(), scratch), values, scratch);
    }

    @Override
    public final void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch) {
        long mark = scratch.mark();
        Present present = Present.of(groups, rows, arguments.getFirst(), scratch);
        if (present.values().size() > 0) {
            addValues(present.groups(), present.values(), scratch);
        }
        scratch.release(mark);
    }

    @Override
    public final void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        long mark = scratch.mark();
        FlatVector flat = arguments.getFirst().flatten(scratch);
        Selection kept = Selection.notNull(flat.nulls(), rows, scratch);
        if (!kept.isEmpty()) {
            addAllValues((FlatVector) flat.withNulls(null).take(kept, scratch), scratch);
        }
        scratch.release(mark);
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        add(groups, rows, state, scratch);
    }

    /// The rows of a vector that are not null, and their groups.
    record Present(int[] groups, FlatVector values) {
        static Present of(int[] groups, int rows, Vector vector, Scratch scratch) {
            FlatVector flat = vector.flatten(scratch);
            Selection kept = Selection.notNull(flat.nulls(), rows, scratch);
            return new Present(Groups.take(groups, rows, kept, scratch), (FlatVector)
                    flat.withNulls(null).take(kept, scratch));
        }
    }
}
