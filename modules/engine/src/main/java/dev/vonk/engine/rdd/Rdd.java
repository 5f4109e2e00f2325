package dev.vonk.engine.rdd;

import dev.vonk.engine.events.CachedData;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.PartitionCache;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.rdd.Partitioner;
import dev.vonk.rdd.StorageLevel;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A node of a lineage. Nothing is computed until a job asks for its partitions.
public final class Rdd<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final StackWalker STACK = StackWalker.getInstance();
    private static final ScopedValue<String> TITLE = ScopedValue.newInstance();

    private final int id;
    private final transient RddContext context;
    private final transient @Nullable Partitioner partitioner;
    private volatile Step<T> step;
    private volatile StorageLevel level = StorageLevel.NONE();
    private volatile int partitions = -1;
    private final transient String title;
    private transient volatile @Nullable String name;
    private transient volatile Checkpoint checkpoint = new Checkpoint.None();

    /// @param partitioner what placed its pairs, if that is known
    public Rdd(RddContext context, Step<T> step, @Nullable Partitioner partitioner) {
        this.context = context;
        this.step = step;
        this.partitioner = partitioner;
        if (step.parents().stream().anyMatch(parent -> parent.context != context)) {
            throw RddContext.invalid("RDDs of different sessions cannot be combined");
        }
        id = context.nextRddId();
        title = TITLE.isBound() ? TITLE.get() : "RDD[" + id + "] from " + STACK.walk(Rdd::origin);
    }

    /// For the steps of an RDD that a client has numbered, and made at a line of its own code.
    public static <T> Rdd<T> titled(String title, Supplier<Rdd<T>> making) {
        return ScopedValue.where(TITLE, title).call(making::get);
    }

    /// The method of ours that the user's code called, and from where.
    private static String origin(Stream<StackWalker.StackFrame> frames) {
        String method = "";
        for (StackWalker.StackFrame frame : (Iterable<StackWalker.StackFrame>) frames::iterator) {
            String type = frame.getClassName();
            if (type.startsWith("dev.vonk.rdd.") || type.startsWith("dev.vonk.sql.")) {
                method = frame.getMethodName();
            } else if (!type.startsWith("dev.vonk.engine.rdd.") && !type.startsWith("java.")) {
                return method + " at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return method;
    }

    public int id() {
        return id;
    }

    public RddContext context() {
        return context;
    }

    public Step<T> step() {
        return step;
    }

    public @Nullable Partitioner partitioner() {
        return partitioner;
    }

    /// Also settles those of all its ancestors, oldest first, which tasks cannot do and which needs no deep stack.
    public int partitions() {
        if (partitions < 0) {
            for (Rdd<?> rdd : ancestors(rdd -> rdd.partitions < 0 ? rdd.inputs() : List.of())) {
                if (rdd.partitions < 0) {
                    if (rdd.step instanceof Step.ShuffleRead<?> read) {
                        var _ = read.shuffle().mappers();
                    }
                    rdd.partitions = rdd.step.partitions();
                }
            }
        }
        return partitions;
    }

    public List<Integer> allPartitions() {
        return IntStream.range(0, partitions()).boxed().toList();
    }

    /// In a task: the partition's records, from the cache if they are there.
    public Iterator<T> read(int partition, Task task) {
        Supplier<Iterator<T>> compute = () -> {
            try {
                return step.compute(partition, task);
            } catch (Exception e) {
                throw Iterators.unchecked(e);
            }
        };
        return level.isValid() ? task.blocks().cached(id, partition, level, compute, task) : compute.get();
    }

    public <R> Rdd<R> transform(boolean keepsKeys, Step.Body<T, R> body) {
        return new Rdd<>(context, new Step.Transform<>(this, body, false), keepsKeys ? partitioner : null);
    }

    public <R> List<R> run(Task.Action<T, R> action) {
        return context.run(this, allPartitions(), action);
    }

    /// Those that it is made from directly, in this stage or the one before.
    List<Rdd<?>> inputs() {
        Step<T> current = step;
        return current instanceof Step.ShuffleRead<T> read && read.shuffle().hasInput()
                ? List.of(read.shuffle().input())
                : current.parents();
    }

    /// This RDD and all that it comes from, each after its inputs.
    public List<Rdd<?>> lineage() {
        return ancestors(Rdd::inputs);
    }

    /// The part of its lineage that is computed in the same tasks.
    public List<Rdd<?>> stage() {
        return ancestors(rdd -> rdd.step.parents());
    }

    private List<Rdd<?>> ancestors(Function<Rdd<?>, List<Rdd<?>>> inputs) {
        Set<Rdd<?>> found = new HashSet<>(Set.of(this));
        Deque<Rdd<?>> open = new ArrayDeque<>(found);
        for (Rdd<?> next; (next = open.poll()) != null; ) {
            inputs.apply(next).stream().filter(found::add).forEach(open::add);
        }
        return found.stream().sorted(Comparator.comparingInt(Rdd::id)).toList();
    }

    public StorageLevel level() {
        return level;
    }

    public synchronized void persist(StorageLevel wanted) {
        if (level.isValid() && !level.equals(wanted)) {
            throw RddContext.invalid(this + " is persisted as " + level.description() + ". Call unpersist() first");
        }
        level = wanted;
        context.uncacheWhenUnreachable(this);
    }

    public void unpersist() {
        level = StorageLevel.NONE();
        context.backend().uncache(id);
    }

    /// Its partitions are not counted for this, which could mean listing files.
    CachedData cached() {
        int known = Math.max(0, partitions);
        int kept = (int) IntStream.range(0, known)
                .filter(each -> context.backend().isCached(id, each))
                .count();
        PartitionCache.Usage usage = context.backend().cacheUsage(id);
        return new CachedData(
                CachedData.Kind.RDD, toString(), known, kept, -1, usage.bytes(), usage.hits(), usage.misses());
    }

    public Checkpoint checkpoint() {
        return checkpoint;
    }

    /// The checkpoint is made with the next job that computes this RDD or one made from it: see [Checkpointing].
    public synchronized void requestCheckpoint(boolean local) {
        if (!(checkpoint instanceof Checkpoint.Made)) {
            checkpoint = new Checkpoint.Wanted(local ? null : context.newCheckpointFolder(id));
        }
    }

    /// Cuts the lineage.
    void restartFrom(Step<T> saved, Checkpoint.Made made) {
        step = saved;
        checkpoint = made;
    }

    public @Nullable String name() {
        return name;
    }

    public void setName(String given) {
        name = given;
    }

    @Override
    public String toString() {
        return (name == null ? "" : name + " ") + title;
    }
}
