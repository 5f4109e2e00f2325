package dev.vonk.rdd;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The side of an outer join that may be missing. Unlike the JDK's, it is serialisable.
public record Optional<T>(@Nullable T orNull) implements Serializable {
    public static <T> Optional<T> empty() {
        return new Optional<>(null);
    }

    public static <T> Optional<T> absent() {
        return empty();
    }

    public static <T> Optional<T> of(T value) {
        return new Optional<>(Objects.requireNonNull(value));
    }

    public static <T> Optional<T> ofNullable(@Nullable T value) {
        return new Optional<>(value);
    }

    public static <T> Optional<T> fromNullable(@Nullable T value) {
        return ofNullable(value);
    }

    public boolean isPresent() {
        return orNull != null;
    }

    public T get() {
        return Objects.requireNonNull(orNull, "the Optional is empty");
    }

    public T orElse(T other) {
        return orNull != null ? orNull : other;
    }

    public T or(T other) {
        return orElse(other);
    }

    @Override
    public String toString() {
        return orNull == null ? "Optional.empty" : "Optional[" + orNull + "]";
    }
}
