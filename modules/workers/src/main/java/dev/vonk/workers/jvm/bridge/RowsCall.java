package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.workers.jvm.JvmFunction;
import dev.vonk.workers.jvm.LoadedFunction;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;
import scala.Function3;
import scala.collection.IterableOnce;
import scala.jdk.javaapi.CollectionConverters;

/// A function from the iterator over a partition, or from a key and the iterators over its group, to rows.
public final class RowsCall implements LoadedFunction.Rows {
    private final ClassLoader loader;
    private final Object function;
    private final boolean grouped;
    private final List<Decoder> decoders = new ArrayList<>();
    private final Writer results;
    private final boolean refusesNulls;

    public RowsCall(JvmFunction sent, ClassLoader loader, List<DataType> given) {
        this.loader = loader;
        Packet.Contents packet = Packet.open(sent, loader);
        function = packet.function();
        grouped = given.size() > 1;
        // The key is the function's first parameter, and our last argument.
        int keys = grouped ? 1 : 0;
        Decoders fitting = new Decoders(sent.conversions(), false);
        for (int i = 0; i < given.size() - keys; i++) {
            decoders.add(fitting.ofRows(packet.inputs().get(keys + i), (StructType) given.get(i)));
        }
        if (grouped) {
            decoders.add(fitting.required(packet.inputs().getFirst(), given.getLast(), "key"));
        }
        results = new Writers(sent.conversions(), (StructType) given.getFirst()).ofRows(packet.output());
        refusesNulls = packet.output().isStruct();
    }

    @Override
    public Signature signature() {
        return new Signature(
                decoders.stream().map(Decoder::type).toList(), results.type, false, false, true, !grouped && isMap());
    }

    /// The client sends `map` and `flatMap` as functions over partitions. Its own lambdas for them tell them
    /// apart.
    private boolean isMap() {
        try {
            Method describe = function.getClass().getDeclaredMethod("writeReplace");
            describe.setAccessible(true);
            return describe.invoke(function) instanceof SerializedLambda lambda
                    && lambda.getImplClass().equals("org/apache/spark/sql/internal/UDFAdaptors$")
                    && lambda.getImplMethodName().matches("[$]anonfun[$](map|flatMap)ToMapPartitions[$].*");
        } catch (ReflectiveOperationException _) {
            return false;
        }
    }

    @Override
    public @Nullable Object[] decode(int argument, Vector values, Scratch scratch) {
        return decoders.get(argument).decode(values, scratch);
    }

    @Override
    @SuppressWarnings("unchecked")
    public Iterator<?> call(@Nullable Object key, List<Iterator<@Nullable Object>> inputs) {
        Object first = CollectionConverters.asScala(inputs.getFirst());
        Object made = !grouped
                ? ((Function1<Object, Object>) function).apply(first)
                : inputs.size() == 1
                        ? ((Function2<Object, Object, Object>) function).apply(key, first)
                        : ((Function3<Object, Object, Object, Object>) function)
                                .apply(key, first, CollectionConverters.asScala(inputs.getLast()));
        return CollectionConverters.asJava(((IterableOnce<?>) made).iterator());
    }

    @Override
    public void write(@Nullable Object result) {
        if (result == null && refusesNulls) {
            throw SparkTypes.nullRefused("place of a whole row");
        }
        results.write(result);
    }

    @Override
    public Batch written() {
        StructVector rows = (StructVector) results.take();
        return new Batch(rows.fields(), rows.size());
    }

    @Override
    public ClassLoader loader() {
        return loader;
    }
}
