package dev.vonk.engine;

import static dev.vonk.engine.RddTest.upTo;
import static org.assertj.core.api.Assertions.*;

import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.scheduler.RddBackend;
import dev.vonk.rdd.BarrierTaskContext;
import dev.vonk.rdd.Broadcast;
import dev.vonk.rdd.JavaPairRDD;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.rdd.JavaSparkContext;
import dev.vonk.rdd.LongAccumulator;
import dev.vonk.rdd.StorageLevel;
import dev.vonk.rdd.TaskContext;
import dev.vonk.rdd.Tuple2;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RddRecoveryTest {
    private static final Queue<Integer> COMPUTED = new java.util.concurrent.ConcurrentLinkedQueue<>();
    private static final AtomicInteger RUNS = new AtomicInteger();
    private static volatile CountDownLatch started = new CountDownLatch(1);

    private final MemoryPool memory = new MemoryPool(16 << 20);

    @AutoClose
    private final Engine engine = new Engine(Settings.DEFAULTS.with("spark.master", "local[3]"), memory);

    private final Session session = engine.newSession();
    private final RddBackend backend = session.rdds().backend();

    @AutoClose
    private final JavaSparkContext sc = new JavaSparkContext(session.rdds(), session::close);

    /// Notes each partition that is computed.
    private JavaRDD<Integer> watched(int size, int partitions) {
        COMPUTED.clear();
        return sc.parallelize(upTo(size), partitions).mapPartitions(records -> {
            COMPUTED.add(TaskContext.getPartitionId());
            return records;
        });
    }

    @Test
    void aFailedTaskIsRetriedAndCountsOnce() {
        LongAccumulator seen = sc.longAccumulator();
        JavaRDD<Integer> counted = watched(90, 3).filter(_ -> {
            seen.add(1);
            return true;
        });
        JavaRDD<Integer> flaky = counted.cache().map(n -> {
            if (n == 40 && TaskContext.get().attemptNumber() < 3) {
                throw new IOException("not yet");
            }
            return n;
        });
        assertThat(flaky.repartition(2).reduce(Integer::sum)).isEqualTo(4005);
        assertThat(COMPUTED).containsExactlyInAnyOrder(0, 1, 1, 1, 1, 2);
        assertThat(seen.value()).isEqualTo(90);
        assertThatThrownBy(() -> counted.foreach(_ -> {
                    throw new IOException("never");
                }))
                .hasMessageContainingAll("JOB_ABORTED", "4 times", "never", "filter at RddRecoveryTest.java")
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void onlyWhatIsLostIsComputedAgain() {
        LongAccumulator seen = sc.longAccumulator();
        JavaPairRDD<Integer, Integer> sums = watched(100, 4)
                .keyBy(n -> {
                    seen.add(1);
                    return n % 7;
                })
                .reduceByKey(Integer::sum)
                .cache();
        Map<Integer, Integer> expected = sums.collectAsMap();
        COMPUTED.clear();
        backend.dropOutput(0, 2);
        assertThat(sums.collectAsMap()).isEqualTo(expected);
        assertThat(COMPUTED).isEmpty();
        assertThat(sums.unpersist().collectAsMap()).isEqualTo(expected);
        assertThat(COMPUTED).containsExactly(2);

        Broadcast<RddBackend> holder = sc.broadcast(backend);
        JavaRDD<Tuple2<Integer, Integer>> losing = sums.map(pair -> {
            if (TaskContext.getPartitionId() == 0 && TaskContext.get().attemptNumber() == 0) {
                holder.value().dropOutput(0, 1);
            }
            return pair;
        });
        assertThat(losing.coalesce(1).count()).isEqualTo(7);
        assertThat(COMPUTED).containsExactly(2, 1);
        assertThat(seen.value()).isEqualTo(100);
    }

    @Test
    void aMapTaskThatComesOutDifferentlyRestartsItsReaders() {
        RUNS.set(0);
        Broadcast<RddBackend> holder = sc.broadcast(backend);
        JavaRDD<Integer> dealt = sc.parallelize(List.of(0), 1)
                .flatMap(_ -> (RUNS.getAndIncrement() == 0 ? upTo(10) : upTo(10).reversed()).iterator())
                .repartition(2)
                .mapPartitions(records -> {
                    if (TaskContext.getPartitionId() == 1 && TaskContext.get().attemptNumber() == 0) {
                        holder.value().dropOutput(0, 0);
                        throw new IOException("the machine is gone");
                    }
                    return records;
                });
        assertThat(dealt.collect()).containsExactlyInAnyOrderElementsOf(upTo(10));
        assertThat(RUNS).hasValue(2);
    }

    @Test
    void cachedPartitionsAreEvictedAsTheirLevelSays() {
        for (StorageLevel level : List.of(
                StorageLevel.MEMORY_ONLY(),
                StorageLevel.MEMORY_ONLY_SER(),
                StorageLevel.MEMORY_AND_DISK(),
                StorageLevel.MEMORY_AND_DISK_SER(),
                StorageLevel.DISK_ONLY())) {
            JavaRDD<byte[]> large = watched(2000, 10).map(_ -> new byte[10_000]).persist(level);
            assertThat(large.count()).isEqualTo(2000);
            COMPUTED.clear();
            assertThat(large.count()).isEqualTo(2000);
            assertThat(COMPUTED).hasSizeBetween(level.useDisk() ? 0 : 1, level.useDisk() ? 0 : 8);
            COMPUTED.clear();
            try (MemoryPool query = memory.child()) {
                query.reserve(memory.limit());
            }
            assertThat(large.count()).isEqualTo(2000);
            assertThat(COMPUTED).hasSize(level.useDisk() ? 0 : 10);
            large.unpersist();
            assertThat(memory.used()).isZero();
        }
    }

    @Test
    void dataLargerThanMemorySpills() {
        JavaPairRDD<Integer, byte[]> pairs =
                sc.parallelize(upTo(40_000), 2).mapToPair(n -> new Tuple2<>(n * 7 % 10_000, new byte[1000]));
        assertThat(pairs.sortByKey().keys().collect()).hasSize(40_000).isSorted();
        assertThat(pairs.groupByKey()
                        .values()
                        .map(group -> ((List<?>) group).size())
                        .countByValue())
                .isEqualTo(Map.of(4, 10_000L));
        assertThat(memory.spilled()).isGreaterThan(80_000_000);
        assertThat(memory.peak()).isLessThan(20 << 20);
        sc.close();
        assertThat(memory.used()).isZero();
    }

    @Test
    void checkpointsCutTheLineage(@TempDir Path folder) {
        assertThatThrownBy(() -> watched(9, 2).checkpoint()).hasMessageContaining("setCheckpointDir");
        sc.setCheckpointDir(folder.toString());
        for (boolean local : List.of(false, true)) {
            JavaRDD<RddTest.Sale> sales = watched(9, 2).map(n -> new RddTest.Sale("s", n));
            if (local) {
                sales.localCheckpoint();
            } else {
                sales.checkpoint();
            }
            JavaRDD<Integer> units = sales.map(RddTest.Sale::units);
            assertThat(units.count()).isEqualTo(9);
            assertThat(sales.isCheckpointed()).isTrue();
            assertThat(sales.getCheckpointFile().isPresent()).isEqualTo(!local);
            assertThat(units.collect()).isEqualTo(upTo(9));
            assertThat(COMPUTED).hasSize(local ? 2 : 4);
            assertThat(units.toDebugString()).hasLineCount(2).endsWith("[checkpoint]");
        }
    }

    @Test
    void longLineagesRun() {
        JavaRDD<Integer> numbers = sc.parallelize(upTo(4), 2);
        for (int round = 0; round < 1200; round++) {
            numbers = round < 200 ? numbers.repartition(2) : numbers.map(n -> n + 1);
        }
        assertThat(numbers.reduce(Integer::sum)).isEqualTo(4006);
    }

    @Test
    void anEndlessJobIsCancelled() throws Exception {
        started = new CountDownLatch(1);
        JavaRDD<Integer> endless = sc.parallelize(upTo(3)).flatMap(n -> {
            started.countDown();
            return Stream.generate(() -> n).iterator();
        });
        CompletableFuture<Long> job = CompletableFuture.supplyAsync(() -> {
            sc.setJobGroup("endless", "");
            return endless.count();
        });
        started.await();
        sc.cancelJobGroup("endless");
        assertThatThrownBy(job::join).hasMessageContaining("OPERATION_CANCELED");
        assertThat(endless.take(2)).containsExactly(0, 0);
    }

    @Test
    void barrierTasksMeetAndRestartTogether() {
        LongAccumulator finished = sc.longAccumulator();
        JavaRDD<String> gathered = watched(3, 3).barrier().mapPartitions(records -> {
            BarrierTaskContext context = BarrierTaskContext.get();
            context.barrier();
            String all = String.join("", context.allGather("" + records.next()));
            if (context.partitionId() == 1 && context.attemptNumber() == 0) {
                throw new IOException("once");
            }
            finished.add(1);
            return List.of(all + " of " + context.getTaskInfos().length + " at " + context.attemptNumber())
                    .iterator();
        });
        assertThat(gathered.cache().repartition(2).collect()).hasSize(3).containsOnly("012 of 3 at 1");
        assertThat(COMPUTED).containsExactlyInAnyOrder(0, 0, 1, 1, 2, 2);
        assertThat(finished.value()).isEqualTo(3);
        assertThat(gathered.unpersist().first()).isEqualTo("012 of 3 at 1");
    }

    @Test
    void aBarrierThatCannotBeMetFails() {
        assertThatThrownBy(() -> watched(9, 2)
                        .repartition(5)
                        .barrier()
                        .mapPartitions(records -> records)
                        .count())
                .hasMessageContainingAll("needs 5 slots", "there are 3");
        assertThat(COMPUTED).isEmpty();
        JavaRDD<Integer> uneven = watched(9, 2).barrier().mapPartitionsWithIndex((partition, records) -> {
            if (partition == 0) {
                BarrierTaskContext.get().barrier();
            }
            return records;
        });
        assertThatThrownBy(uneven::count).hasMessageContaining("will never reach this barrier");
        assertThatThrownBy(() -> uneven.coalesce(1).count()).hasMessageContaining("UNSUPPORTED_CHAIN");
        assertThatThrownBy(BarrierTaskContext::get).hasMessageContaining("only within");
    }

    @Test
    void theTrainingExampleFindsTheWeightsOfASingleProcess(@TempDir Path classes) throws Exception {
        int status = javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-d",
                        classes.toString(),
                        "../../examples/DataParallelTraining.java");
        assertThat(status).isZero();
        Random random = new Random(3);
        List<double[]> points = Stream.generate(() -> {
                    double x = random.nextGaussian();
                    return new double[] {1, x, random.nextDouble() < 1 / (1 + Math.exp(1 - 2 * x)) ? 1 : 0};
                })
                .limit(1000)
                .toList();
        double[] expected = new double[2];
        for (int step = 0; step < 60; step++) {
            double[] before = expected.clone();
            for (double[] point : points) {
                double error = 1 / (1 + Math.exp(-before[0] - before[1] * point[1])) - point[2];
                Arrays.setAll(expected, i -> expected[i] - error * point[i] / points.size());
            }
        }
        try (var loader = new java.net.URLClassLoader(
                new java.net.URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
            Method train =
                    loader.loadClass("DataParallelTraining").getMethod("train", JavaRDD.class, int.class, int.class);
            assertThat((double[]) train.invoke(null, sc.parallelize(points, 3), 2, 60))
                    .containsExactly(expected, within(1e-9));
        }
        assertThat(expected[1]).isCloseTo(2, within(0.4));
    }
}
