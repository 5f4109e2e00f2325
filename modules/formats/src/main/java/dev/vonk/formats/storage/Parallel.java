package dev.vonk.formats.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/// Many calls to a store at once: on all cores for the local disk, and on waiting threads for a remote store.
public final class Parallel {
    /// Fewer local calls than this take less time than it takes to share them out.
    private static final int FEW = 64;

    public interface Call<T, R extends @Nullable Object> {
        R apply(T item) throws IOException;
    }

    public interface Action<T> {
        void apply(T item) throws IOException;
    }

    private Parallel() {}

    /// The results are in the order of `items`.
    ///
    /// @param local whether the calls keep a core busy. Those to a remote store, and syncs, mostly wait.
    public static <T, R> List<R> map(boolean local, List<T> items, Call<T, R> call) throws IOException {
        if (!local && items.size() > 1) {
            return waiting(items, call);
        }
        try {
            return (items.size() < FEW ? items.stream() : items.parallelStream())
                    .map(item -> {
                        try {
                            return call.apply(item);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    })
                    .toList();
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    public static <T> void forEach(boolean local, List<T> items, Action<T> action) throws IOException {
        var _ = map(local, items, item -> {
            action.apply(item);
            return true;
        });
    }

    /// Waits for a result, and fails as its computation did.
    static <R> R await(Future<R> result) throws IOException {
        try {
            return result.get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case IOException cause -> throw cause;
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw new IOException(e);
            }
        }
    }

    private static <T, R> List<R> waiting(List<T> items, Call<T, R> call) throws IOException {
        try (ExecutorService threads =
                Executors.newFixedThreadPool(32, Thread.ofVirtual().factory())) {
            List<Future<R>> pending = items.stream()
                    .map(item -> threads.submit(() -> call.apply(item)))
                    .toList();
            try {
                List<R> results = new ArrayList<>();
                for (Future<R> result : pending) {
                    results.add(await(result));
                }
                return results;
            } finally {
                pending.forEach(result -> result.cancel(false));
            }
        }
    }
}
