package dev.vonk.cluster.spark;

import dev.vonk.cluster.Master;
import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.carrier.Ledger;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.events.Events;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.util.Utils;
import scala.Option;
import scala.runtime.BoxedUnit;

/// A `SparkContext` that carries our tasks. This package is the only one that knows Spark, some of whose interfaces it
/// uses are private.
public final class SparkCarrier extends SparkNode implements Carrier {
    private static final long POLL_MILLIS = 10;

    /// A cluster's executors come at about the same time, and it does not say how many it will give.
    private static final long SETTLING_NANOS = 1_500_000_000;

    /// How long the tasks of a cancelled job are given to notice.
    private static final long STOPPING_NANOS = 10_000_000_000L;

    private final Master master;
    private final LocalWorkers workers = new LocalWorkers();
    private final ExecutorService cleaner = Executors.newSingleThreadExecutor(task -> {
        Thread thread = Thread.ofPlatform().name("vonk-cleaner").daemon().unstarted(task);
        thread.setContextClassLoader(SparkCarrier.class.getClassLoader());
        return thread;
    });
    private final SparkContext spark;
    private final Roster roster;
    private final Ledger ledger;

    /// The most so far, as an executor that is lost is likely to be replaced.
    private final AtomicInteger slots = new AtomicInteger(1);

    /// @param sparkJars none if Spark is on the class path
    public SparkCarrier(Master master, Settings settings, List<Path> sparkJars) {
        this.master = master;
        spark = inSpark(() -> start(settings, sparkJars));
        roster = spark.listenerBus()
                .findListenersByClass(Carried.<Roster>tag(Roster.class))
                .head();
        ledger = new SparkLedger(spark, roster::isAlive, work -> {
            if (!spark.isStopped()) {
                cleaner.execute(() -> {
                    if (!spark.isStopped()) {
                        work.run();
                    }
                });
            }
        });
    }

    private SparkContext start(Settings settings, List<Path> sparkJars) {
        String level = settings.lookUp("spark.log.level").orElse("OFF");
        if (!sparkJars.isEmpty()) {
            // Left alone, Spark sets logging up by itself, and says so.
            Configurator.reconfigure(new StandardErrorLog(Level.toLevel(level)).configuration());
        }
        try {
            SparkConf conf = SparkOptions.of(master, settings);
            // It goes with the process, by Spark's shutdown hook.
            Path folder = Utils.createTempDir(System.getProperty("java.io.tmpdir"), "vonk")
                    .toPath();
            var _ = Utils.chmod700(folder.toFile());
            SparkOptions.sendClassPath(conf, master, sparkJars, folder);
            conf.set(
                    "spark.extraListeners",
                    Roster.class.getName()
                            + conf.getOption("spark.extraListeners")
                                    .map(more -> "," + more)
                                    .getOrElse(() -> ""));
            if (master.kind() == Master.Kind.ON_THIS_MACHINE) {
                workers.start(master.workers(), conf, sparkJars, folder);
            }
            SparkContext started = new SparkContext(conf);
            // It keeps what Spark's own pages would show, at a cost for each task.
            started.statusStore().listener().foreach(listener -> {
                started.removeSparkListener(listener);
                return true;
            });
            return started;
        } catch (Exception e) {
            workers.close();
            throw e instanceof VonkException known
                    ? known
                    : VonkException.execution(
                            "CANNOT_CONNECT_TO_CLUSTER",
                            "Vonk cannot start on " + master.text() + ": " + e
                                    + ". With spark.log.level=INFO, Spark says more.",
                            e);
        }
    }

    @Override
    public void awaitExecutors(Runnable check) {
        if (spark.conf().getBoolean("spark.dynamicAllocation.enabled", false)) {
            return;
        }
        int expected = isOnOneMachine()
                ? master.workers().count()
                : spark.conf().getInt("spark.executor.instances", Integer.MAX_VALUE);
        long lastChange = 0;
        for (int count = 0;
                count < expected
                        && (count == 0 || isOnOneMachine() || System.nanoTime() - lastChange < SETTLING_NANOS); ) {
            check.run();
            requireRunning();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            if (roster.ids().size() != count) {
                count = roster.ids().size();
                lastChange = System.nanoTime();
            }
        }
    }

    private void requireRunning() {
        if (spark.isStopped()) {
            throw VonkException.execution(
                    "CANNOT_CONNECT_TO_CLUSTER",
                    "The application on " + master.text() + " has ended: the cluster did not answer, or removed it, or"
                            + " its executors kept failing. With spark.log.level=INFO, Spark says more.",
                    null);
        }
    }

    @Override
    public int slots() {
        return slots.accumulateAndGet(roster.cores() / spark.conf().getInt("spark.task.cpus", 1), Math::max);
    }

    @Override
    public List<String> executors() {
        return roster.ids();
    }

    @Override
    public long executorMemory() {
        return (long) spark.executorMemory() << 20;
    }

    @Override
    public Runnable report(Events events) {
        return roster.report(events, executorMemory());
    }

    @Override
    public boolean isOnOneMachine() {
        return master.kind() == Master.Kind.ON_THIS_MACHINE;
    }

    private final class Dependent implements MapStage {
        final ShuffleDependency<Object, Object, Object> dependency;
        private final String name;

        Dependent(ShuffleDependency<Object, Object, Object> dependency, String name) {
            this.dependency = dependency;
            this.name = name;
        }

        @Override
        public int shuffle() {
            return dependency.shuffleId();
        }

        @Override
        public Submitted submit() {
            return named(name, () -> new Job(spark.submitMapStage(dependency)));
        }

        @Override
        public void free() {
            ledger.freeShuffle(shuffle());
        }
    }

    /// With no name, Spark walks the stack for one.
    private <T> T named(String name, Supplier<T> call) {
        requireRunning();
        return inSpark(() -> {
            spark.setLocalProperty("callSite.short", name);
            spark.setLocalProperty("callSite.long", name);
            return call.get();
        });
    }

    private Carried rdd(Tasks tasks, boolean together, Listener listener) {
        List<Dependency<?>> inputs = tasks.inputs().stream()
                .<Dependency<?>>map(input -> ((Dependent) input).dependency)
                .toList();
        return new Carried(
                spark,
                tasks,
                inputs,
                tasks.preferred().stream().map(roster::location).toList(),
                together,
                listener);
    }

    @Override
    public MapStage mapStage(Tasks tasks, int blocks, Listener listener) {
        return named(
                tasks.name(),
                () -> new Dependent(
                        new ShuffleDependency<>(
                                rdd(tasks, false, listener),
                                new Carried.Blocks(blocks),
                                spark.env().closureSerializer(),
                                Option.empty(),
                                Option.empty(),
                                false,
                                new Carried.Writing(),
                                Carried.tag(Object.class),
                                Carried.tag(Object.class),
                                Carried.tag(Object.class)),
                        tasks.name()));
    }

    @Override
    public Submitted submit(Tasks tasks, boolean together, Listener listener) {
        return named(
                tasks.name(),
                () -> new Job(spark.submitJob(
                        rdd(tasks, together, listener),
                        new Carried.Running(),
                        Carried.seq(IntStream.range(0, tasks.own().size())
                                .<Object>mapToObj(task -> task)
                                .toList()),
                        (task, report) -> {
                            listener.succeeded((Integer) task, report);
                            return BoxedUnit.UNIT;
                        },
                        () -> true)));
    }

    private final class Job implements Submitted {
        private final SimpleFutureAction<?> action;
        private final CompletableFuture<Object> end = new CompletableFuture<>();

        Job(SimpleFutureAction<?> action) {
            this.action = action;
            action.onComplete(
                    outcome -> outcome.isSuccess()
                            ? end.complete(true)
                            : end.completeExceptionally(outcome.failed().get()),
                    scala.concurrent.ExecutionContext.parasitic$.MODULE$);
        }

        @Override
        public CompletableFuture<?> end() {
            return end;
        }

        @Override
        public void cancel() {
            int id = (Integer) action.jobIds().head();
            var running = ((TaskSchedulerImpl) spark.taskScheduler()).taskIdToTaskSetManager();
            long deadline = System.nanoTime() + STOPPING_NANOS;
            while (!spark.isStopped()
                    && (!end.isDone()
                            || (System.nanoTime() - deadline < 0
                                    && running.values().stream().anyMatch(set -> set.priority() == id)))) {
                // Again and again, as Spark does not know a barrier stage's job while that waits for slots.
                if (!end.isDone()) {
                    action.cancel();
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            }
        }
    }

    private record Shipped(Broadcast<byte[]> broadcast, byte[] handle) implements Shared {}

    @Override
    public Shared share(byte[] bytes) {
        return named("value", () -> {
            Broadcast<byte[]> broadcast = spark.broadcast(bytes, Carried.<byte[]>tag(byte[].class));
            return new Shipped(broadcast, serialize(broadcast));
        });
    }

    @Override
    public String serve(Path file) {
        return spark.env().rpcEnv().fileServer().addFile(file.toFile());
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public void close() {
        inSpark(() -> {
            try (workers) {
                spark.stop();
            }
        });
        cleaner.shutdown();
    }
}
