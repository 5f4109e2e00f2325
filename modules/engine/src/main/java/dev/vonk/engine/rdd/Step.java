package dev.vonk.engine.rdd;

import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.PairSorter;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.rdd.Tuple2;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// How an RDD's partitions are computed. Tasks get a copy, so all that a step holds is serialisable or attached.
public interface Step<T> extends Serializable {
    /// Asked on the driver, when first needed.
    int partitions();

    Iterator<T> compute(int partition, Task task) throws Exception;

    /// The RDDs that it reads in the same task.
    default List<Rdd<?>> parents() {
        return List.of();
    }

    /// The partitions of those that one of its own is made from.
    default void forEachInput(int partition, ObjIntConsumer<Rdd<?>> input) {
        parents().forEach(parent -> input.accept(parent, partition));
    }

    default boolean isBarrier() {
        return false;
    }

    /// Turns the records of a partition into others.
    interface Body<T, R> extends Serializable {
        Iterator<R> apply(int partition, Iterator<T> records, Task task) throws Exception;
    }

    record Transform<T, R>(Rdd<T> parent, Body<T, R> body, boolean isBarrier) implements Step<R> {
        @Override
        public int partitions() {
            return parent.partitions();
        }

        @Override
        public List<Rdd<?>> parents() {
            return List.of(parent);
        }

        @Override
        public Iterator<R> compute(int partition, Task task) throws Exception {
            return body.apply(partition, parent.read(partition, task), task);
        }
    }

    /// Makes a partition from those with the same number in several RDDs, each of which it opens when it likes.
    record Zip<R>(List<Rdd<?>> parents, Zipper<R> zipper) implements Step<R> {
        public interface Zipper<R> extends Serializable {
            Iterator<R> apply(IntFunction<Iterator<?>> inputs, Task task) throws Exception;
        }

        @Override
        public int partitions() {
            List<Integer> counts = parents.stream().map(Rdd::partitions).toList();
            if (counts.stream().distinct().count() > 1) {
                throw RddContext.invalid("RDDs can only be zipped if they have equally many partitions, not " + counts);
            }
            return counts.getFirst();
        }

        @Override
        public Iterator<R> compute(int partition, Task task) throws Exception {
            return zipper.apply(input -> parents.get(input).read(partition, task), task);
        }
    }

    record Union<T>(List<Rdd<T>> inputs) implements Step<T> {
        @Override
        public int partitions() {
            return inputs.stream().mapToInt(Rdd::partitions).sum();
        }

        @Override
        public List<Rdd<?>> parents() {
            return List.copyOf(inputs);
        }

        @Override
        public void forEachInput(int partition, ObjIntConsumer<Rdd<?>> input) {
            Tuple2<Rdd<T>, Integer> source = source(partition);
            input.accept(source._1, source._2);
        }

        @Override
        public Iterator<T> compute(int partition, Task task) {
            Tuple2<Rdd<T>, Integer> source = source(partition);
            return source._1.read(source._2, task);
        }

        private Tuple2<Rdd<T>, Integer> source(int partition) {
            int input = 0;
            while (partition >= inputs.get(input).partitions()) {
                partition -= inputs.get(input++).partitions();
            }
            return new Tuple2<>(inputs.get(input), partition);
        }
    }

    /// Joins neighbouring partitions.
    record Coalesce<T>(Rdd<T> parent, int most) implements Step<T> {
        @Override
        public int partitions() {
            return Math.min(most, parent.partitions());
        }

        @Override
        public List<Rdd<?>> parents() {
            return List.of(parent);
        }

        @Override
        public void forEachInput(int partition, ObjIntConsumer<Rdd<?>> input) {
            sources(partition).forEach(source -> input.accept(parent, source));
        }

        @Override
        public Iterator<T> compute(int partition, Task task) {
            return Iterators.flatMap(sources(partition).iterator(), source -> parent.read(source, task), task);
        }

        private IntStream sources(int partition) {
            long all = parent.partitions();
            return IntStream.range(
                    (int) (partition * all / partitions()), (int) ((partition + 1) * all / partitions()));
        }
    }

    record Cartesian<A, B>(Rdd<A> left, Rdd<B> right) implements Step<Tuple2<A, B>> {
        @Override
        public int partitions() {
            return Math.multiplyExact(left.partitions(), right.partitions());
        }

        @Override
        public List<Rdd<?>> parents() {
            return List.of(left, right);
        }

        @Override
        public void forEachInput(int partition, ObjIntConsumer<Rdd<?>> input) {
            input.accept(left, partition / right.partitions());
            input.accept(right, partition % right.partitions());
        }

        @Override
        public Iterator<Tuple2<A, B>> compute(int partition, Task task) {
            return Iterators.flatMap(
                    left.read(partition / right.partitions(), task),
                    first -> Iterators.map(
                            right.read(partition % right.partitions(), task), second -> new Tuple2<>(first, second)),
                    task);
        }
    }

    /// The start of a stage that follows another.
    sealed interface ShuffleRead<T> extends Step<T> {
        Shuffle<?> shuffle();
    }

    /// A reducer's blocks, sorted by key if there is an `order`.
    record Reduce<T>(
            Shuffle<?> shuffle, int partitions, @Nullable Comparator<?> order) implements ShuffleRead<T> {
        @Override
        @SuppressWarnings("unchecked") // With an order, the records are pairs.
        public Iterator<T> compute(int partition, Task task) {
            Iterator<Page> pages = task.blocks().read(shuffle.id(), 0, shuffle.mappers(), partition);
            return order == null
                    ? Iterators.records(pages, task)
                    : (Iterator<T>) new PairSorter<>(order, task).sort(pages);
        }
    }

    /// The partitions that the map tasks of a shuffle with one reducer wrote.
    record Kept<T>(Shuffle<T> shuffle) implements ShuffleRead<T> {
        @Override
        public int partitions() {
            return shuffle.mappers();
        }

        @Override
        public Iterator<T> compute(int partition, Task task) {
            return Iterators.records(task.blocks().read(shuffle.id(), partition, partition + 1, 0), task);
        }
    }
}
