package dev.vonk.engine.rdd;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Job;
import dev.vonk.engine.events.CachedData;
import dev.vonk.engine.events.Event;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.engine.scheduler.LineageScheduler;
import dev.vonk.engine.scheduler.RddBackend;
import dev.vonk.engine.scheduler.Threads;
import dev.vonk.formats.storage.Location;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What the RDDs of one session share: their numbers, their blocks and their running jobs.
public final class RddContext implements AutoCloseable {
    private static final Cleaner UNREACHABLE = Cleaner.create();

    private final Supplier<Settings> settings;
    private final RddBackend backend;
    private final Threads threads;
    private final Events events;
    private final Set<Rdd<?>> persisted = Collections.newSetFromMap(new WeakHashMap<>());
    private final AtomicInteger rdds = new AtomicInteger();
    private final AtomicInteger shuffles = new AtomicInteger();
    private final AtomicInteger stages = new AtomicInteger();
    private final AtomicLong attempts = new AtomicLong();
    /// With their groups.
    private final Map<Job, String> running = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // A thread has a group for each context.
    private final ThreadLocal<String> group = new InheritableThreadLocal<>();

    private volatile @Nullable Location checkpointFolder;
    private volatile boolean closed;

    public RddContext(Supplier<Settings> settings, RddBackend backend, Threads threads, Events events) {
        this.events = events;
        this.settings = settings;
        this.backend = backend;
        this.threads = threads;
    }

    public Settings settings() {
        return settings.get();
    }

    public RddBackend backend() {
        return backend;
    }

    public Events events() {
        return events;
    }

    public int defaultParallelism() {
        return settings().isExplicit(Setting.PARALLELISM) ? settings().get(Setting.PARALLELISM) : backend.slots();
    }

    /// The action's result for each of `partitions`.
    public <T, R> List<R> run(Rdd<T> rdd, List<Integer> partitions, Task.Action<T, R> action) {
        return schedule(rdd, scheduler -> scheduler.results(rdd, partitions, action));
    }

    /// Runs the map tasks whose output is missing.
    void fill(Shuffle<?> shuffle) {
        var _ = schedule(shuffle.input(), scheduler -> {
            scheduler.fill(shuffle);
            return shuffle;
        });
    }

    private <R> R schedule(Rdd<?> rdd, Function<LineageScheduler, R> work) {
        try {
            var _ = rdd.partitions();
            return asJob(job -> LineageScheduler.job(this, threads, job.state(), rdd, scheduler -> {
                Checkpointing.makeWanted(rdd, true, scheduler);
                R result = work.apply(scheduler);
                Checkpointing.makeWanted(rdd, false, scheduler);
                return result;
            }));
        } finally {
            Reference.reachabilityFence(rdd);
        }
    }

    /// Runs `work` under a job that [#cancel] reaches.
    public <R> R asJob(Function<Job, R> work) {
        if (Task.current() != null) {
            throw invalid("A task cannot run an action on an RDD. Use a join or a broadcast variable");
        }
        if (Job.owner() instanceof Job owner && !closed) {
            return work.apply(owner);
        }
        Job job = new Job();
        String name = Objects.requireNonNullElse(group.get(), "");
        job.state().label(new Event.Label("", "", name.isEmpty() ? List.of() : List.of(name)));
        running.put(job, name);
        try {
            if (closed) {
                throw invalid("The session of this RDD is closed");
            }
            return work.apply(job);
        } finally {
            running.remove(job);
        }
    }

    /// For the jobs that this thread, and those that it starts, run from now on.
    public void setGroup(String name) {
        group.set(name);
    }

    public void cancel(Predicate<String> groups) {
        running.forEach((job, name) -> {
            if (groups.test(name)) {
                job.cancel();
            }
        });
    }

    public Location location(String path) {
        return Location.of(path, Map.of(), settings());
    }

    public void setCheckpointFolder(String path) {
        checkpointFolder = location(path).child(UUID.randomUUID().toString());
    }

    public @Nullable Location checkpointFolder() {
        return checkpointFolder;
    }

    Location newCheckpointFolder(int rdd) {
        Location folder = checkpointFolder;
        if (folder == null) {
            throw invalid("A checkpoint needs a folder. Call setCheckpointDir() first");
        }
        return folder.child("rdd-" + rdd);
    }

    int nextRddId() {
        return rdds.getAndIncrement();
    }

    public int nextStageId() {
        return stages.getAndIncrement();
    }

    public long nextAttemptId() {
        return attempts.getAndIncrement();
    }

    /// Returns the shuffle's number.
    int register(Shuffle<?> shuffle) {
        int id = shuffles.getAndIncrement();
        RddBackend holder = backend;
        UNREACHABLE.register(shuffle, () -> holder.releaseShuffle(id));
        return id;
    }

    public List<CachedData> cached() {
        List<Rdd<?>> all;
        synchronized (persisted) {
            all = new ArrayList<>(persisted);
        }
        return all.stream()
                .filter(rdd -> !closed && rdd.level().isValid())
                .sorted(Comparator.comparingInt(Rdd::id))
                .map(Rdd::cached)
                .toList();
    }

    void uncacheWhenUnreachable(Rdd<?> rdd) {
        synchronized (persisted) {
            persisted.add(rdd);
        }
        int id = rdd.id();
        RddBackend holder = backend;
        UNREACHABLE.register(rdd, () -> holder.uncache(id));
    }

    static void whenUnreachable(Object owner, Runnable freeing) {
        UNREACHABLE.register(owner, freeing);
    }

    public static VonkException invalid(String reason) {
        return new VonkException(VonkException.Kind.ILLEGAL_ARGUMENT, "INVALID_RDD_OPERATION", reason + ".");
    }

    public static int requirePositive(int partitions) {
        if (partitions <= 0) {
            throw invalid("The number of partitions must be above zero, and is " + partitions);
        }
        return partitions;
    }

    @Override
    public void close() {
        closed = true;
        cancel(_ -> true);
        backend.close();
    }
}
