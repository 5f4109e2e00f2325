package dev.vonk.engine.rdd;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.engine.rdd.codec.Group;
import dev.vonk.engine.rdd.task.Aggregation;
import dev.vonk.engine.rdd.task.Combiner;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.ShuffleWriting;
import dev.vonk.rdd.HashPartitioner;
import dev.vonk.rdd.Optional;
import dev.vonk.rdd.Partitioner;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.function.Function2;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The wide transformations. Each shuffles only the inputs that its partitioner has not placed already.
public final class Keyed {
    private Keyed() {}

    /// The partitioner of an input that is not far smaller than the others, or else a hash into the default
    /// number.
    public static Partitioner defaultPartitioner(List<? extends Rdd<?>> inputs) {
        Settings settings = inputs.getFirst().context().settings();
        int most = inputs.stream().mapToInt(Rdd::partitions).max().orElseThrow();
        int usual = settings.isExplicit(Setting.PARALLELISM) ? settings.get(Setting.PARALLELISM) : most;
        return inputs.stream()
                .map(Rdd::partitioner)
                .filter(Objects::nonNull)
                .max(Comparator.comparingInt(Partitioner::numPartitions))
                .filter(known -> 10L * known.numPartitions() > most || known.numPartitions() >= usual)
                .orElseGet(() -> new HashPartitioner(usual));
    }

    public static <K, V> Rdd<Tuple2<K, V>> partition(Rdd<Tuple2<K, V>> pairs, Partitioner partitioner) {
        return partitioner.equals(pairs.partitioner()) ? pairs : shuffle(pairs, partitioner, null);
    }

    /// With an `order`, each partition is sorted by key.
    public static <K, V> Rdd<Tuple2<K, V>> shuffle(
            Rdd<Tuple2<K, V>> pairs, Partitioner partitioner, @Nullable Comparator<K> order) {
        return reduce(new Shuffle<>(pairs, new ShuffleWriting.ByKey<>(partitioner)), partitioner, order);
    }

    private static <T> Rdd<T> reduce(Shuffle<?> shuffle, Partitioner partitioner, @Nullable Comparator<?> order) {
        if (partitioner.numPartitions() != 0 || shuffle.mappers() != 0) {
            RddContext.requirePositive(partitioner.numPartitions());
        }
        return new Rdd<>(
                shuffle.input().context(), new Step.Reduce<>(shuffle, partitioner.numPartitions(), order), partitioner);
    }

    public static <T> Rdd<T> repartition(Rdd<T> records, int partitions) {
        Shuffle<T> shuffle =
                new Shuffle<>(records, new ShuffleWriting.InTurn<>(RddContext.requirePositive(partitions)));
        return new Rdd<>(records.context(), new Step.Reduce<>(shuffle, partitions, null), null);
    }

    public static <K, V, C> Rdd<Tuple2<K, C>> combine(
            Rdd<Tuple2<K, V>> pairs, Combiner<V, C> combiner, Partitioner partitioner, boolean beforeShuffle) {
        if (!beforeShuffle || partitioner.equals(pairs.partitioner())) {
            return aggregate(partition(pairs, partitioner), combiner);
        }
        Shuffle<?> partials = new Shuffle<>(pairs, new ShuffleWriting.Combined<>(partitioner, combiner));
        return aggregate(Keyed.<Tuple2<K, C>>reduce(partials, partitioner, null), combiner.merging());
    }

    private static <K, V, C> Rdd<Tuple2<K, C>> aggregate(Rdd<Tuple2<K, V>> placed, Combiner<V, C> combiner) {
        return placed.transform(true, (_, pairs, task) -> new Aggregation<K, V, C>(combiner, task).combine(pairs));
    }

    /// For each key, a group of values from each input.
    @SuppressWarnings("unchecked") // All inputs are pairs with keys of one type.
    public static <K> Rdd<Tuple2<K, Group<Object>[]>> cogroup(List<Rdd<?>> inputs, Partitioner partitioner) {
        List<Rdd<?>> placed = new ArrayList<>();
        inputs.forEach(input -> placed.add(partition((Rdd<Tuple2<K, Object>>) input, partitioner)));
        int count = placed.size();
        Step.Zip.Zipper<Tuple2<K, Group<Object>[]>> grouping = (opened, task) -> {
            int[] side = {0};
            Function2<Group<Object>[], Object, Group<Object>[]> add = (groups, value) -> {
                groups[side[0]].add(value);
                return groups;
            };
            Aggregation<K, Object, Group<Object>[]> groups = new Aggregation<>(
                    new Combiner<>(value -> add.call(emptyGroups(count), value), add, Keyed::mergeGroups, true), task);
            for (; side[0] < count; side[0]++) {
                ((Iterator<Tuple2<K, Object>>) opened.apply(side[0]))
                        .forEachRemaining(pair -> groups.add(pair._1, pair._2));
                groups.settle();
            }
            return groups.finish();
        };
        return new Rdd<>(inputs.getFirst().context(), new Step.Zip<>(placed, grouping), partitioner);
    }

    @SuppressWarnings("unchecked") // There are no generic arrays.
    private static Group<Object>[] emptyGroups(int count) {
        Group<Object>[] groups = (Group<Object>[]) new Group<?>[count];
        for (int i = 0; i < count; i++) {
            groups[i] = new Group<>();
        }
        return groups;
    }

    private static Group<Object>[] mergeGroups(Group<Object>[] groups, Group<Object>[] more) {
        for (int i = 0; i < groups.length; i++) {
            groups[i].addAll(more[i]);
        }
        return groups;
    }

    /// Every pairing of a key's left and right values. The side of a join that is `optional` has its values
    /// wrapped, and an empty one stands in where it has none.
    @SuppressWarnings("unchecked") // The caller knows which sides are wrapped.
    public static <K, A, B> Rdd<Tuple2<K, Tuple2<A, B>>> join(
            Rdd<?> left, Rdd<?> right, boolean leftOptional, boolean rightOptional, Partitioner partitioner) {
        return Keyed.<K>cogroup(List.of(left, right), partitioner)
                .transform(
                        true,
                        (_, groups, task) -> Iterators.flatMap(
                                groups,
                                group -> pairings(group._1, (List<A>) side(group._2[0], leftOptional), (List<B>)
                                        side(group._2[1], rightOptional)),
                                task));
    }

    private static List<?> side(Group<Object> values, boolean optional) {
        if (!optional) {
            return values;
        }
        return values.isEmpty()
                ? List.of(Optional.empty())
                : values.stream().map(Optional::ofNullable).toList();
    }

    private static <K, A, B> Iterator<Tuple2<K, Tuple2<A, B>>> pairings(K key, List<A> left, List<B> right) {
        return new Iterator<>() {
            private int first;
            private int second;

            @Override
            public boolean hasNext() {
                return first < left.size() && !right.isEmpty();
            }

            @Override
            public Tuple2<K, Tuple2<A, B>> next() {
                Tuple2<A, B> values = new Tuple2<>(left.get(first), right.get(second));
                if (++second == right.size()) {
                    second = 0;
                    first++;
                }
                return new Tuple2<>(key, values);
            }
        };
    }

    /// Inputs that one partitioner placed stay placed.
    @SuppressWarnings("unchecked") // All inputs have records of one type.
    public static <T> Rdd<T> union(List<Rdd<T>> inputs) {
        RddContext context = inputs.getFirst().context();
        Partitioner shared = inputs.getFirst().partitioner();
        if (shared == null || !inputs.stream().allMatch(input -> shared.equals(input.partitioner()))) {
            return new Rdd<>(context, new Step.Union<>(inputs), null);
        }
        int count = inputs.size();
        Step.Zip.Zipper<T> chaining =
                (opened, task) -> Iterators.flatMap(Iterators.indexed(count, opened), part -> (Iterator<T>) part, task);
        return new Rdd<>(context, new Step.Zip<>(List.copyOf(inputs), chaining), shared);
    }
}
