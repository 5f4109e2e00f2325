package dev.vonk.rdd;

import dev.vonk.engine.rdd.Keyed;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.Sources;
import dev.vonk.engine.rdd.TextFiles;
import dev.vonk.engine.rdd.WholeFiles;
import dev.vonk.formats.storage.Location;
import dev.vonk.sql.SparkSession;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Makes a session's first RDDs, and its shared variables. Any number of threads may use it.
public final class JavaSparkContext implements AutoCloseable {
    private static final AtomicLong BROADCASTS = new AtomicLong();

    private final RddContext context;
    private final Runnable stop;

    /// With a session of its own. The master is `local`, `local[*]`, `local[slots]` or `local[slots,failures]`.
    public JavaSparkContext(String master, String appName) {
        this(SparkSession.builder().master(master).appName(appName).create().sparkContext());
    }

    /// The same context, for code that wraps `spark.sparkContext()` as Spark requires.
    public JavaSparkContext(JavaSparkContext same) {
        this(same.context, same.stop);
    }

    /// For [SparkSession#sparkContext].
    public JavaSparkContext(RddContext context, Runnable stop) {
        this.context = context;
        this.stop = stop;
    }

    public static JavaSparkContext fromSparkContext(JavaSparkContext same) {
        return same;
    }

    public JavaSparkContext sc() {
        return this;
    }

    public int defaultParallelism() {
        return context.defaultParallelism();
    }

    public int defaultMinPartitions() {
        return Math.min(2, defaultParallelism());
    }

    public String version() {
        return context.settings().runtime().spark().version();
    }

    public <T> JavaRDD<T> parallelize(List<T> records) {
        return parallelize(records, defaultParallelism());
    }

    public <T> JavaRDD<T> parallelize(List<T> records, int partitions) {
        return new JavaRDD<>(Sources.of(context, records, RddContext.requirePositive(partitions)));
    }

    public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs) {
        return parallelizePairs(pairs, defaultParallelism());
    }

    public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs, int partitions) {
        return JavaPairRDD.fromJavaRDD(parallelize(pairs, partitions));
    }

    public JavaDoubleRDD parallelizeDoubles(List<Double> numbers) {
        return parallelizeDoubles(numbers, defaultParallelism());
    }

    public JavaDoubleRDD parallelizeDoubles(List<Double> numbers, int partitions) {
        return new JavaDoubleRDD(parallelize(numbers, partitions).rdd);
    }

    public <T> JavaRDD<T> emptyRDD() {
        return new JavaRDD<>(Sources.of(context, List.of(), 0));
    }

    /// The lines of files, folders or globs, with commas between them. Compressed files are known by their
    /// endings.
    public JavaRDD<String> textFile(String paths) {
        return textFile(paths, defaultMinPartitions());
    }

    public JavaRDD<String> textFile(String paths, int minPartitions) {
        return new JavaRDD<>(TextFiles.lines(context, paths, minPartitions));
    }

    /// The path and the content of each file.
    public JavaPairRDD<String, String> wholeTextFiles(String paths) {
        return wholeTextFiles(paths, defaultMinPartitions());
    }

    public JavaPairRDD<String, String> wholeTextFiles(String paths, int minPartitions) {
        return new JavaPairRDD<>(WholeFiles.text(context, paths, minPartitions));
    }

    @SafeVarargs
    public final <T, S extends JavaRDDLike<T, S>> S union(JavaRDDLike<T, S>... inputs) {
        List<Rdd<T>> all = new ArrayList<>();
        for (JavaRDDLike<T, S> input : inputs) {
            all.add(input.rdd);
        }
        if (all.isEmpty()) {
            throw RddContext.invalid("A union needs at least one RDD");
        }
        return inputs[0].wrap(Keyed.union(all));
    }

    public <T> Broadcast<T> broadcast(T value) {
        return new Broadcast<>(BROADCASTS.getAndIncrement(), value);
    }

    public LongAccumulator longAccumulator() {
        return new LongAccumulator();
    }

    public LongAccumulator longAccumulator(String name) {
        return register(longAccumulator(), name);
    }

    public DoubleAccumulator doubleAccumulator() {
        return new DoubleAccumulator();
    }

    public DoubleAccumulator doubleAccumulator(String name) {
        return register(doubleAccumulator(), name);
    }

    public <T> CollectionAccumulator<T> collectionAccumulator() {
        return new CollectionAccumulator<>();
    }

    public <T> CollectionAccumulator<T> collectionAccumulator(String name) {
        return register(new CollectionAccumulator<>(), name);
    }

    /// Any accumulator that a function captures counts, whether or not it is registered.
    public <A extends AccumulatorV2<?, ?>> A register(A accumulator) {
        return accumulator;
    }

    public <A extends AccumulatorV2<?, ?>> A register(A accumulator, String name) {
        ((AccumulatorV2<?, ?>) accumulator).setName(name);
        return accumulator;
    }

    public void setCheckpointDir(String path) {
        context.setCheckpointFolder(path);
    }

    public Optional<String> getCheckpointDir() {
        Location folder = context.checkpointFolder();
        return Optional.ofNullable(folder == null ? null : folder.qualified());
    }

    /// Names the RDD jobs that this thread, and those that it starts, run from now on.
    public void setJobGroup(String group, String description) {
        context.setGroup(group);
    }

    public void clearJobGroup() {
        context.setGroup("");
    }

    public void cancelJobGroup(String group) {
        context.cancel(group::equals);
    }

    public void cancelAllJobs() {
        context.cancel(_ -> true);
    }

    /// Closes the session too.
    public void stop() {
        stop.run();
    }

    @Override
    public void close() {
        stop();
    }
}
