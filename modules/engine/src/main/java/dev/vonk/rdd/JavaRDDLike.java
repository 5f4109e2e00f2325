package dev.vonk.rdd;

import dev.vonk.engine.rdd.Checkpoint;
import dev.vonk.engine.rdd.Keyed;
import dev.vonk.engine.rdd.LineageText;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.Sampling;
import dev.vonk.engine.rdd.Step;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.formats.storage.Location;
import dev.vonk.sql.function.DoubleFlatMapFunction;
import dev.vonk.sql.function.DoubleFunction;
import dev.vonk.sql.function.FlatMapFunction;
import dev.vonk.sql.function.FlatMapFunction2;
import dev.vonk.sql.function.Function;
import dev.vonk.sql.function.Function2;
import dev.vonk.sql.function.PairFlatMapFunction;
import dev.vonk.sql.function.PairFunction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The transformations that every RDD has. They are lazy, but check at once that their function can be serialised.
///
/// No two methods of one name take lambdas in the same place, so that neither Java nor Scala needs a cast.
///
/// @param <S> the class itself
public abstract sealed class JavaRDDLike<T, S extends JavaRDDLike<T, S>> extends RddActions<T>
        permits JavaRDD, JavaPairRDD, JavaDoubleRDD {
    JavaRDDLike(Rdd<T> rdd) {
        super(rdd);
    }

    abstract S wrap(Rdd<T> other);

    public <R> JavaRDD<R> map(Function<T, R> function) {
        Parcel.checked(function);
        return new JavaRDD<>(rdd.transform(false, (_, records, _) -> Iterators.map(records, function)));
    }

    public <K, V> JavaPairRDD<K, V> mapToPair(PairFunction<T, K, V> function) {
        Parcel.checked(function);
        return new JavaPairRDD<>(rdd.transform(false, (_, records, _) -> Iterators.map(records, function::call)));
    }

    public JavaDoubleRDD mapToDouble(DoubleFunction<T> function) {
        Parcel.checked(function);
        return new JavaDoubleRDD(rdd.transform(false, (_, records, _) -> Iterators.map(records, function::call)));
    }

    public <R> JavaRDD<R> flatMap(FlatMapFunction<T, R> function) {
        Parcel.checked(function);
        return new JavaRDD<>(rdd.transform(false, (_, records, task) -> Iterators.flatMap(records, function, task)));
    }

    public <K, V> JavaPairRDD<K, V> flatMapToPair(PairFlatMapFunction<T, K, V> function) {
        Parcel.checked(function);
        return new JavaPairRDD<>(flatMap(function::call).rdd);
    }

    public JavaDoubleRDD flatMapToDouble(DoubleFlatMapFunction<T> function) {
        Parcel.checked(function);
        return new JavaDoubleRDD(flatMap(function::call).rdd);
    }

    public <R> JavaRDD<R> mapPartitions(FlatMapFunction<Iterator<T>, R> function) {
        return mapPartitions(function, false);
    }

    public <R> JavaRDD<R> mapPartitions(FlatMapFunction<Iterator<T>, R> function, boolean preservesPartitioning) {
        Parcel.checked(function);
        return mapPartitionsWithIndex((_, records) -> function.call(records), preservesPartitioning);
    }

    public <R> JavaRDD<R> mapPartitionsWithIndex(
            Function2<Integer, Iterator<T>, Iterator<R>> function, boolean preservesPartitioning) {
        Parcel.checked(function);
        return new JavaRDD<>(rdd.transform(
                preservesPartitioning,
                (partition, records, task) ->
                        Iterators.flatMap(Iterators.of(function.call(partition, records)), made -> made, task)));
    }

    public <K, V> JavaPairRDD<K, V> mapPartitionsToPair(PairFlatMapFunction<Iterator<T>, K, V> function) {
        return mapPartitionsToPair(function, false);
    }

    public <K, V> JavaPairRDD<K, V> mapPartitionsToPair(
            PairFlatMapFunction<Iterator<T>, K, V> function, boolean preservesPartitioning) {
        Parcel.checked(function);
        return new JavaPairRDD<>(mapPartitions(function::call, preservesPartitioning).rdd);
    }

    public JavaDoubleRDD mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> function) {
        Parcel.checked(function);
        return new JavaDoubleRDD(mapPartitions(function::call).rdd);
    }

    public S filter(Function<T, Boolean> test) {
        Parcel.checked(test);
        return wrap(rdd.transform(true, (_, records, _) -> Iterators.filter(records, test)));
    }

    public JavaRDD<List<T>> glom() {
        return mapPartitions(records -> Iterators.of(Iterators.toList(records)));
    }

    public <K> JavaPairRDD<K, T> keyBy(Function<T, K> key) {
        Parcel.checked(key);
        return mapToPair(record -> new Tuple2<>(key.call(record), record));
    }

    public <K> JavaPairRDD<K, Iterable<T>> groupBy(Function<T, K> key) {
        return keyBy(key).groupByKey(defaultPartitioner());
    }

    public <K> JavaPairRDD<K, Iterable<T>> groupBy(Function<T, K> key, int partitions) {
        return keyBy(key).groupByKey(partitions);
    }

    public S distinct() {
        return distinct(Math.max(1, rdd.partitions()));
    }

    public S distinct(int partitions) {
        return wrap(asKeys().reduceByKey((first, _) -> first, partitions).keys().rdd);
    }

    public S union(S other) {
        return wrap(Keyed.union(List.of(rdd, other.rdd)));
    }

    /// Without duplicates.
    public S intersection(S other) {
        return wrap(asKeys().cogroup(other.asKeys())
                .filter(pair ->
                        pair._2._1.iterator().hasNext() && pair._2._2.iterator().hasNext())
                .keys()
                .rdd);
    }

    public S subtract(S other) {
        return subtract(other, Math.max(1, rdd.partitions()));
    }

    public S subtract(S other, int partitions) {
        return subtract(other, new HashPartitioner(partitions));
    }

    public S subtract(S other, Partitioner partitioner) {
        return wrap(asKeys().subtractByKey(other.asKeys(), partitioner).keys().rdd);
    }

    JavaPairRDD<T, Boolean> asKeys() {
        return mapToPair(record -> new Tuple2<>(record, true));
    }

    public <U> JavaPairRDD<T, U> cartesian(JavaRDDLike<U, ?> other) {
        return new JavaPairRDD<>(new Rdd<>(rdd.context(), new Step.Cartesian<>(rdd, other.rdd), null));
    }

    /// Both must have equally many partitions, and equally many records in each.
    public <U> JavaPairRDD<T, U> zip(JavaRDDLike<U, ?> other) {
        return JavaPairRDD.fromJavaRDD(zipPartitions(
                other,
                (left, right) -> Iterators.until(() -> {
                    if (left.hasNext() != right.hasNext()) {
                        throw RddContext.invalid(
                                "RDDs can only be zipped if their partitions have equally many records");
                    }
                    return left.hasNext() ? new Tuple2<>(left.next(), right.next()) : null;
                })));
    }

    @SuppressWarnings("unchecked") // The inputs come in the order of the list.
    public <U, R> JavaRDD<R> zipPartitions(
            JavaRDDLike<U, ?> other, FlatMapFunction2<Iterator<T>, Iterator<U>, R> function) {
        Parcel.checked(function);
        Step.Zip.Zipper<R> zipper =
                (inputs, _) -> function.call((Iterator<T>) inputs.apply(0), (Iterator<U>) inputs.apply(1));
        return new JavaRDD<>(new Rdd<>(rdd.context(), new Step.Zip<>(List.of(rdd, other.rdd), zipper), null));
    }

    /// Runs a job, which counts all partitions but the last.
    public JavaPairRDD<T, Long> zipWithIndex() {
        long[] starts = new long[Math.max(1, rdd.partitions())];
        List<Integer> counted = IntStream.range(0, starts.length - 1).boxed().toList();
        List<Long> counts = rdd.context().run(rdd, counted, (records, _) -> Iterators.count(records));
        counted.forEach(partition -> starts[partition + 1] = starts[partition] + counts.get(partition));
        return numbered(starts, 1);
    }

    public JavaPairRDD<T, Long> zipWithUniqueId() {
        return numbered(LongStream.range(0, rdd.partitions()).toArray(), rdd.partitions());
    }

    private JavaPairRDD<T, Long> numbered(long[] starts, int step) {
        return new JavaPairRDD<>(rdd.transform(false, (partition, records, _) -> {
            long[] passed = {0};
            return Iterators.map(records, record -> new Tuple2<>(record, starts[partition] + step * passed[0]++));
        }));
    }

    public S sample(boolean withReplacement, double fraction) {
        return sample(withReplacement, fraction, anySeed());
    }

    public S sample(boolean withReplacement, double fraction, long seed) {
        return wrap(Sampling.sample(rdd, withReplacement, fraction, seed));
    }

    public S repartition(int partitions) {
        return wrap(Keyed.repartition(rdd, partitions));
    }

    public S coalesce(int partitions) {
        return wrap(new Rdd<>(rdd.context(), new Step.Coalesce<>(rdd, RddContext.requirePositive(partitions)), null));
    }

    public S coalesce(int partitions, boolean shuffle) {
        return shuffle ? repartition(partitions) : coalesce(partitions);
    }

    public RDDBarrier<T> barrier() {
        return new RDDBarrier<>(rdd);
    }

    public S cache() {
        return persist(StorageLevel.MEMORY_ONLY());
    }

    public S persist(StorageLevel level) {
        rdd.persist(level);
        return self();
    }

    public S unpersist() {
        rdd.unpersist();
        return self();
    }

    public S unpersist(boolean blocking) {
        return unpersist();
    }

    public StorageLevel getStorageLevel() {
        return rdd.level();
    }

    /// After the next job, writes the records to the checkpoint folder and forgets the lineage. That computes them
    /// once more, unless they are persisted.
    public void checkpoint() {
        rdd.requestCheckpoint(false);
    }

    /// At the next job, keeps the records in memory or temporary files and forgets the lineage.
    public S localCheckpoint() {
        rdd.requestCheckpoint(true);
        return self();
    }

    public boolean isCheckpointed() {
        return rdd.checkpoint() instanceof Checkpoint.Made;
    }

    public Optional<String> getCheckpointFile() {
        Location folder = rdd.checkpoint() instanceof Checkpoint.Made made ? made.folder() : null;
        return Optional.ofNullable(folder == null ? null : folder.qualified());
    }

    public int getNumPartitions() {
        return rdd.partitions();
    }

    public Optional<Partitioner> partitioner() {
        return Optional.ofNullable(rdd.partitioner());
    }

    public int id() {
        return rdd.id();
    }

    public @Nullable String name() {
        return rdd.name();
    }

    public S setName(String name) {
        rdd.setName(name);
        return self();
    }

    public String toDebugString() {
        return LineageText.of(rdd);
    }

    @Override
    public String toString() {
        return rdd.toString();
    }

    Partitioner defaultPartitioner(JavaRDDLike<?, ?>... others) {
        List<Rdd<?>> inputs = new ArrayList<>(List.of(rdd));
        Stream.of(others).forEach(other -> inputs.add(other.rdd));
        return Keyed.defaultPartitioner(inputs);
    }

    @SuppressWarnings("unchecked") // Each subclass names itself.
    private S self() {
        return (S) this;
    }
}
