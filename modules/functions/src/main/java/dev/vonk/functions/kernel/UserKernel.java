package dev.vonk.functions.kernel;

import dev.vonk.data.UserCode;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.util.List;

/// Calls a user's function for each row.
public record UserKernel(String name, UserCode code, List<DataType> types) implements Kernel {
    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        Batch rows = new Batch(arguments, count);
        VectorBuilder results = VectorBuilder.of(code.type(), count);
        try {
            for (int row = 0; row < count; row++) {
                results.appendValue(code.apply(types, rows.row(types, row)));
            }
        } catch (RuntimeException e) {
            throw VonkException.execution("FAILED_EXECUTE_UDF", "The function `" + name + "` failed: " + e, e);
        }
        return results.build();
    }
}
