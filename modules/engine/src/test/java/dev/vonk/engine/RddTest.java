package dev.vonk.engine;

import static org.assertj.core.api.Assertions.*;

import dev.vonk.data.Setting;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.rdd.Broadcast;
import dev.vonk.rdd.HashPartitioner;
import dev.vonk.rdd.JavaPairRDD;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.rdd.JavaRDDLike;
import dev.vonk.rdd.JavaSparkContext;
import dev.vonk.rdd.LongAccumulator;
import dev.vonk.rdd.StorageLevel;
import dev.vonk.rdd.TaskContext;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.Dataset;
import dev.vonk.sql.Encoders;
import dev.vonk.sql.Row;
import dev.vonk.sql.SparkSession;
import dev.vonk.sql.function.Function;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/// Everything runs twice: with memory to spare, and with every table, sort and block forced to disk.
@ParameterizedClass
@ValueSource(booleans = {false, true})
class RddTest {
    @AutoClose
    private final SparkSession spark;

    private final JavaSparkContext sc;

    @TempDir
    Path folder;

    RddTest(boolean spilling) {
        spark = SparkSession.builder()
                .master("local[3]")
                .config(Setting.FORCE_SPILL.key(), String.valueOf(spilling))
                .create();
        sc = new JavaSparkContext(spark.sparkContext());
    }

    static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }

    static <A, B> Tuple2<A, B> pair(A first, B second) {
        return new Tuple2<>(first, second);
    }

    @Test
    void narrowStepsKeepOrderAndPartitions() {
        JavaRDD<Integer> numbers = sc.parallelize(upTo(7));
        assertThat(numbers.glom().collect()).hasToString("[[0, 1], [2, 3], [4, 5, 6]]");
        assertThat(numbers.filter(n -> n % 2 == 1)
                        .flatMap(n -> List.of(n, -n).iterator())
                        .map(n -> n * 2)
                        .collect())
                .containsExactly(2, -2, 6, -6, 10, -10);
        assertThat(numbers.union(sc.parallelize(List.of(9), 1))
                        .coalesce(2)
                        .glom()
                        .collect())
                .hasToString("[[0, 1, 2, 3], [4, 5, 6, 9]]");
        assertThat(numbers.zip(numbers.map(n -> "v" + n)).take(3)).hasToString("[(0,v0), (1,v1), (2,v2)]");
        assertThat(numbers.zipWithIndex().values().collect()).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L);
        assertThat(numbers.zipWithUniqueId().values().collect()).containsExactly(0L, 3L, 1L, 4L, 2L, 5L, 8L);
        assertThat(numbers.cartesian(numbers).distinct().count()).isEqualTo(49);
        assertThat(numbers.mapPartitionsWithIndex(
                                (at, _) -> List.of(at + TaskContext.getPartitionId())
                                        .iterator(),
                                false)
                        .collect())
                .containsExactly(0, 2, 4);
        assertThatThrownBy(() -> numbers.zip(numbers.filter(n -> n > 0)).count())
                .hasMessageContaining("equally many records");
        assertThatThrownBy(() -> numbers.zip(numbers.coalesce(1)).count())
                .hasMessageContaining("equally many partitions");
    }

    @Test
    void actions() {
        JavaRDD<Integer> numbers = sc.parallelize(upTo(100), 7);
        assertThat(numbers.reduce(Integer::sum)).isEqualTo(4950);
        assertThat(numbers.fold(1, Integer::sum)).isEqualTo(4950 + 8);
        assertThat(numbers.<List<Integer>>aggregate(new ArrayList<Integer>(), RddTest::added, RddTest::joined))
                .isEqualTo(upTo(100));
        assertThat(numbers.take(40)).isEqualTo(upTo(40));
        assertThat(numbers.toLocalIterator()).toIterable().containsExactlyElementsOf(upTo(100));
        assertThat(numbers.top(2)).containsExactly(99, 98);
        assertThat(numbers.takeOrdered(2)).containsExactly(0, 1);
        assertThat(numbers.map(n -> n % 3).countByValue()).isEqualTo(Map.of(0, 34L, 1, 33L, 2, 33L));
        assertThat(numbers.mapToDouble(n -> n).variance()).isCloseTo(833.25, within(1e-9));
        assertThat(numbers.keyBy(n -> n / 2).partitionBy(new HashPartitioner(5)).lookup(4))
                .containsExactly(8, 9);
        JavaRDD<Integer> none = sc.emptyRDD();
        assertThat(none.isEmpty()).isTrue();
        assertThat(none.distinct().keyBy(n -> n).sortByKey().groupByKey().collect())
                .isEmpty();
        assertThat(none.keyBy(n -> n).reduceByKey(Integer::sum).collect()).isEmpty();
        assertThatThrownBy(none::first).hasMessageContaining("EMPTY_COLLECTION");
        assertThatThrownBy(() -> none.reduce(Integer::sum)).hasMessageContaining("EMPTY_COLLECTION");
    }

    private static <T> List<T> added(List<T> list, T value) {
        list.add(value);
        return list;
    }

    private static <T> List<T> joined(List<T> list, List<T> more) {
        list.addAll(more);
        return list;
    }

    @Test
    void groupsAgreeWithStreams() {
        List<Integer> all = upTo(30_000);
        Function<Integer, String> key = n -> n % 3 == 0 ? "hot" : "k" + n % 5000;
        JavaPairRDD<String, Integer> pairs = sc.parallelize(all, 4).keyBy(key);
        Map<String, List<Integer>> groups = all.stream().collect(Collectors.groupingBy(n -> Iterators.call(key, n)));
        Map<String, Integer> sums = new HashMap<>();
        groups.forEach((name, values) ->
                sums.put(name, values.stream().mapToInt(n -> n).sum()));
        assertThat(pairs.reduceByKey(Integer::sum).collectAsMap()).isEqualTo(sums);
        assertThat(pairs.foldByKey(0, 2, Integer::sum).collectAsMap()).isEqualTo(sums);
        assertThat(pairs.groupByKey().collectAsMap()).isEqualTo(groups);
        JavaPairRDD<String, List<Integer>> lists =
                pairs.aggregateByKey(new ArrayList<>(), RddTest::added, RddTest::joined);
        assertThat(lists.collectAsMap()).isEqualTo(groups);
        assertThat(lists.collectAsMap()).as("merging changed no block").isEqualTo(groups);
        assertThat(pairs.join(pairs.reduceByKey(Integer::sum)).count()).isEqualTo(all.size());
    }

    @Test
    void keysWithEqualHashesStayApart() {
        List<Object> keys = List.of(1L, 0L, 1L, 1L << 32, -1L, 1, 0, "\1", 1L, 1);
        assertThat(sc.parallelize(keys, 1).countByValue())
                .isEqualTo(keys.stream().collect(Collectors.groupingBy(key -> key, Collectors.counting())));
    }

    @Test
    void joinsAndSets() {
        JavaPairRDD<String, Integer> left =
                sc.parallelizePairs(List.of(pair("a", 1), pair("a", 2), pair("b", 3), pair(null, 4)));
        JavaPairRDD<String, String> right =
                sc.parallelizePairs(List.of(pair("a", "x"), pair("c", "y"), pair(null, null)));
        assertThat(texts(left.join(right))).containsExactly("(a,(1,x))", "(a,(2,x))", "(null,(4,null))");
        assertThat(texts(left.leftOuterJoin(right)))
                .hasSize(4)
                .contains("(b,(3,Optional.empty))", "(a,(1,Optional[x]))");
        assertThat(texts(left.rightOuterJoin(right))).hasSize(4).contains("(c,(Optional.empty,y))");
        assertThat(texts(left.fullOuterJoin(right))).hasSize(5);
        assertThat(texts(left.cogroup(right, left))).contains("(a,([1, 2],[x],[1, 2]))", "(c,([],[y],[]))");
        assertThat(texts(left.subtractByKey(right))).containsExactly("(b,3)");
        assertThat(texts(left.keys().intersection(right.keys()))).containsExactly("a", "null");
        assertThat(texts(left.keys().subtract(sc.parallelize(List.of("b"))))).containsExactly("a", "a", "null");
        assertThatThrownBy(() ->
                        left.keyBy(_ -> new int[1]).reduceByKey((a, _) -> a).count())
                .hasMessageContaining("An array cannot be a key");
    }

    private static List<String> texts(JavaRDDLike<?, ?> records) {
        return records.collect().stream().map(String::valueOf).sorted().toList();
    }

    @Test
    void whatIsPlacedAlreadyIsNotShuffledAgain() {
        JavaPairRDD<Integer, Integer> placed = sc.parallelize(upTo(9))
                .keyBy(n -> n)
                .partitionBy(new HashPartitioner(2))
                .persist(StorageLevel.MEMORY_AND_DISK());
        JavaPairRDD<Integer, ?> joined =
                placed.union(placed).reduceByKey(Integer::sum).join(placed.mapValues(n -> -n));
        assertThat(joined.lookup(3)).hasToString("[(6,-3)]");
        assertThat(joined.toDebugString())
                .containsOnlyOnce("+-(3) RDD[1] from keyBy at RddTest.java")
                .containsOnlyOnce("+-")
                .startsWith("(2) RDD[")
                .contains("1 of 2 cached");
    }

    @Test
    void sortsAreStableAndEven() {
        Random random = new Random(1);
        String[] starts = {"", "a", "prefix__", "\u00ff", "\u0100", "\ud83d", "\0"};
        checkSort(() -> starts[random.nextInt(7)] + starts[random.nextInt(7)] + random.nextInt(99));
        checkSort(() -> random.nextLong() >> random.nextInt(64));
        checkSort(() ->
                random.nextInt(9) == 0 ? List.of(0.0, -0.0, Double.NaN).get(random.nextInt(3)) : random.nextGaussian());
        checkSort(() -> LocalDate.ofEpochDay(random.nextInt(500)));
        assertThat(sc.parallelize(upTo(9000))
                        .sortBy(n -> -n, true, 3)
                        .glom()
                        .map(List::size)
                        .collect())
                .hasSize(3)
                .allMatch(size -> size > 2000);
    }

    private <K extends Comparable<? super K>> void checkSort(Supplier<K> keys) {
        List<Tuple2<K, Integer>> pairs =
                upTo(3000).stream().map(n -> pair(keys.get(), n)).toList();
        Comparator<Tuple2<K, Integer>> order = Comparator.comparing(Tuple2::_1);
        JavaPairRDD<K, Integer> input = sc.parallelizePairs(pairs, 5);
        assertThat(input.sortByKey().collect())
                .isEqualTo(pairs.stream().sorted(order).toList());
        assertThat(input.sortByKey(false, 2).collect())
                .isEqualTo(pairs.stream().sorted(order.reversed()).toList());
    }

    @Test
    void samplesRepeatForASeed() {
        JavaRDD<Integer> numbers = sc.parallelize(upTo(10_000));
        for (double fraction : List.of(0.1, 0.7)) {
            for (boolean replacing : List.of(false, true)) {
                assertThat(numbers.sample(replacing, fraction, 5).collect())
                        .hasSizeBetween((int) (fraction * 9000), (int) (fraction * 11_000))
                        .isEqualTo(numbers.sample(replacing, fraction, 5).collect());
            }
        }
        JavaRDD<Integer>[] parts = numbers.randomSplit(new double[] {1, 3}, 2);
        assertThat(parts[0].count()).isBetween(2300L, 2700L);
        assertThat(sc.union(parts).takeOrdered(20_000)).isEqualTo(upTo(10_000));
        assertThat(numbers.takeSample(false, 50, 1)).hasSize(50).doesNotHaveDuplicates();
        assertThat(sc.parallelize(upTo(3)).takeSample(true, 50, 1)).hasSize(50).containsOnly(0, 1, 2);
        assertThat(numbers.keyBy(n -> n % 2)
                        .sampleByKey(false, Map.of(0, 0.0, 1, 1.0))
                        .countByKey())
                .isEqualTo(Map.of(1, 5000L));
    }

    @Test
    void textFiles() throws IOException {
        String out = folder.resolve("out").toString();
        List<String> lines =
                upTo(5000).stream().map(n -> n % 9 == 0 ? "" : "é " + n).toList();
        sc.parallelize(lines, 2).saveAsTextFile(out);
        assertThat(Path.of(out).toFile().list()).containsExactlyInAnyOrder("_SUCCESS", "part-00000", "part-00001");
        assertThat(sc.textFile(out).collect()).isEqualTo(lines);
        assertThat(sc.textFile(out + "/part-00000", 7).getNumPartitions()).isEqualTo(7);
        assertThat(sc.textFile(out + "/part-0000{0,1}", 7).collect()).isEqualTo(lines);
        assertThatThrownBy(() -> sc.parallelize(lines).saveAsTextFile(out)).hasMessageContaining("PATH_ALREADY_EXISTS");

        Path plain = Files.writeString(folder.resolve("a.txt"), "\uFEFFa\r\nb\rc");
        Path packed = folder.resolve("b.gz");
        try (OutputStream file = new GZIPOutputStream(Files.newOutputStream(packed))) {
            file.write("d\n".getBytes(StandardCharsets.UTF_8));
        }
        assertThat(sc.textFile(plain + "," + packed).collect()).containsExactly("a", "b", "c", "d");
        assertThat(sc.wholeTextFiles(out + "/part-00001," + packed).collect())
                .containsExactly(
                        pair("file:" + out + "/part-00001", Files.readString(Path.of(out, "part-00001"))),
                        pair("file:" + packed, "d\n"));
        assertThatThrownBy(() -> sc.textFile(out + "x").count()).hasMessageContaining("PATH_NOT_FOUND");
        assertThatThrownBy(() -> sc.parallelize(upTo(9)).map(n -> 1 / (8 - n)).saveAsTextFile(out + "x"))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(Path.of(out + "x")).doesNotExist();
    }

    public record Sale(String shop, int units) {}

    @Test
    void toAndFromDataFrames() {
        Dataset<Row> frame = spark.sql("SELECT id, array(id) a, map('k', named_struct('d', DATE'2020-01-02')) m,"
                + " 1.50 x, IF(id = 1, NULL, 's') s FROM range(0, 5000, 1, 2)");
        JavaRDD<Row> rows = frame.javaRDD();
        assertThat(rows.getNumPartitions()).isEqualTo(2);
        JavaRDD<Row> shuffled = rows.sortBy(row -> row.<Long>getAs("id"), true, 3);
        assertThat(spark.createDataFrame(shuffled, frame.schema()).collectAsList())
                .isEqualTo(frame.collectAsList());
        assertThat(spark.range(10).javaRDD().reduce(Long::sum)).isEqualTo(45);

        LongAccumulator made = sc.longAccumulator();
        JavaRDD<Sale> sales = sc.parallelize(upTo(10)).map(n -> {
            made.add(1);
            return new Sale("s" + n % 2, n);
        });
        Dataset<Sale> typed = spark.createDataset(sales, Encoders.record(Sale.class));
        typed.createOrReplaceTempView("sales");
        assertThat(made.value()).isZero();
        assertThat(spark.sql("SELECT shop, sum(units) FROM sales GROUP BY 1 ORDER BY 1")
                        .collectAsList())
                .hasToString("[[s0,20], [s1,25]]");
        assertThat(typed.javaRDD().first()).isEqualTo(new Sale("s0", 0));
        assertThat(made.value()).isEqualTo(10);
        StructType schema = new StructType(List.of(new Field("n", SimpleType.INT, true)));
        assertThat(spark.createDataFrame(sc.emptyRDD(), schema).count()).isZero();
    }

    @Test
    void tasksShareNothingThatCanChange() {
        int[] calls = {0};
        assertThat(sc.parallelize(upTo(6)).map(_ -> ++calls[0]).collect()).containsExactly(1, 2, 1, 2, 1, 2);
        assertThat(calls).containsExactly(0);
        JavaRDD<int[]> cells = sc.parallelize(List.of(new int[] {1}, new int[] {2}), 1);
        cells.foreach(cell -> cell[0] = 0);
        cells.cache().first()[0] = 7;
        assertThat(cells.map(cell -> cell[0]).collect()).containsExactly(1, 2);
        Broadcast<Map<Integer, String>> names = sc.broadcast(Map.of(1, "one"));
        JavaRDD<String> named =
                sc.parallelize(List.of(1)).map(n -> names.value().get(n));
        assertThat(named.collect()).containsExactly("one");
        names.destroy();
        assertThatThrownBy(named::collect).hasMessageContaining("after destroy()");
    }
}
