package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.workers.jvm.JvmFunction;
import dev.vonk.workers.jvm.LoadedFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;

/// A function that gives a result for each row.
public final class ScalarCall implements LoadedFunction.Scalar {
    private static final int MOST_PARAMETERS = 22;

    private final JvmFunction sent;
    private final ClassLoader loader;
    private final List<Decoder> decoders = new ArrayList<>();
    /// The parameters of primitive types. A null for one of them gives null.
    private final boolean[] primitive;

    private final Members.Maker function;
    private final Writer results;
    private final boolean neverNull;

    public ScalarCall(JvmFunction sent, ClassLoader loader, List<DataType> given) throws ClassNotFoundException {
        this.sent = sent;
        this.loader = loader;
        Packet.Contents packet = Packet.open(sent, loader);
        function = invoker(packet, given.size());
        primitive = new boolean[given.size()];
        boolean ofRow = sent.form() == JvmFunction.Form.ROW_FUNCTION;
        Decoders fitting = new Decoders(sent.conversions(), !ofRow);
        for (int i = 0; i < given.size(); i++) {
            AgnosticEncoder<?> encoder =
                    packet.inputs().isEmpty() ? null : packet.inputs().get(i);
            if (encoder == null) {
                decoders.add(fitting.plain(given.get(i)));
            } else if (ofRow) {
                decoders.add(fitting.ofRows(encoder, (StructType) given.get(i)));
            } else {
                decoders.add(fitting.of(encoder, given.get(i), "argument " + (i + 1)));
                primitive[i] = encoder.isPrimitive();
            }
        }
        neverNull = !sent.nullable() || (ofRow && packet.output().isStruct());
        results = new Writers(sent.conversions(), ofRow ? (StructType) given.getFirst() : null).of(packet.output());
    }

    @Override
    public Signature signature() {
        long primitives =
                IntStream.range(0, primitive.length).filter(i -> primitive[i]).count();
        return new Signature(
                decoders.stream().map(Decoder::type).toList(),
                results.type,
                primitives > 0,
                primitives > 0 && primitives == primitive.length,
                neverNull,
                true);
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        return BatchCode.guarded(sent.name(), loader, () -> {
            @Nullable Object[][] columns = new Object[arguments.size()][];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = decoders.get(i).decode(arguments.get(i), scratch);
            }
            callAll(columns, count);
            return results.take();
        });
    }

    private void callAll(@Nullable Object[][] columns, int count) {
        @Nullable Object[] values = new Object[columns.length];
        for (int row = 0; row < count; row++) {
            boolean skipped = false;
            for (int i = 0; i < values.length; i++) {
                values[i] = columns[i][row];
                skipped |= values[i] == null && primitive[i];
            }
            Object result = skipped ? null : function.apply(values);
            if (result == null && !skipped && neverNull) {
                throw SparkTypes.nullRefused("the result of `" + sent.name() + "`");
            }
            results.write(result);
        }
    }

    @SuppressWarnings("unchecked")
    private Members.Maker invoker(Packet.Contents packet, int arguments) throws ClassNotFoundException {
        boolean scala = packet.type() == Object.class;
        Class<?> type =
                scala ? loader.loadClass("scala.Function" + Math.min(arguments, MOST_PARAMETERS)) : packet.type();
        if (!type.isInstance(packet.function()) || type.getTypeParameters().length != arguments + 1) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "The function `" + sent.name() + "` does not take " + arguments
                            + (arguments == 1 ? " argument." : " arguments."));
        }
        if (type == Function1.class) {
            Function1<Object, Object> one = (Function1<Object, Object>) packet.function();
            return values -> one.apply(values[0]);
        } else if (type == Function2.class) {
            Function2<Object, Object, Object> two = (Function2<Object, Object, Object>) packet.function();
            return values -> two.apply(values[0], values[1]);
        }
        return Members.spread(packet.function(), Members.method(type, scala ? "apply" : "call", arguments));
    }
}
