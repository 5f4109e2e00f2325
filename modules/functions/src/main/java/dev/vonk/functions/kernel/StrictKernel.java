package dev.vonk.functions.kernel;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.List;

/// Keeps the rows with a null argument away from a hand-written kernel, and makes their results null.
public record StrictKernel(Kernel kernel, DataType type) implements Kernel {
    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        long[] nulls = Vectors.anyNulls(arguments, count, scratch);
        Selection present = Selection.notNull(nulls, count, scratch);
        if (present.isEmpty()) {
            return ConstantVector.of(type, null, count);
        }
        Batch dense = new Batch(arguments, count).take(present, scratch);
        return Vectors.spread(
                type, kernel.apply(dense.columns(), dense.size(), scratch), present, nulls, count, scratch);
    }
}
