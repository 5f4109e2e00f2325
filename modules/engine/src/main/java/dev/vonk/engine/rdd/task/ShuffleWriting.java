package dev.vonk.engine.rdd.task;

import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.codec.PageWriter;
import dev.vonk.rdd.Partitioner;
import dev.vonk.rdd.Tuple2;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The ways in which a map task turns its records into blocks.
public final class ShuffleWriting {
    /// For the open pages of all reducers together.
    private static final int BUFFER_BYTES = 8 << 20;

    private final Blocks.MapOutput output;
    private final @Nullable PageWriter[] writers;
    private final int pageBytes;

    /// Deals out the records of a map task to the reducers.
    public interface Writer<T> extends Serializable {
        int reducers();

        void write(Iterator<T> records, ShuffleWriting blocks, Task task);
    }

    private ShuffleWriting(int shuffle, int reducers, Task task) {
        output = task.blocks().write(shuffle, task.attempt().partition(), reducers);
        writers = new PageWriter[reducers];
        pageBytes = Math.clamp(BUFFER_BYTES / Math.max(1, reducers), 1 << 12, Page.USUAL_BYTES);
        task.newPool().overdraw(Math.min(BUFFER_BYTES, (long) pageBytes * reducers));
    }

    /// The action of a map stage.
    public record Action<T>(int shuffle, Writer<T> writer) implements Task.Action<T, Blocks.MapStatus> {
        @Override
        public Blocks.MapStatus call(Iterator<T> records, Task task) {
            ShuffleWriting blocks = new ShuffleWriting(shuffle, writer.reducers(), task);
            writer.write(records, blocks, task);
            Stream.of(blocks.writers).filter(Objects::nonNull).forEach(PageWriter::flush);
            return blocks.output.commit();
        }
    }

    private PageWriter to(int reducer) {
        if (reducer < 0 || reducer >= writers.length) {
            throw new IllegalArgumentException(
                    "The partitioner chose partition " + reducer + ", but it has " + writers.length + ".");
        }
        PageWriter writer = writers[reducer];
        if (writer == null) {
            writer = new PageWriter(pageBytes, page -> output.add(reducer, page));
            writers[reducer] = writer;
        }
        return writer;
    }

    /// Deals out pairs by their keys.
    public record ByKey<K, V>(Partitioner partitioner) implements Writer<Tuple2<K, V>> {
        @Override
        public int reducers() {
            return partitioner.numPartitions();
        }

        @Override
        public void write(Iterator<Tuple2<K, V>> pairs, ShuffleWriting blocks, Task task) {
            pairs.forEachRemaining(
                    pair -> blocks.to(partitioner.getPartition(pair._1)).addPair(pair._1, pair._2));
        }
    }

    /// Combines first, for as long as memory lasts. The reducer merges a key that was written more than once.
    public record Combined<K, V, C>(Partitioner partitioner, Combiner<V, C> combiner) implements Writer<Tuple2<K, V>> {
        @Override
        public int reducers() {
            return partitioner.numPartitions();
        }

        @Override
        public void write(Iterator<Tuple2<K, V>> pairs, ShuffleWriting blocks, Task task) {
            CombinerTable<K, V, C> table = new CombinerTable<>(combiner, task.newPool(), true);
            BiConsumer<K, C> send =
                    (key, value) -> blocks.to(partitioner.getPartition(key)).addPair(key, value);
            pairs.forEachRemaining(pair -> {
                if (!table.add(pair._1, pair._2)) {
                    table.drain(send);
                }
            });
            table.drain(send);
        }
    }

    /// Deals out any records in turn. With one reducer, it keeps each partition as it is.
    public record InTurn<T>(int reducers) implements Writer<T> {
        @Override
        public void write(Iterator<T> records, ShuffleWriting blocks, Task task) {
            int[] next = {task.attempt().partition() % reducers};
            records.forEachRemaining(record -> {
                blocks.to(next[0]).add(record);
                next[0] = next[0] + 1 == reducers ? 0 : next[0] + 1;
            });
        }
    }
}
