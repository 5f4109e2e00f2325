package dev.vonk.plan.expression;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import java.util.concurrent.atomic.AtomicLong;

/// A column, known by its id alone. Each occurrence of a relation has ids of its own, so a self-join cannot confuse
/// its sides. The name is for people. The same column is nullable above an outer join and not below it.
public record Column(long id, String name, DataType type, boolean nullable, String metadata) implements Expression {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    public static Column fresh(String name, DataType type, boolean nullable) {
        return new Column(NEXT_ID.incrementAndGet(), name, type, nullable, Field.NO_METADATA);
    }

    /// A new column that can hold the result of `value`. A column's or a struct field's metadata carry over.
    public static Column fresh(String name, Expression value) {
        Column column = fresh(name, value.type(), value.nullable());
        return switch (value) {
            case Column source -> column.withMetadata(source.metadata);
            case Call call
            when call.function().equals(Call.GET_FIELD)
                    && call.arguments().getFirst().type() instanceof StructType struct
                    && call.arguments().getLast() instanceof Literal(var _, Long position) ->
                column.withMetadata(struct.fields().get(position.intValue()).metadata());
            default -> column;
        };
    }

    public Column asNullable() {
        return new Column(id, name, type, true, metadata);
    }

    public Column withMetadata(String json) {
        return new Column(id, name, type, nullable, json);
    }

    public Column withName(String other) {
        return new Column(id, other, type, nullable, metadata);
    }

    public Column withId(long other) {
        return new Column(other, name, type, nullable, metadata);
    }

    public Field field() {
        return new Field(name, type, nullable, metadata);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Column column && column.id == id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
