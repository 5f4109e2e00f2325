package dev.vonk.rdd;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.Sampling;
import dev.vonk.engine.rdd.TextFiles;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.sql.function.Function2;
import dev.vonk.sql.function.VoidFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// The half of an RDD that runs it. Results of partitions are merged in the order of the partitions.
public abstract sealed class RddActions<T> permits JavaRDDLike {
    private static final int GROWTH_OF_TAKE = 4;

    final Rdd<T> rdd;

    RddActions(Rdd<T> rdd) {
        this.rdd = rdd;
    }

    /// The engine's own form.
    public Rdd<T> rdd() {
        return rdd;
    }

    public List<T> collect() {
        List<T> all = new ArrayList<>();
        fetch(rdd.allPartitions()).forEach(all::addAll);
        return all;
    }

    @SuppressWarnings("unchecked") // There are no generic arrays.
    public List<T>[] collectPartitions(int[] partitions) {
        for (int partition : partitions) {
            if (partition < 0 || partition >= rdd.partitions()) {
                throw RddContext.invalid(rdd + " has " + rdd.partitions() + " partitions, and no number " + partition);
            }
        }
        return (List<T>[]) fetch(IntStream.of(partitions).boxed().toList()).toArray(new List<?>[0]);
    }

    /// Runs a job for each partition, when it is reached.
    public Iterator<T> toLocalIterator() {
        return new Iterator<>() {
            private Iterator<T> records = Collections.emptyIterator();
            private int partition;

            @Override
            public boolean hasNext() {
                while (!records.hasNext() && partition < rdd.partitions()) {
                    records = fetch(List.of(partition++)).getFirst().iterator();
                }
                return records.hasNext();
            }

            @Override
            public T next() {
                var _ = hasNext();
                return records.next();
            }
        };
    }

    private List<List<T>> fetch(List<Integer> partitions) {
        return rdd.context().run(rdd, partitions, (records, _) -> Iterators.toList(records));
    }

    /// Tries the first partition, and then ever more.
    public List<T> take(int count) {
        List<T> taken = new ArrayList<>();
        for (int from = 0, to; taken.size() < count && from < rdd.partitions(); from = to) {
            to = Math.min(rdd.partitions(), from * GROWTH_OF_TAKE + 1);
            int wanted = count - taken.size();
            Task.Action<T, List<T>> leading = (records, _) -> {
                List<T> first = new ArrayList<>();
                while (first.size() < wanted && records.hasNext()) {
                    first.add(records.next());
                }
                return first;
            };
            for (List<T> part : rdd.context().run(rdd, rdd.allPartitions().subList(from, to), leading)) {
                taken.addAll(part.subList(0, Math.min(part.size(), count - taken.size())));
            }
        }
        return taken;
    }

    public T first() {
        return nonEmpty(take(1)).getFirst();
    }

    public boolean isEmpty() {
        return take(1).isEmpty();
    }

    public long count() {
        return rdd.run((records, _) -> Iterators.count(records)).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    public Map<T, Long> countByValue() {
        return new JavaRDD<>(rdd)
                .mapToPair(record -> new Tuple2<>(record, 1L))
                .reduceByKey(Long::sum)
                .collectAsMap();
    }

    public void foreach(VoidFunction<T> function) {
        foreachPartition(records -> {
            while (records.hasNext()) {
                function.call(records.next());
            }
        });
    }

    public void foreachPartition(VoidFunction<Iterator<T>> function) {
        var _ = rdd.run((records, _) -> {
            function.call(records);
            return true;
        });
    }

    public T reduce(Function2<T, T, T> function) {
        Parcel.checked(function);
        List<T> partials = new ArrayList<>();
        rdd.run((records, _) -> Iterators.toList(
                        records.hasNext() ? Iterators.of(Iterators.fold(records, records.next(), function)) : records))
                .forEach(partials::addAll);
        Iterator<T> all = nonEmpty(partials).iterator();
        return Iterators.fold(all, all.next(), function);
    }

    public T fold(T zero, Function2<T, T, T> function) {
        return aggregate(zero, function, function);
    }

    /// Each partition, and the merge, starts from a copy of `zero`.
    public <U> U aggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
        Parcel.checked(add);
        Attachment<Supplier<U>> zeros = new Attachment<>(Copies.maker(zero));
        List<U> partials =
                rdd.run((records, _) -> Iterators.fold(records, zeros.value().get(), add));
        return Iterators.fold(partials.iterator(), zeros.value().get(), merge);
    }

    public T treeReduce(Function2<T, T, T> function) {
        return reduce(function);
    }

    public T treeReduce(Function2<T, T, T> function, int depth) {
        return reduce(function);
    }

    public <U> U treeAggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
        return aggregate(zero, add, merge);
    }

    /// The driver merges all partial results, whatever the depth.
    public <U> U treeAggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge, int depth) {
        return aggregate(zero, add, merge);
    }

    public T min(Comparator<T> order) {
        return reduce((left, right) -> order.compare(left, right) <= 0 ? left : right);
    }

    public T max(Comparator<T> order) {
        return reduce((left, right) -> order.compare(left, right) >= 0 ? left : right);
    }

    public List<T> takeOrdered(int count) {
        return takeOrdered(count, naturalOrder());
    }

    public List<T> takeOrdered(int count, Comparator<T> order) {
        Parcel.checked(order);
        List<T> best = new ArrayList<>();
        if (count > 0) {
            rdd.run((records, _) -> smallest(records, count, order)).forEach(best::addAll);
        }
        return smallest(best.iterator(), count, order);
    }

    public List<T> top(int count) {
        return top(count, naturalOrder());
    }

    public List<T> top(int count, Comparator<T> order) {
        return takeOrdered(count, order.reversed());
    }

    public List<T> takeSample(boolean withReplacement, int count) {
        return takeSample(withReplacement, count, anySeed());
    }

    public List<T> takeSample(boolean withReplacement, int count, long seed) {
        return Sampling.take(rdd, withReplacement, count, seed);
    }

    /// A file `part-00000` and so on for each partition, in a folder that must not exist yet.
    public void saveAsTextFile(String path) {
        TextFiles.save(rdd, path);
    }

    private static <T> List<T> smallest(Iterator<T> records, int count, Comparator<T> order) {
        Queue<T> greatestFirst = new PriorityQueue<>(order.reversed());
        records.forEachRemaining(record -> {
            if (greatestFirst.size() < count) {
                greatestFirst.add(record);
            } else if (order.compare(record, greatestFirst.element()) < 0) {
                greatestFirst.remove();
                greatestFirst.add(record);
            }
        });
        List<T> sorted = new ArrayList<>(greatestFirst);
        sorted.sort(order);
        return sorted;
    }

    private List<T> nonEmpty(List<T> records) {
        if (records.isEmpty()) {
            throw new VonkException(VonkException.Kind.UNSUPPORTED, "EMPTY_COLLECTION", rdd + " has no records.");
        }
        return records;
    }

    @SuppressWarnings("unchecked") // As in Spark, keys that are not comparable fail when they are compared.
    static <K> Comparator<K> naturalOrder() {
        return (Comparator<K>) Comparator.naturalOrder();
    }

    static long anySeed() {
        return ThreadLocalRandom.current().nextLong();
    }
}
