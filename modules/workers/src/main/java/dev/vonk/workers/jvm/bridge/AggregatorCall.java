package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.workers.jvm.JvmFunction;
import dev.vonk.workers.jvm.JvmFunction.Form;
import dev.vonk.workers.jvm.LoadedFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.expressions.ReduceAggregator;
import org.jspecify.annotations.Nullable;
import scala.Function2;

/// An `Aggregator`. Its buffers stay objects, and go through their encoder only to a shuffle or to disk.
public final class AggregatorCall implements LoadedFunction.Aggregate {
    /// Stands for the buffer of a group that has seen nothing, as a buffer may be null.
    private static final Object UNUSED = new Object();

    private static final int MEASURED_BUFFERS = 16;
    private static final int BYTES_PER_BUFFER = 48;
    /// Objects take about so many times the room that their values take in vectors.
    private static final int OBJECT_OVERHEAD = 4;

    private final JvmFunction sent;
    private final ClassLoader loader;
    private final Aggregator<Object, Object, Object> aggregator;
    private final AgnosticEncoder<?> inputEncoder;
    /// Whether the one argument is a row. Otherwise the arguments together are.
    private final boolean ofRow;

    private final Decoder inputs;
    private final Decoder statesIn;
    private final Writer statesOut;
    private final Writer results;
    private final boolean neverNull;

    private Object[] buffers = new Object[0];
    private int groups;
    private long rowsSeen;
    private long nextMeasurement;
    private long bytesPerBuffer = BYTES_PER_BUFFER;

    @SuppressWarnings("unchecked")
    public AggregatorCall(JvmFunction sent, ClassLoader loader, List<DataType> given) {
        this.sent = sent;
        this.loader = loader;
        Packet.Contents packet = Packet.open(sent, loader);
        inputEncoder = packet.inputs().getFirst();
        aggregator = (Aggregator<Object, Object, Object>)
                (sent.form() == Form.REDUCER
                        ? new ReduceAggregator<>(
                                (Function2<Object, Object, Object>) packet.function(), (Encoder<Object>) inputEncoder)
                        : packet.function());
        ofRow = sent.form() == Form.ROW_AGGREGATOR || sent.form() == Form.REDUCER;
        StructType row = ofRow ? (StructType) given.getFirst() : rowOf(given);
        Decoders decoders = new Decoders(sent.conversions(), !ofRow);
        inputs = decoders.ofRows(inputEncoder, row);
        Writers writers = new Writers(sent.conversions(), row);
        AgnosticEncoder<?> buffer = AgnosticEncoders.agnosticEncoderFor(aggregator.bufferEncoder());
        statesOut = writers.of(buffer);
        statesIn = decoders.of(buffer, statesOut.type, "buffer");
        neverNull = ofRow && packet.output().isPrimitive();
        results = writers.of(packet.output());
    }

    /// The arguments stand for the members of the input's class, in their order.
    private StructType rowOf(List<DataType> given) {
        String[] names = inputEncoder.schema().fieldNames();
        if (names.length != given.size() && !SparkTypes.isAnyRow(inputEncoder)) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "The function `" + sent.name() + "` takes " + names.length + " arguments, not " + given.size()
                            + ".");
        }
        List<Field> fields = new ArrayList<>();
        for (DataType type : given) {
            fields.add(new Field(names.length == 0 ? "_" + (fields.size() + 1) : names[fields.size()], type, true));
        }
        return new StructType(fields);
    }

    @Override
    public Signature signature() {
        return new Signature(
                ofRow ? List.of(inputs.type()) : ((StructType) inputs.type()).types(),
                results.type,
                false,
                false,
                neverNull,
                false);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(statesOut.type);
    }

    @Override
    public void grow(int count) {
        if (count > buffers.length) {
            buffers = Arrays.copyOf(buffers, Math.max(count, 2 * buffers.length));
        }
        if (count > groups) {
            Arrays.fill(buffers, groups, count, UNUSED);
            groups = count;
        }
    }

    @Override
    public void add(int[] targets, int rows, List<Vector> arguments, Scratch scratch) {
        rowsSeen += rows;
        var _ = guarded(() -> {
            @Nullable
            Object[] values =
                    inputs.decode(ofRow ? arguments.getFirst() : new StructVector(arguments, null, rows), scratch);
            for (int row = 0; row < rows; row++) {
                buffers[targets[row]] = aggregator.reduce(buffer(targets[row]), values[row]);
            }
            return this;
        });
    }

    @Override
    public void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        add(new int[rows], rows, arguments, scratch);
    }

    @Override
    public void merge(int[] targets, int rows, List<Vector> state, Scratch scratch) {
        rowsSeen += rows;
        var _ = guarded(() -> {
            @Nullable Object[] others = statesIn.decode(state.getFirst().take(Selection.all(rows), scratch), scratch);
            for (int row = 0; row < rows; row++) {
                buffers[targets[row]] = aggregator.merge(buffer(targets[row]), others[row]);
            }
            return this;
        });
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(write(statesOut, from, count, 1, buffer -> buffer));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        return write(results, from, count, 1, aggregator::finish);
    }

    @Override
    public void clear() {
        Arrays.fill(buffers, 0, groups, UNUSED);
        groups = 0;
        rowsSeen = 0;
        nextMeasurement = 0;
        bytesPerBuffer = BYTES_PER_BUFFER;
    }

    /// An estimate from a few buffers, which are encoded whenever the rows have grown by half.
    @Override
    public long bytes() {
        if (groups > 0 && rowsSeen > nextMeasurement) {
            nextMeasurement = rowsSeen + rowsSeen / 2;
            int count = Math.min(groups, MEASURED_BUFFERS);
            long measured =
                    write(statesOut, 0, count, groups / count, buffer -> buffer).bytes();
            bytesPerBuffer = BYTES_PER_BUFFER + OBJECT_OVERHEAD * measured / count;
        }
        return 8L * buffers.length + groups * bytesPerBuffer;
    }

    private Vector write(Writer writer, int from, int count, int step, UnaryOperator<@Nullable Object> finish) {
        return guarded(() -> {
            for (int i = 0; i < count; i++) {
                writer.write(finish.apply(buffer(from + i * step)));
            }
            return writer.take();
        });
    }

    @SuppressWarnings("ReferenceEquality")
    private Object buffer(int group) {
        return buffers[group] == UNUSED ? aggregator.zero() : buffers[group];
    }

    private <T> T guarded(Callable<T> work) {
        return BatchCode.guarded(sent.name(), loader, work);
    }
}
