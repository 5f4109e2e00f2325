package dev.vonk.plan.expression;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import java.util.concurrent.atomic.AtomicLong;

/// A column, known by its id alone. Each occurrence of a relation has ids of its own, so a self-join cannot confuse
/// its sides. The name is for people. The same column is nullable above an outer join and not below it.
public record Column(long id, String name, DataType type, boolean nullable) implements Expression {
    private static final AtomicLong NEXT_ID = new AtomicLong();

    public static Column fresh(String name, DataType type, boolean nullable) {
        return new Column(NEXT_ID.incrementAndGet(), name, type, nullable);
    }

    /// A new column that can hold the result of `value`.
    public static Column fresh(String name, Expression value) {
        return fresh(name, value.type(), value.nullable());
    }

    public Column asNullable() {
        return new Column(id, name, type, true);
    }

    public Field field() {
        return new Field(name, type, nullable);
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
