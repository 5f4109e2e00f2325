package dev.vonk.cluster.carrier;

import dev.vonk.engine.events.Events;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// What the driver asks of Spark. Any thread may call it.
public interface Carrier extends Node, AutoCloseable {

    /// The tasks of one Spark stage.
    ///
    /// @param common an encoded [Assignment]
    /// @param own what each task gets besides
    /// @param preferred for each task, an executor's id or nothing
    /// @param inputs what Spark must compute again if their blocks are lost
    record Tasks(String name, byte[] common, List<byte[]> own, List<String> preferred, List<MapStage> inputs) {}

    /// Hears of attempts on Spark's scheduler thread, so it must return at once and not throw. It hears of an
    /// attempt before any task that reads its blocks starts.
    interface Listener {
        void succeeded(int task, byte[] report);

        /// @param failure an encoded [dev.vonk.cluster.wire.Failure]
        default void failed(int task, byte[] failure) {}
    }

    /// Tasks that each write blocks. Spark runs one again whenever a later stage misses them.
    interface MapStage {
        int shuffle();

        /// Runs the tasks whose blocks are missing.
        Submitted submit();

        /// No stage that depends on this one may be running, or run later.
        void free();
    }

    /// A job of Spark's.
    interface Submitted {
        CompletableFuture<?> end();

        /// Returns once its tasks have stopped.
        void cancel();
    }

    /// Bytes that executors fetch from the driver and from each other, for as long as the driver holds this
    /// object.
    interface Shared {
        /// For [Node#openShared].
        byte[] handle();
    }

    /// How many tasks run at once now.
    int slots();

    /// Their ids.
    List<String> executors();

    /// Waits for those that the cluster gives at the start. `check` is called now and then, and gives up by
    /// throwing.
    void awaitExecutors(Runnable check);

    long executorMemory();

    /// Keeps `events` told of executors, until the result is run.
    Runnable report(Events events);

    /// Whether executors see the driver's disk.
    boolean isOnOneMachine();

    MapStage mapStage(Tasks tasks, int blocks, Listener listener);

    /// @param together whether they make a barrier stage
    Submitted submit(Tasks tasks, boolean together, Listener listener);

    Shared share(byte[] bytes);

    /// Returns an address for [Node#download]. No other file may have had its name.
    String serve(Path file);

    /// For shuffles and caches that Spark's scheduler does not know of.
    Ledger ledger();

    @Override
    void close();
}
