package dev.vonk.engine.rdd.closure;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The objects that some bytes refer to by number.
public final class Constants {
    private @Nullable IdentityHashMap<Object, Integer> numbers;

    public int numberOf(Object constant) {
        if (numbers == null) {
            numbers = new IdentityHashMap<>();
        }
        int next = numbers.size();
        return Objects.requireNonNullElse(numbers.putIfAbsent(constant, next), next);
    }

    public List<Object> values() {
        if (numbers == null) {
            return List.of();
        }
        Object[] values = new Object[numbers.size()];
        numbers.forEach((constant, number) -> values[number] = constant);
        return List.of(values);
    }
}
