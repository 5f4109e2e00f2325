package dev.vonk.engine.rdd.task;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.codec.PageReader;
import dev.vonk.sql.function.FlatMapFunction;
import dev.vonk.sql.function.Function;
import dev.vonk.sql.function.Function2;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// The iterators that a stage's narrow steps are chained from. Records can be pulled one at a time, but whoever wants
/// them all calls `forEachRemaining`, which pushes them through the whole chain with one call for each step.
@SuppressWarnings("NullAway") // A record may be null.
public final class Iterators {
    private Iterators() {}

    /// Carries the checked exception of a user's function to the end of the task.
    public static final class CheckedFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        CheckedFailure(Exception cause) {
            super(cause);
        }
    }

    public static RuntimeException unchecked(Exception failure) {
        return failure instanceof RuntimeException runtime ? runtime : new CheckedFailure(failure);
    }

    public static <A, B, R> R call(Function2<A, B, R> function, A first, B second) {
        try {
            return function.call(first, second);
        } catch (Exception e) {
            throw unchecked(e);
        }
    }

    public static <T, R> R call(Function<T, R> function, T value) {
        try {
            return function.call(value);
        } catch (Exception e) {
            throw unchecked(e);
        }
    }

    public static <T, R> Iterator<R> map(Iterator<T> input, Function<T, R> function) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return input.hasNext();
            }

            @Override
            public R next() {
                return call(function, input.next());
            }

            @Override
            public void forEachRemaining(Consumer<? super R> action) {
                // Not through `call`: the JIT inlines by what it has seen at each call site.
                input.forEachRemaining(value -> {
                    try {
                        action.accept(function.call(value));
                    } catch (Exception e) {
                        throw unchecked(e);
                    }
                });
            }
        };
    }

    public static <T> Iterator<T> filter(Iterator<T> input, Function<T, Boolean> test) {
        return new Iterator<>() {
            private boolean found;
            private T ahead;

            @Override
            public boolean hasNext() {
                while (!found && input.hasNext()) {
                    ahead = input.next();
                    found = call(test, ahead);
                }
                return found;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                found = false;
                return ahead;
            }

            @Override
            public void forEachRemaining(Consumer<? super T> action) {
                if (found) {
                    action.accept(next());
                }
                input.forEachRemaining(value -> {
                    if (call(test, value)) {
                        action.accept(value);
                    }
                });
            }
        };
    }

    /// Every source of records is one of these, so this is where a task notices that it is no longer wanted.
    public static <T, R> Iterator<R> flatMap(Iterator<T> input, FlatMapFunction<T, R> function, Task task) {
        return new Iterator<>() {
            private Iterator<R> inner = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                task.checkCancelled();
                while (!inner.hasNext()) {
                    if (!input.hasNext()) {
                        return false;
                    }
                    inner = open(input.next());
                }
                return true;
            }

            @Override
            public R next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return inner.next();
            }

            @Override
            public void forEachRemaining(Consumer<? super R> action) {
                drain(inner, action);
                input.forEachRemaining(value -> drain(open(value), action));
            }

            private void drain(Iterator<R> values, Consumer<? super R> action) {
                while (values.hasNext()) {
                    task.checkCancelled();
                    action.accept(values.next());
                }
            }

            private Iterator<R> open(T value) {
                try {
                    return function.call(value);
                } catch (Exception e) {
                    throw unchecked(e);
                }
            }
        };
    }

    public static <T> Iterator<T> records(Iterator<Page> pages, Task task) {
        return flatMap(pages, PageReader::new, task);
    }

    /// `element(0)` and so on, each made when it is asked for.
    public static <T> Iterator<T> indexed(int count, IntFunction<T> element) {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < count;
            }

            @Override
            public T next() {
                if (next >= count) {
                    throw new NoSuchElementException();
                }
                return element.apply(next++);
            }
        };
    }

    /// What `next` gives until it gives null.
    public static <T> Iterator<T> until(Supplier<@Nullable T> next) {
        return Stream.generate(next).takeWhile(Objects::nonNull).iterator();
    }

    /// `records`, after the last of which `pool` is closed.
    static <T> Iterator<T> holding(Iterator<T> records, MemoryPool pool, Task task) {
        return flatMap(
                indexed(2, part -> part),
                part -> {
                    if (part == 0) {
                        return records;
                    }
                    pool.close();
                    return Collections.emptyIterator();
                },
                task);
    }

    public static <T> Iterator<T> of(T value) {
        return Collections.singleton(value).iterator();
    }

    public static <T> List<T> toList(Iterator<T> records) {
        List<T> list = new ArrayList<>();
        records.forEachRemaining(list::add);
        return list;
    }

    public static <T> Stream<T> stream(Iterator<T> records) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(records, Spliterator.ORDERED), false);
    }

    public static long count(Iterator<?> records) {
        long[] count = {0};
        records.forEachRemaining(_ -> count[0]++);
        return count[0];
    }

    public static <T, R> R fold(Iterator<T> records, R zero, Function2<R, T, R> function) {
        var state = new Object() {
            R value = zero;
        };
        records.forEachRemaining(record -> state.value = call(function, state.value, record));
        return state.value;
    }
}
