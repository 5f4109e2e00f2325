package dev.vonk.data.vector;

import dev.vonk.data.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class StructBuilder extends VectorBuilder {
    private final List<VectorBuilder> fields;

    StructBuilder(List<DataType> types, int capacity) {
        super(capacity);
        fields = types.stream().map(type -> VectorBuilder.of(type, capacity)).toList();
    }

    @Override
    void appendEntries(FlatVector source, int[] rows, int from, int count) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).append(((StructVector) source).fields().get(i), rows, from, count);
        }
    }

    @Override
    void setEntry(@Nullable Object value) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).appendValue(value == null ? null : ((List<?>) value).get(i));
        }
    }

    @Override
    public void clear() {
        super.clear();
        fields.forEach(VectorBuilder::clear);
    }

    @Override
    void resize() {
        // Each field's builder grows by itself.
    }

    @Override
    public long bytes() {
        return fields.stream().mapToLong(VectorBuilder::bytes).sum();
    }

    @Override
    public StructVector build() {
        return new StructVector(
                fields.stream().<Vector>map(VectorBuilder::build).toList(), nulls(), size);
    }
}
