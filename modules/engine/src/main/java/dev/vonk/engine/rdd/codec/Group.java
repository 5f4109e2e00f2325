package dev.vonk.engine.rdd.codec;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/// The values of one key. Most keys have one, which then needs no array.
public final class Group<T> extends AbstractList<T> implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1;
    private static final Object[] NONE = {};

    @SuppressWarnings("serial") // As serialisable as its values.
    private @Nullable T first;

    @SuppressWarnings("serial")
    private Object[] others = NONE;

    private int size;

    @Override
    public boolean add(T value) {
        if (size == 0) {
            first = value;
        } else {
            if (size > others.length) {
                others = Arrays.copyOf(others, size + Math.max(3, size >> 1));
            }
            others[size - 1] = value;
        }
        size++;
        return true;
    }

    public Group<T> with(T value) {
        add(value);
        return this;
    }

    public Group<T> withAll(Group<T> values) {
        addAll(values);
        return this;
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // A record may be null.
    public T get(int index) {
        return Objects.checkIndex(index, size) == 0 ? first : (T) others[index - 1];
    }

    @Override
    public int size() {
        return size;
    }
}
