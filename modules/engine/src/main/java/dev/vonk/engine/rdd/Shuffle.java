package dev.vonk.engine.rdd;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.task.Blocks;
import dev.vonk.engine.rdd.task.ShuffleWriting;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.engine.scheduler.RddBackend;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The boundary between two stages. A task's copy has only its number and size, so a stage's lineage ends here. Its
/// blocks are freed when no RDD refers to it any more.
public final class Shuffle<T> implements Serializable {
    private static final long serialVersionUID = 1;

    private final int id;
    private int mappers = -1;
    private final transient ShuffleWriting.Writer<T> writer;
    private final transient Map<Integer, Blocks.MapStatus> statuses = new ConcurrentHashMap<>();
    private transient volatile @Nullable Rdd<T> input;

    Shuffle(Rdd<T> input, ShuffleWriting.Writer<T> writer) {
        this.input = input;
        this.writer = writer;
        id = input.context().register(this);
    }

    public int id() {
        return id;
    }

    public int mappers() {
        if (mappers < 0) {
            mappers = input().partitions();
        }
        return mappers;
    }

    public Rdd<T> input() {
        Rdd<T> known = input;
        if (known == null) {
            throw VonkException.execution(
                    "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND",
                    "A partition of a local checkpoint is lost, and its lineage is gone. Use checkpoint(), which writes"
                            + " files.",
                    null);
        }
        return known;
    }

    boolean hasInput() {
        return input != null;
    }

    void forgetInput() {
        var _ = mappers();
        input = null;
    }

    public Task.Action<T, Blocks.MapStatus> action() {
        return new ShuffleWriting.Action<>(id, writer);
    }

    /// Notes what a map task wrote, and returns what it wrote the last time, if it ran before.
    public Blocks.@Nullable MapStatus record(int mapper, Blocks.MapStatus status) {
        return statuses.put(mapper, status);
    }

    /// A task whose job was cancelled may have left blocks that nobody has heard of. It runs again, to be counted.
    public boolean isWritten(int mapper, RddBackend backend) {
        return statuses.containsKey(mapper) && backend.hasOutput(id, mapper);
    }

    /// How many records a map task that has run wrote.
    long records(int mapper) {
        return Objects.requireNonNull(statuses.get(mapper)).records();
    }
}
