package dev.vonk.cluster.rdd;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.block.BlockFile;
import dev.vonk.cluster.block.Frames;
import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.cluster.sql.Workplace;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.codec.PageWriter;
import dev.vonk.engine.rdd.task.Blocks;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.LocalBlocks;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.rdd.StorageLevel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The blocks of RDDs as one task on an executor sees them: Spark's shuffle files, and its cache of encoded pages.
final class ExecutorBlocks implements Blocks, AutoCloseable {
    private final RunPartition order;
    private final TaskHost host;
    private final Wire wire;
    private final Workplace place;
    private final List<Runnable> closings = new ArrayList<>();
    private byte @Nullable [] status;
    private @Nullable String lostOn;

    ExecutorBlocks(RunPartition order, TaskHost host, Wire wire, Workplace place) {
        this.order = order;
        this.host = host;
        this.wire = wire;
        this.place = place;
    }

    /// Pages come in any order, and a file has them by reducer, so they wait as they would in one process.
    @Override
    public MapOutput write(int shuffle, int mapper, int reducers) {
        MemoryPool memory = place.newPool();
        LocalBlocks waiting = new LocalBlocks(memory, place.folders());
        closings.add(() -> {
            try (memory) {
                waiting.close();
            }
        });
        MapOutput output = waiting.write(shuffle, 0, reducers);
        return new MapOutput() {
            @Override
            public void add(int reducer, Page page) {
                output.add(reducer, page);
            }

            @Override
            public MapStatus commit() {
                MapStatus written = output.commit();
                try (BlockFile file = new BlockFile(host, sparkShuffle(shuffle), reducers, 0)) {
                    for (int reducer = 0; reducer < reducers; reducer++) {
                        for (Iterator<Page> pages = waiting.read(shuffle, 0, 1, reducer); pages.hasNext(); ) {
                            byte[] bytes = Pages.encode(pages.next(), wire);
                            file.add(reducer, reducer, bytes, bytes.length);
                        }
                    }
                    var _ = file.commit();
                }
                status = host.status();
                return written;
            }
        };
    }

    @Override
    public Iterator<Page> read(int shuffle, int firstMapper, int endMapper, int reducer) {
        Frames frames =
                Frames.of(() -> host.fetch(sparkShuffle(shuffle), firstMapper, endMapper, reducer, reducer + 1));
        closings.add(frames::close);
        return Pages.of(frames, "shuffle " + shuffle, wire, executor -> lostOn = executor);
    }

    private int sparkShuffle(int shuffle) {
        return requireNonNull(order.shuffles().get(shuffle));
    }

    @Override
    public <T> Iterator<T> cached(
            int rdd, int partition, StorageLevel level, Supplier<Iterator<T>> compute, Task task) {
        Integer cache = order.caches().get(rdd);
        if (cache == null) {
            return compute.get();
        }
        Iterator<byte[]> pages = host.cached(cache, partition, level, () -> {
            // What accumulators counted while it was computed goes with the task, so it must be computed again.
            task.onFailure(() -> host.uncache(cache, partition));
            return encoded(compute.get());
        });
        return Iterators.records(Iterators.map(pages, page -> Pages.decode(page, wire)), task);
    }

    private Iterator<byte[]> encoded(Iterator<?> records) {
        Queue<Page> ready = new ArrayDeque<>();
        PageWriter writer = new PageWriter(Page.USUAL_BYTES, ready::add);
        return Iterators.until(() -> {
            while (ready.isEmpty() && records.hasNext()) {
                writer.add(records.next());
            }
            writer.flush();
            return ready.isEmpty() ? null : Pages.encode(ready.remove(), wire);
        });
    }

    byte @Nullable [] status() {
        return status;
    }

    /// Not null once blocks were found missing, even if a user's function has wrapped the exception.
    @Nullable
    String lostOn() {
        return lostOn;
    }

    @Override
    public void close() {
        closings.forEach(Runnable::run);
    }
}
