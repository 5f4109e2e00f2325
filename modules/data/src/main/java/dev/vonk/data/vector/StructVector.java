package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One vector for each member. Where the struct is null, its members may be anything.
public record StructVector(List<Vector> fields, long @Nullable [] nulls, int size) implements FlatVector {
    @Override
    public StructVector withNulls(long @Nullable [] nulls) {
        return new StructVector(fields, nulls, size);
    }

    @Override
    public StructVector take(int[] rows, int count, Scratch scratch) {
        List<Vector> taken =
                fields.stream().map(field -> field.take(rows, count, scratch)).toList();
        return new StructVector(taken, Bitmaps.take(nulls, rows, count, scratch), count);
    }

    @Override
    public StructVector slice(int from, int count, Scratch scratch) {
        return new StructVector(
                new Batch(fields, size).slice(from, count, scratch).columns(),
                Bitmaps.slice(nulls, from, count, scratch),
                count);
    }

    @Override
    public long bytes() {
        return fields.stream().mapToLong(Vector::bytes).sum();
    }
}
