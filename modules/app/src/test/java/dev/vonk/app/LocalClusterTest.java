package dev.vonk.app;

import static dev.vonk.sql.functions.col;
import static dev.vonk.sql.functions.sum;
import static dev.vonk.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.rdd.BarrierTaskContext;
import dev.vonk.rdd.Broadcast;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.rdd.JavaSparkContext;
import dev.vonk.rdd.LongAccumulator;
import dev.vonk.rdd.TaskContext;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.DataTypes;
import dev.vonk.sql.Dataset;
import dev.vonk.sql.Encoders;
import dev.vonk.sql.Row;
import dev.vonk.sql.SparkSession;
import dev.vonk.sql.function.FilterFunction;
import dev.vonk.sql.function.MapFunction;
import dev.vonk.sql.function.UDF1;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The Java API on two executor processes. Functions halt their own executors at chosen moments.
@Tag("slow")
class LocalClusterTest {
    private static SparkSession spark;
    private static JavaSparkContext sc;

    @TempDir
    Path folder;

    record Sale(String shop, long cents) {}

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master("local-cluster[2,1,1024]")
                .config("spark.executor.extraJavaOptions", "-ea -XX:TieredStopAtLevel=1")
                .create();
        sc = spark.sparkContext();
    }

    @AfterAll
    static void stop() {
        spark.close();
        assertThat(ProcessHandle.current()
                        .children()
                        .filter(child -> child.info().commandLine().orElse("").contains("spark")))
                .isEmpty();
    }

    private static long process() {
        return ProcessHandle.current().pid();
    }

    private static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }

    private static boolean isFirst(String marker) throws IOException {
        try {
            Files.writeString(Path.of(marker), String.valueOf(process()), StandardOpenOption.CREATE_NEW);
            return true;
        } catch (FileAlreadyExistsException _) {
            return false;
        }
    }

    private static void haltOnce(String marker) throws IOException {
        if (isFirst(marker)) {
            Runtime.getRuntime().halt(1);
        }
    }

    /// A barrier stage starts only when it has both.
    @BeforeEach
    void awaitBothExecutors() {
        assertThat(sc.parallelize(upTo(2), 2)
                        .barrier()
                        .mapPartitions(_ -> List.of(process()).iterator())
                        .collect())
                .doesNotHaveDuplicates()
                .doesNotContain(process());
    }

    @Test
    void lambdasAndEncodersReachExecutors() {
        LongAccumulator calls = sc.longAccumulator();
        Dataset<Sale> sales = spark.range(1000)
                .map((MapFunction<Long, Sale>) id -> new Sale("shop " + id % 2, id), Encoders.record(Sale.class))
                .filter((FilterFunction<Sale>) sale -> sale.cents() < 10);
        UDF1<Long, Long> twice = cents -> {
            calls.add(1L);
            return 2 * cents;
        };
        assertThat(sales.groupBy("shop")
                        .agg(sum(udf(twice, DataTypes.LongType).apply(col("cents"))))
                        .orderBy("shop")
                        .collectAsList())
                .extracting(row -> row.getLong(1))
                .containsExactly(40L, 50L);
        assertThat(calls.value()).isEqualTo(10);
    }

    @Test
    void whatCannotBeSentIsNamed() {
        Object lock = new Object();
        assertThatThrownBy(() -> spark.range(3)
                        .filter((FilterFunction<Long>) id -> lock.equals(id))
                        .count())
                .hasMessageContainingAll("NOT_SERIALIZABLE", "Object");
    }

    @Test
    void recordsRowsAndSharedValuesCrossBothWays() {
        Broadcast<List<Integer>> prices = sc.broadcast(new ArrayList<>(upTo(100_000)));
        JavaRDD<Sale> sales = sc.parallelize(upTo(100_000), 5)
                .map(at -> new Sale("shop " + at % 3, prices.value().get(at)));
        assertThat(sales.mapToPair(sale -> new Tuple2<>(sale.shop(), sale))
                        .reduceByKey((one, other) -> one.cents() > other.cents() ? one : other)
                        .sortByKey()
                        .values()
                        .collect())
                .containsExactly(new Sale("shop 0", 99_999), new Sale("shop 1", 99_997), new Sale("shop 2", 99_998));
        List<Row> rows = spark.createDataset(sales, Encoders.record(Sale.class))
                .groupBy("shop")
                .count()
                .toJavaRDD()
                .repartition(2)
                .collect();
        assertThat(rows)
                .extracting(row -> row.<Long>getAs("count"))
                .containsExactlyInAnyOrder(33_334L, 33_333L, 33_333L);
    }

    @Test
    void aFailedTaskRunsAgainAndCountsOnce() {
        LongAccumulator seen = sc.longAccumulator();
        JavaRDD<Integer> numbers = sc.parallelize(upTo(8), 4)
                .map(number -> {
                    seen.add(1L);
                    if (number == 5 && TaskContext.get().attemptNumber() < 2) {
                        throw new IOException("not yet");
                    }
                    return number;
                })
                .cache();
        assertThat(numbers.collect()).isEqualTo(upTo(8));
        assertThat(numbers.count()).isEqualTo(8);
        assertThat(seen.value()).isEqualTo(8);
        assertThatThrownBy(() -> numbers.map(number -> 1 / number).collect())
                .hasMessageContaining("failed 4 times")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void anExecutorDiesUnderACachedRdd() throws IOException {
        String notes = Files.createDirectory(folder.resolve("notes")).toString();
        String marker = folder.resolve("halted").toString();
        JavaRDD<Integer> cached = sc.parallelize(upTo(8), 8)
                .map(number -> {
                    Files.createTempFile(Path.of(notes), number + " " + process() + " ", "");
                    Thread.sleep(200);
                    return number;
                })
                .cache();
        assertThat(cached.count()).isEqualTo(8);
        assertThat(cached.mapToPair(number -> new Tuple2<>(number % 2, number))
                        .reduceByKey(Integer::sum, 2)
                        .map(pair -> {
                            haltOnce(marker);
                            return pair._2;
                        })
                        .collect())
                .containsExactly(12, 16);
        assertThat(cached.collect()).isEqualTo(upTo(8));
        String halted = Files.readString(Path.of(marker));
        Map<String, List<String>> runs = Stream.of(new File(notes).list())
                .map(name -> name.split(" ", -1))
                .collect(Collectors.groupingBy(run -> run[0], Collectors.mapping(run -> run[1], Collectors.toList())));
        assertThat(runs.values())
                .anyMatch(processes -> processes.contains(halted))
                .anyMatch(processes -> !processes.contains(halted))
                .allSatisfy(processes -> assertThat(processes).hasSize(processes.contains(halted) ? 2 : 1));
    }

    @Test
    void anExecutorDiesInABarrierStage() {
        String marker = folder.resolve("halted").toString();
        LongAccumulator finished = sc.longAccumulator();
        List<String> gathered = sc.parallelize(upTo(4), 2)
                .repartition(2)
                .barrier()
                .mapPartitions(numbers -> {
                    BarrierTaskContext context = BarrierTaskContext.get();
                    int total = 0;
                    while (numbers.hasNext()) {
                        total += numbers.next();
                    }
                    context.barrier();
                    if (context.partitionId() == 1) {
                        haltOnce(marker);
                    }
                    String[] totals = context.allGather(String.valueOf(total));
                    finished.add(1L);
                    return List.of(String.join("+", totals)).iterator();
                })
                .collect();
        assertThat(Path.of(marker)).exists();
        assertThat(gathered).containsExactly("3+3", "3+3");
        assertThat(finished.value()).isEqualTo(2);
    }

    @Test
    void aTaskThatLeavesEarlyFailsItsBarrierStage() {
        JavaRDD<Integer> uneven = sc.parallelize(upTo(2), 2).barrier().mapPartitions(numbers -> {
            if (BarrierTaskContext.get().partitionId() == 0) {
                BarrierTaskContext.get().barrier();
            }
            return numbers;
        });
        assertThatThrownBy(uneven::collect).hasMessageContainingAll("barrier()", "nothing more");
    }

    @Test
    void anOuterJoinUnitesWhatEachExecutorMatched() {
        assertThat(spark.sql("""
                        SELECT count(*), count(small.id), count(large.id)
                        FROM range(0, 200000) small FULL JOIN range(100000, 3100000, 1, 8) large ON small.id = large.id
                        """).collectAsList().getFirst().toString()).isEqualTo("[3100000,200000,3000000]");
    }

    @Test
    void cancellingFreesTheExecutors() throws Exception {
        String marker = folder.resolve("started").toString();
        CompletableFuture<Long> endless = CompletableFuture.supplyAsync(() -> sc.parallelize(upTo(2), 2)
                .flatMap(_ -> {
                    var _ = isFirst(marker);
                    return Stream.generate(() -> 0).iterator();
                })
                .count());
        while (!Files.exists(Path.of(marker))) {
            Thread.sleep(20);
        }
        sc.cancelAllJobs();
        assertThatThrownBy(endless::join).hasMessageContaining("OPERATION_CANCELED");
        awaitBothExecutors();
    }

    @Test
    void aProcessUsesOneCluster() {
        assertThatThrownBy(() ->
                        SparkSession.builder().master("local-cluster[1,1,1024]").create())
                .hasMessageContaining("already runs on local-cluster[2,1,1024]");
        assertThatThrownBy(
                        () -> SparkSession.builder().master("local-cluster[0]").create())
                .hasMessageContaining("is not a master");
    }
}
