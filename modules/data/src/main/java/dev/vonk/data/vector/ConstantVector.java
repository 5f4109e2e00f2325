package dev.vonk.data.vector;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/// The first row of `value`, `size` times.
public record ConstantVector(FlatVector value, int size) implements Vector {
    public static ConstantVector of(DataType type, @Nullable Object value, int size) {
        return new ConstantVector(Values.toVector(type, Collections.singletonList(value)), size);
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public ConstantVector take(int[] rows, int count, Scratch scratch) {
        return new ConstantVector(value, count);
    }

    @Override
    public FlatVector flatten(Scratch scratch) {
        int[] zeros = scratch.ints(size);
        Arrays.fill(zeros, 0, size, 0);
        return value.take(zeros, size, scratch);
    }

    @Override
    public long bytes() {
        return value.bytes();
    }
}
