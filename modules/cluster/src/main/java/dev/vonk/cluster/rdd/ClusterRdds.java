package dev.vonk.cluster.rdd;

import dev.vonk.cluster.block.Frames;
import dev.vonk.cluster.carrier.Assignments;
import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.carrier.Jobs;
import dev.vonk.cluster.carrier.Ledger;
import dev.vonk.cluster.sql.Workplace;
import dev.vonk.cluster.wire.Outbox;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.Step;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.ShuffleWriting;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.engine.scheduler.QueryState;
import dev.vonk.engine.scheduler.RddBackend;
import dev.vonk.exec.task.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/// The RDDs of one session on the cluster. Each call is one job of Spark's, a barrier stage if need be. Spark places
/// its tasks and runs those of a lost executor again. Which blocks must be made again is for the scheduler of RDDs to
/// see, so their shuffles are entered in Spark's ledger but unknown to its scheduler.
public final class ClusterRdds implements RddBackend {
    /// How long it is trusted which executors have a partition in their caches.
    private static final long HOLDERS_NANOS = 50_000_000;

    private final Carrier carrier;
    private final Ledger ledger;
    private final Outbox outbox;
    private final Settings settings;
    private final Map<Integer, Integer> shuffles = new ConcurrentHashMap<>();
    private final Map<Integer, Cache> caches = new ConcurrentHashMap<>();

    /// A persisted RDD.
    private final class Cache {
        final int id = ledger.newCache();
        private final int partitions;
        private @Nullable List<List<String>> holders;
        private long asked;

        Cache(int partitions) {
            this.partitions = partitions;
        }

        synchronized List<String> holders(int partition) {
            if (holders == null || System.nanoTime() - asked > HOLDERS_NANOS) {
                holders = ledger.holders(id, partitions);
                asked = System.nanoTime();
            }
            return holders.get(partition);
        }

        synchronized void forgetHolders() {
            holders = null;
        }
    }

    public ClusterRdds(Carrier carrier, Outbox outbox, Settings settings) {
        this.carrier = carrier;
        this.outbox = outbox;
        this.settings = Workplace.needed(settings);
        ledger = carrier.ledger();
    }

    @Override
    public int slots() {
        return carrier.slots();
    }

    @Override
    public <T, R> List<Outcome<R>> run(Stage<T, R> stage, List<Task.Attempt> tasks, QueryState job) {
        return run(stage, tasks, false, job);
    }

    @Override
    public <T, R> List<Outcome<R>> runTogether(Stage<T, R> stage, List<Task.Attempt> tasks, QueryState job) {
        return run(stage, tasks, true, job);
    }

    private <T, R> List<Outcome<R>> run(Stage<T, R> stage, List<Task.Attempt> tasks, boolean together, QueryState job) {
        if (tasks.isEmpty()) {
            return List.of();
        }
        Wire wire = outbox.newWire();
        RunPartition order = order(stage, together);
        Carrier.Tasks all = new Carrier.Tasks(
                stage.rdd().toString(),
                Assignments.encode(order, wire),
                tasks.stream().map(Wire::encodePlain).toList(),
                tasks.stream()
                        .map(task -> holder(
                                stage.rdd(), task.partition(), order.caches().isEmpty() ? null : new HashSet<>()))
                        .toList(),
                List.of());
        Queue<Map.Entry<Integer, byte[]>> arrived = new ConcurrentLinkedQueue<>();
        Outcomes<R> outcomes = new Outcomes<>(tasks, wire, job, ledger);
        Runnable take = () -> {
            for (Map.Entry<Integer, byte[]> report; (report = arrived.poll()) != null; ) {
                outcomes.add(report.getKey(), report.getValue());
            }
        };
        try {
            Jobs.await(
                    carrier.submit(all, together, (task, report) -> arrived.add(Map.entry(task, report))),
                    () -> {
                        job.checkCancelled();
                        take.run();
                        outcomes.stopIfHopeless(together);
                    },
                    wire);
        } catch (Outcomes.Stop _) {
            // The failure is among the outcomes.
        } catch (VonkException aborted) {
            job.checkCancelled();
            if (!together) {
                throw aborted;
            }
            // Spark gives a barrier stage up when it loses an executor, and we may start it again.
            outcomes.fail(aborted);
        } finally {
            caches.values().forEach(Cache::forgetHolders);
        }
        take.run();
        Integer written =
                stage.action() instanceof ShuffleWriting.Action<?> action ? shuffles.get(action.shuffle()) : null;
        return outcomes.finish(written, together);
    }

    private RunPartition order(Stage<?, ?> stage, boolean together) {
        Map<Integer, Integer> used = new HashMap<>();
        Map<Integer, Integer> persisted = new HashMap<>();
        if (stage.action() instanceof ShuffleWriting.Action<?> action) {
            used.put(
                    action.shuffle(),
                    shuffles.computeIfAbsent(
                            action.shuffle(),
                            _ -> ledger.newShuffle(
                                    stage.rdd().partitions(), action.writer().reducers())));
        }
        for (Rdd<?> rdd : stage.rdd().stage()) {
            if (rdd.step() instanceof Step.ShuffleRead<?> read) {
                // One that has never run has no mappers.
                used.put(
                        read.shuffle().id(),
                        shuffles.getOrDefault(read.shuffle().id(), -1));
            }
            if (rdd.level().isValid()) {
                persisted.put(rdd.id(), caches.computeIfAbsent(rdd.id(), _ -> new Cache(rdd.partitions())).id);
            }
        }
        return new RunPartition(Parcel.of(stage), used, persisted, together, settings);
    }

    /// An executor whose cache holds the partition or one that it is made from, or nothing.
    ///
    /// @param visited null if the stage has no caches
    private String holder(Rdd<?> rdd, int partition, @Nullable Set<List<Integer>> visited) {
        if (visited == null || !visited.add(List.of(rdd.id(), partition))) {
            return "";
        }
        List<String> found = new ArrayList<>(holders(rdd.id(), partition));
        rdd.step().forEachInput(partition, (parent, input) -> {
            if (found.isEmpty() && holder(parent, input, visited) instanceof String executor && !executor.isEmpty()) {
                found.add(executor);
            }
        });
        return found.isEmpty() ? "" : found.getFirst();
    }

    private List<String> holders(int rdd, int partition) {
        Cache cache = caches.get(rdd);
        return cache == null ? List.of() : cache.holders(partition);
    }

    @Override
    public int mostFailures(Settings current) {
        return current.get(Setting.MOST_TASK_FAILURES);
    }

    @Override
    public Iterator<Page> read(int shuffle, int mapper) {
        int known = shuffles.getOrDefault(shuffle, -1);
        Frames frames = Frames.of(() -> carrier.fetch(known, mapper, mapper + 1, 0, 1));
        return Pages.of(frames, "shuffle " + shuffle, outbox.newWire(), ledger::dropOutputsOn);
    }

    @Override
    public boolean hasOutput(int shuffle, int mapper) {
        return shuffles.get(shuffle) instanceof Integer known && ledger.hasOutput(known, mapper);
    }

    @Override
    public void dropOutput(int shuffle, int mapper) {
        Optional.ofNullable(shuffles.get(shuffle)).ifPresent(known -> ledger.dropOutput(known, mapper));
    }

    @Override
    public void releaseShuffle(int shuffle) {
        Optional.ofNullable(shuffles.remove(shuffle)).ifPresent(ledger::freeShuffle);
    }

    @Override
    public boolean isCached(int rdd, int partition) {
        return !holders(rdd, partition).isEmpty();
    }

    @Override
    public void uncache(int rdd) {
        Optional.ofNullable(caches.remove(rdd)).ifPresent(cache -> ledger.freeCache(cache.id));
    }

    @Override
    public void close() {
        shuffles.keySet().forEach(this::releaseShuffle);
        caches.keySet().forEach(this::uncache);
    }
}
