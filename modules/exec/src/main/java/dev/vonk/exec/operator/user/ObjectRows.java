package dev.vonk.exec.operator.user;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A stream of decoded rows, as the iterators that a user's code reads: one over all of it, or one for each group.
final class ObjectRows {
    static final byte STARTS_GROUP = 1;
    static final byte SECOND_INPUT = 2;

    /// The objects of one batch. Where there are groups each row has `marks`, and a group's first row its key.
    @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
    record Chunk(
            @Nullable Object[] values,
            byte[] marks,
            @Nullable Object[] keys) {}

    private final Supplier<@Nullable Chunk> more;
    private Chunk chunk;
    private int at;
    private boolean ended;
    private @Nullable Group group;

    /// `more` gives null at the end.
    ObjectRows(Supplier<@Nullable Chunk> more) {
        this.more = more;
        chunk = new Chunk(new Object[0], new byte[0], new Object[0]);
    }

    ObjectRows(Chunk only) {
        more = () -> null;
        chunk = only;
    }

    Iterator<@Nullable Object> all() {
        return new Iterator<@Nullable Object>() {
            @Override
            public boolean hasNext() {
                return hasRow();
            }

            @Override
            public @Nullable Object next() {
                return take(hasRow());
            }
        };
    }

    /// Passes over what is left of the last group, and returns whether another follows.
    boolean nextGroup() {
        while (group != null && group.hasNext()) {
            group.next();
        }
        return hasRow();
    }

    /// The key of the group that [#nextGroup] found.
    @Nullable
    Object key() {
        return chunk.keys[at];
    }

    /// The group's rows in each input. Those of the first of two come first, and are held in memory, so that the
    /// user's code can read both in any order.
    List<Iterator<@Nullable Object>> group(int inputs) {
        Group rows = new Group();
        group = rows;
        if (inputs == 1) {
            return List.of(rows);
        }
        List<@Nullable Object> first = new ArrayList<>();
        while (rows.hasNext() && (chunk.marks[at] & SECOND_INPUT) == 0) {
            first.add(rows.next());
        }
        return List.of(first.iterator(), rows);
    }

    private boolean hasRow() {
        if (at == chunk.values.length && !ended) {
            Chunk next = more.get();
            ended = next == null;
            if (next != null) {
                chunk = next;
                at = 0;
            }
        }
        return !ended;
    }

    private @Nullable Object take(boolean present) {
        if (!present) {
            throw new NoSuchElementException("The iterator has no more rows.");
        }
        return chunk.values[at++];
    }

    private final class Group implements Iterator<@Nullable Object> {
        private boolean begun;
        private boolean over;

        @Override
        public boolean hasNext() {
            over = over || !hasRow() || (begun && (chunk.marks[at] & STARTS_GROUP) != 0);
            return !over;
        }

        @Override
        public @Nullable Object next() {
            Object value = take(hasNext());
            begun = true;
            return value;
        }
    }
}
