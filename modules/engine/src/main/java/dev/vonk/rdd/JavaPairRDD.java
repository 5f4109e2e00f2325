package dev.vonk.rdd;

import dev.vonk.engine.rdd.Keyed;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.Sampling;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.codec.Group;
import dev.vonk.engine.rdd.task.Combiner;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.sql.function.FlatMapFunction;
import dev.vonk.sql.function.Function;
import dev.vonk.sql.function.Function2;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/// An RDD of keys with values. Keys are compared by `equals`, and may be null.
public final class JavaPairRDD<K, V> extends JavaRDDLike<Tuple2<K, V>, JavaPairRDD<K, V>> {
    JavaPairRDD(Rdd<Tuple2<K, V>> rdd) {
        super(rdd);
    }

    public static <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> pairs) {
        return new JavaPairRDD<>(pairs.rdd);
    }

    @Override
    JavaPairRDD<K, V> wrap(Rdd<Tuple2<K, V>> other) {
        return new JavaPairRDD<>(other);
    }

    public JavaRDD<K> keys() {
        return map(Tuple2::_1);
    }

    public JavaRDD<V> values() {
        return map(Tuple2::_2);
    }

    public <U> JavaPairRDD<K, U> mapValues(Function<V, U> function) {
        Parcel.checked(function);
        return new JavaPairRDD<>(rdd.transform(
                true, (_, pairs, _) -> Iterators.map(pairs, pair -> new Tuple2<>(pair._1, function.call(pair._2)))));
    }

    public <U> JavaPairRDD<K, U> flatMapValues(FlatMapFunction<V, U> function) {
        Parcel.checked(function);
        FlatMapFunction<Tuple2<K, V>, Tuple2<K, U>> spread =
                pair -> Iterators.map(function.call(pair._2), value -> new Tuple2<>(pair._1, value));
        return new JavaPairRDD<>(rdd.transform(true, (_, pairs, task) -> Iterators.flatMap(pairs, spread, task)));
    }

    public JavaPairRDD<K, V> partitionBy(Partitioner partitioner) {
        return wrap(Keyed.partition(rdd, partitioner));
    }

    public <C> JavaPairRDD<K, C> combineByKey(Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge) {
        return combineByKey(create, add, merge, defaultPartitioner());
    }

    public <C> JavaPairRDD<K, C> combineByKey(
            Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, int partitions) {
        return combineByKey(create, add, merge, new HashPartitioner(partitions));
    }

    public <C> JavaPairRDD<K, C> combineByKey(
            Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, Partitioner partitioner) {
        Combiner<V, C> combiner =
                new Combiner<>(Parcel.checked(create), Parcel.checked(add), Parcel.checked(merge), false);
        return new JavaPairRDD<>(Keyed.combine(rdd, combiner, partitioner, true));
    }

    public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> function) {
        return reduceByKey(defaultPartitioner(), function);
    }

    public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> function, int partitions) {
        return reduceByKey(new HashPartitioner(partitions), function);
    }

    public JavaPairRDD<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> function) {
        return combineByKey(value -> value, function, function, partitioner);
    }

    /// Each key starts from a copy of `zero` in each partition.
    public <U> JavaPairRDD<K, U> aggregateByKey(U zero, Function2<U, V, U> add, Function2<U, U, U> merge) {
        return aggregateByKey(zero, defaultPartitioner(), add, merge);
    }

    public <U> JavaPairRDD<K, U> aggregateByKey(
            U zero, int partitions, Function2<U, V, U> add, Function2<U, U, U> merge) {
        return aggregateByKey(zero, new HashPartitioner(partitions), add, merge);
    }

    public <U> JavaPairRDD<K, U> aggregateByKey(
            U zero, Partitioner partitioner, Function2<U, V, U> add, Function2<U, U, U> merge) {
        Parcel.checked(add);
        Attachment<Supplier<U>> zeros = new Attachment<>(Copies.maker(zero));
        return combineByKey(value -> add.call(zeros.value().get(), value), add, merge, partitioner);
    }

    public JavaPairRDD<K, V> foldByKey(V zero, Function2<V, V, V> function) {
        return foldByKey(zero, defaultPartitioner(), function);
    }

    public JavaPairRDD<K, V> foldByKey(V zero, int partitions, Function2<V, V, V> function) {
        return foldByKey(zero, new HashPartitioner(partitions), function);
    }

    public JavaPairRDD<K, V> foldByKey(V zero, Partitioner partitioner, Function2<V, V, V> function) {
        return aggregateByKey(zero, partitioner, function, function);
    }

    /// The values of one key must fit in memory.
    public JavaPairRDD<K, Iterable<V>> groupByKey() {
        return groupByKey(defaultPartitioner());
    }

    public JavaPairRDD<K, Iterable<V>> groupByKey(int partitions) {
        return groupByKey(new HashPartitioner(partitions));
    }

    public JavaPairRDD<K, Iterable<V>> groupByKey(Partitioner partitioner) {
        return widened(Keyed.combine(rdd, Combiner.<V>grouping(), partitioner, false));
    }

    public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other) {
        return join(other, defaultPartitioner(other));
    }

    public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, int partitions) {
        return join(other, new HashPartitioner(partitions));
    }

    public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, Partitioner partitioner) {
        return new JavaPairRDD<>(Keyed.join(rdd, other.rdd, false, false, partitioner));
    }

    public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other) {
        return leftOuterJoin(other, defaultPartitioner(other));
    }

    public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other, int partitions) {
        return leftOuterJoin(other, new HashPartitioner(partitions));
    }

    public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other, Partitioner partitioner) {
        return new JavaPairRDD<>(Keyed.join(rdd, other.rdd, false, true, partitioner));
    }

    public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other) {
        return rightOuterJoin(other, defaultPartitioner(other));
    }

    public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other, int partitions) {
        return rightOuterJoin(other, new HashPartitioner(partitions));
    }

    public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other, Partitioner partitioner) {
        return new JavaPairRDD<>(Keyed.join(rdd, other.rdd, true, false, partitioner));
    }

    public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(JavaPairRDD<K, W> other) {
        return fullOuterJoin(other, defaultPartitioner(other));
    }

    public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(JavaPairRDD<K, W> other, int partitions) {
        return fullOuterJoin(other, new HashPartitioner(partitions));
    }

    public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
            JavaPairRDD<K, W> other, Partitioner partitioner) {
        return new JavaPairRDD<>(Keyed.join(rdd, other.rdd, true, true, partitioner));
    }

    public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(JavaPairRDD<K, W> other) {
        return cogroup(other, defaultPartitioner(other));
    }

    public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(JavaPairRDD<K, W> other, int partitions) {
        return cogroup(other, new HashPartitioner(partitions));
    }

    public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
            JavaPairRDD<K, W> other, Partitioner partitioner) {
        return widened(grouped(List.of(rdd, other.rdd), partitioner)
                .mapValues(groups -> new Tuple2<>(groups[0], groups[1]))
                .rdd);
    }

    public <W, X> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W>, Iterable<X>>> cogroup(
            JavaPairRDD<K, W> second, JavaPairRDD<K, X> third) {
        return cogroup(second, third, defaultPartitioner(second, third));
    }

    public <W, X> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W>, Iterable<X>>> cogroup(
            JavaPairRDD<K, W> second, JavaPairRDD<K, X> third, int partitions) {
        return cogroup(second, third, new HashPartitioner(partitions));
    }

    public <W, X> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W>, Iterable<X>>> cogroup(
            JavaPairRDD<K, W> second, JavaPairRDD<K, X> third, Partitioner partitioner) {
        return widened(grouped(List.of(rdd, second.rdd, third.rdd), partitioner)
                .mapValues(groups -> new Tuple3<>(groups[0], groups[1], groups[2]))
                .rdd);
    }

    public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> groupWith(JavaPairRDD<K, W> other) {
        return cogroup(other);
    }

    public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other) {
        return subtractByKey(other, defaultPartitioner());
    }

    public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, int partitions) {
        return subtractByKey(other, new HashPartitioner(partitions));
    }

    public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, Partitioner partitioner) {
        return cogroup(other.mapValues(_ -> true), partitioner)
                .filter(pair -> !pair._2._2.iterator().hasNext())
                .flatMapValues(groups -> groups._1.iterator());
    }

    public JavaPairRDD<K, V> sortByKey() {
        return sortByKey(true);
    }

    public JavaPairRDD<K, V> sortByKey(boolean ascending) {
        return sortByKey(ascending, rdd.partitions());
    }

    public JavaPairRDD<K, V> sortByKey(boolean ascending, int partitions) {
        return sortByKey(naturalOrder(), ascending, partitions);
    }

    public JavaPairRDD<K, V> sortByKey(Comparator<K> order) {
        return sortByKey(order, true);
    }

    public JavaPairRDD<K, V> sortByKey(Comparator<K> order, boolean ascending) {
        return sortByKey(order, ascending, rdd.partitions());
    }

    /// Runs a job at once, which samples the keys. Pairs with equal keys keep their order.
    public JavaPairRDD<K, V> sortByKey(Comparator<K> order, boolean ascending, int partitions) {
        Comparator<K> directed = ascending ? order : order.reversed();
        return repartitionAndSortWithinPartitions(new RangePartitioner<>(partitions, this, directed), directed);
    }

    public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
        return repartitionAndSortWithinPartitions(partitioner, naturalOrder());
    }

    public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner, Comparator<K> order) {
        return wrap(Keyed.shuffle(rdd, partitioner, Parcel.checked(order)));
    }

    public JavaPairRDD<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions) {
        return sampleByKey(withReplacement, fractions, anySeed());
    }

    public JavaPairRDD<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions, long seed) {
        Map<K, Double> known = new HashMap<>(fractions);
        Function<Tuple2<K, V>, Double> fraction =
                pair -> Objects.requireNonNull(known.get(pair._1), () -> "no fraction for the key " + pair._1);
        return wrap(Sampling.stratified(rdd, withReplacement, fraction, seed));
    }

    /// Of several values for a key, the last stays.
    public Map<K, V> collectAsMap() {
        Map<K, V> map = new HashMap<>();
        collect().forEach(pair -> map.put(pair._1, pair._2));
        return map;
    }

    public Map<K, Long> countByKey() {
        return mapValues(_ -> 1L).reduceByKey(Long::sum).collectAsMap();
    }

    public Map<K, V> reduceByKeyLocally(Function2<V, V, V> function) {
        return reduceByKey(function).collectAsMap();
    }

    /// With a partitioner, only the key's partition is computed.
    public List<V> lookup(K key) {
        Partitioner partitioner = rdd.partitioner();
        Attachment<K> sought = new Attachment<>(key);
        JavaRDD<V> values =
                filter(pair -> Objects.equals(pair._1, sought.value())).values();
        return partitioner == null
                ? values.collect()
                : values.collectPartitions(new int[] {partitioner.getPartition(key)})[0];
    }

    private JavaPairRDD<K, Group<Object>[]> grouped(List<Rdd<?>> inputs, Partitioner partitioner) {
        return new JavaPairRDD<>(Keyed.cogroup(inputs, partitioner));
    }

    @SuppressWarnings("unchecked") // Groups are iterables of the values that went into them.
    private static <K, W> JavaPairRDD<K, W> widened(Rdd<?> pairs) {
        return new JavaPairRDD<>((Rdd<Tuple2<K, W>>) pairs);
    }
}
