package dev.vonk.cluster.wire;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.ShippedFile;
import dev.vonk.data.UserCode;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.exec.shuffle.ByteSink;
import dev.vonk.exec.task.PlanCodec;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.plan.physical.PythonSettings;
import dev.vonk.plan.table.KeptTable;
import dev.vonk.rdd.AccumulatorV2;
import dev.vonk.rdd.Broadcast;
import dev.vonk.sql.Row;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Turns what passes between the driver and executors into bytes, and back. Our records go by [PlanCodec] and users'
/// objects by [JavaObjects]. This class stands in for what means something only in one process: files, classes,
/// accumulators and large shared values. One wire serves one query, one stage of an RDD or one task.
public final class Wire {
    private final Node node;
    private final @Nullable Outbox outbox;
    private final Map<ShippedFile, Object> files = new ConcurrentHashMap<>();

    /// By their numbers: on the driver the originals, and in a task the empty copies that stand for them.
    private final Map<Integer, AccumulatorV2<?, ?>> accumulators = new ConcurrentHashMap<>();

    private final WorkerFiles workerFiles;

    private record Serialized(byte[] bytes) {}

    /// A lambda of the Java API, cleaned as those of RDDs are.
    private record SentCode(Parcel<?> parcel) {}

    private record SentAccumulator(int number, byte[] empty) implements Serializable {}

    private record SentBroadcast(long id, SharedValue value) implements Serializable {}

    private record SentAttachment(SharedValue value) implements Serializable {}

    private record SentList(int[] starts, List<SharedValue> slices) implements Serializable {}

    private record SentRow(StructType schema, @Nullable Object[] values) implements Serializable {}

    Wire(Node node, @Nullable Outbox outbox) {
        this.node = node;
        this.outbox = outbox;
        workerFiles = new WorkerFiles(outbox != null && outbox.isOnOneMachine());
    }

    public static Wire onExecutor(Node node) {
        return new Wire(node, null);
    }

    /// For records that hold nothing but plain data.
    public static byte[] encodePlain(Record value) {
        return array(PlanCodec.encode(value));
    }

    public static <T> T decodePlain(byte[] bytes, Class<T> type) {
        return PlanCodec.decode(ByteBuffer.wrap(bytes).order(ByteSink.ORDER), type);
    }

    public byte[] encode(Record value) {
        return array(PlanCodec.encode(value, each -> {
            Object sent = (each instanceof UserCode || each instanceof BatchCode) && !PlanCodec.isPlain(each)
                    ? new SentCode(Parcel.of(each))
                    : standIn(each);
            return PlanCodec.isPlain(sent) && !(sent instanceof SentRow)
                    ? sent
                    : new Serialized(JavaObjects.write(sent, this));
        }));
    }

    public <T> T decode(byte[] bytes, Class<T> type) {
        return PlanCodec.decode(
                ByteBuffer.wrap(bytes).order(ByteSink.ORDER),
                type,
                each -> each instanceof Serialized(byte[] object)
                        ? requireNonNull(JavaObjects.read(object, this))
                        : original(each));
    }

    private static byte[] array(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    Node node() {
        return node;
    }

    boolean isOnDriver() {
        return outbox != null;
    }

    Object standIn(Object value) {
        return switch (value) {
            case ShippedFile file when outbox != null -> files.computeIfAbsent(file, outbox::send);
            case Class<?> type -> ClassName.of(type, this);
            case KeptTable.Partition partition -> partition.copy();
            case Row row ->
                new SentRow(
                        row.schema(),
                        IntStream.range(0, row.size()).mapToObj(row::get).toArray());
            case AccumulatorV2<?, ?> accumulator ->
                new SentAccumulator(numberOf(accumulator), JavaObjects.writeAsItIs(accumulator.copyAndReset(), this));
            case Broadcast<?> broadcast -> {
                Object shared = broadcast.value();
                yield once(broadcast, held -> new SentBroadcast(broadcast.id(), share(shared, held)));
            }
            // These name files, which may have changed since an earlier stage.
            case Attachment<?>(PythonFunction _), Attachment<?>(PythonSettings _) -> value;
            case Attachment<?>(List<?> list) -> once(value, held -> slice(list, held));
            case Attachment<?>(var shared) -> once(value, held -> new SentAttachment(share(shared, held)));
            default -> outbox == null ? value : workerFiles.standIn(value);
        };
    }

    Object original(Object sent) {
        return switch (sent) {
            case FileCopy copy -> copy.fetch(node);
            case ClassName name -> name.load(this);
            case SentRow(StructType schema, var values) -> Row.withSchema(schema, values);
            case SentAccumulator(int number, byte[] empty) ->
                accumulators.computeIfAbsent(
                        number, _ -> (AccumulatorV2<?, ?>) requireNonNull(JavaObjects.read(empty, this)));
            case SentBroadcast(long id, SharedValue value) -> new Broadcast<@Nullable Object>(id, value.open(this));
            case SentAttachment(SharedValue value) -> new Attachment<@Nullable Object>(value.open(this));
            case SentList list -> new Attachment<>(opened(list));
            case SentCode(Parcel<?> parcel) -> parcel.open();
            default -> WorkerFiles.original(sent, node);
        };
    }

    private Object once(Object owner, Function<List<Carrier.Shared>, Object> making) {
        return outbox == null ? making.apply(new ArrayList<>()) : outbox.once(owner, making);
    }

    private SharedValue share(@Nullable Object value, List<Carrier.Shared> held) {
        return share(JavaObjects.write(value, this), held);
    }

    private SharedValue share(byte[] bytes, List<Carrier.Shared> held) {
        return outbox == null ? SharedValue.inPlace(bytes) : outbox.share(bytes, held);
    }

    /// An attached list has an element for each partition as a rule, so an executor fetches only the slices that
    /// its tasks look at.
    private SentList slice(List<?> list, List<Carrier.Shared> held) {
        IntStream.Builder starts = IntStream.builder();
        List<SharedValue> slices = new ArrayList<>();
        for (int from = 0, count = 1; from < list.size(); ) {
            int to = (int) Math.min(list.size(), (long) from + count);
            byte[] bytes = JavaObjects.write(new ArrayList<>(list.subList(from, to)), this);
            starts.add(from);
            slices.add(share(bytes, held));
            count = Math.clamp((long) count * SharedValue.SLICE_BYTES / bytes.length, 1, 1 << 10);
            from = to;
        }
        return new SentList(starts.add(list.size()).build().toArray(), slices);
    }

    private List<?> opened(SentList list) {
        @Nullable List<?>[] slices = new List<?>[list.slices.size()];
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                int found = Arrays.binarySearch(list.starts, Objects.checkIndex(index, size()));
                int at = found >= 0 ? found : -found - 2;
                List<?> slice = slices[at] != null
                        ? slices[at]
                        : (List<?>) requireNonNull(list.slices.get(at).open(Wire.this));
                slices[at] = slice;
                return slice.get(index - list.starts[at]);
            }

            @Override
            public int size() {
                return list.starts[list.slices.size()];
            }
        };
    }

    private synchronized int numberOf(AccumulatorV2<?, ?> accumulator) {
        for (var known : accumulators.entrySet()) {
            if (known.getValue() == accumulator) {
                return known.getKey();
            }
        }
        accumulators.put(accumulators.size(), accumulator);
        return accumulators.size() - 1;
    }

    /// In a task: what it has added, for [#merged].
    ///
    /// @param ownCopy gives the copy that the task added to, if any
    public Map<Integer, byte[]> additions(Function<AccumulatorV2<?, ?>, @Nullable AccumulatorV2<?, ?>> ownCopy) {
        Map<Integer, byte[]> added = new HashMap<>();
        Map.copyOf(accumulators).forEach((number, accumulator) -> {
            AccumulatorV2<?, ?> copy = ownCopy.apply(accumulator);
            if (copy != null) {
                added.put(number, JavaObjects.writeAsItIs(copy, this));
            }
        });
        return added;
    }

    /// On the driver: a task's copies by their originals.
    public Map<AccumulatorV2<?, ?>, AccumulatorV2<?, ?>> merged(Map<Integer, byte[]> additions) {
        IdentityHashMap<AccumulatorV2<?, ?>, AccumulatorV2<?, ?>> copies = new IdentityHashMap<>();
        additions.forEach((number, copy) -> copies.put(
                requireNonNull(accumulators.get(number)), (AccumulatorV2<?, ?>) JavaObjects.read(copy, this)));
        return copies;
    }
}
