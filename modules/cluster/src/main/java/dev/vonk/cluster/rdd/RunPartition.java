package dev.vonk.cluster.rdd;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.Assignment;
import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.cluster.sql.Workplace;
import dev.vonk.cluster.wire.Failure;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.Settings;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.engine.scheduler.RddBackend;
import dev.vonk.exec.task.TaskAmounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Has an executor compute one partition of an RDD's stage. A failure is reported and not thrown, since the scheduler
/// of RDDs decides what runs again.
///
/// @param shuffles Spark's numbers for the shuffles that the stage reads or writes, by ours
/// @param caches likewise, for its persisted RDDs
record RunPartition(
        Parcel<? extends RddBackend.Stage<?, ?>> stage,
        Map<Integer, Integer> shuffles,
        Map<Integer, Integer> caches,
        boolean isBarrier,
        Settings settings)
        implements Assignment {
    /// @param result as one record, or as the elements of a list
    /// @param status of the blocks that it wrote, if any
    /// @param lostOn if it failed for want of blocks, the executor that was to have them
    record Report(
            String executor,
            long start,
            long end,
            TaskAmounts amounts,
            List<Page> result,
            boolean isList,
            Map<Integer, byte[]> accumulators,
            byte @Nullable [] status,
            @Nullable Failure failure,
            @Nullable String lostOn) {}

    @Override
    public byte[] run(byte[] own, TaskHost host, Wire wire) {
        long start = Events.now();
        Task.Attempt planned = Wire.decodePlain(own, Task.Attempt.class);
        // Spark makes attempts of its own, when it speculates or loses an executor.
        Task.Attempt attempt = new Task.Attempt(
                planned.stage(),
                planned.partition(),
                planned.partitions(),
                planned.number() + host.attempt(),
                host.attemptId());
        Workplace place = new Workplace(settings, host);
        Meeting meeting = isBarrier ? new Meeting(host) : null;
        ExecutorBlocks blocks = new ExecutorBlocks(this, host, wire, place);
        Task task = new Task(attempt, blocks, place.newPool(), place.folders(), place::checkCancelled, meeting);
        try (task;
                blocks) {
            List<Page> pages = new ArrayList<>();
            boolean isList = task.run(() -> encode(stage.open().run(task), pages));
            if (meeting != null) {
                // Otherwise a task that calls barrier() once more than this one would wait for ever.
                var _ = meeting.meet(attempt.partition(), "nothing more", "");
            }
            return wire.encode(new Report(
                    host.executor(),
                    start,
                    Events.now(),
                    task.amounts(),
                    pages,
                    isList,
                    wire.additions(task.accumulators()::get),
                    blocks.status(),
                    null,
                    null));
        } catch (Throwable thrown) {
            task.undo();
            Throwable cause = thrown instanceof Iterators.CheckedFailure ? requireNonNull(thrown.getCause()) : thrown;
            host.disownLoss();
            if (host.isKilled()) {
                throw Iterators.unchecked(new InterruptedException("The task was stopped."));
            }
            return wire.encode(new Report(
                    host.executor(),
                    start,
                    Events.now(),
                    task.amounts(),
                    List.of(),
                    false,
                    Map.of(),
                    null,
                    Failure.of(cause, host.executor(), wire),
                    blocks.lostOn()));
        } finally {
            // A user's function may leave the flag set, which would close the next file that this thread touches.
            var _ = Thread.interrupted();
        }
    }

    private static boolean encode(@Nullable Object result, List<Page> pages) {
        boolean isList = result != null && result.getClass() == ArrayList.class;
        Copies.encode(
                (result instanceof List<?> list && isList ? list : Collections.singletonList(result)).iterator(),
                pages::add);
        return isList;
    }

    /// Spark knows one kind of meeting, so the name of each call goes with its message.
    private record Meeting(TaskHost host) implements Task.Barrier {
        @Override
        public List<String> meet(int partition, String call, String message) {
            String prefix = call + "\n";
            List<String> messages = new ArrayList<>();
            for (String each : host.allGather(prefix + message)) {
                if (!each.startsWith(prefix)) {
                    throw new IllegalStateException(
                            "Task " + partition + " called " + call + " while task " + messages.size() + " called "
                                    + each.lines().findFirst().orElse("") + ".");
                }
                messages.add(each.substring(prefix.length()));
            }
            return messages;
        }

        @Override
        public List<String> addresses() {
            return host.barrierAddresses();
        }
    }
}
