package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.workers.jvm.JvmFunction;
import dev.vonk.workers.jvm.LoadedFunction;
import java.io.*;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.spark.sql.catalyst.JavaTypeInference;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.RowEncoder$;
import org.apache.spark.sql.connect.UserDefinedAggregateFunctionWrapper;
import org.apache.spark.sql.connect.common.UdfPacket;
import org.apache.spark.sql.expressions.UserDefinedAggregateFunction;
import org.apache.spark.sql.types.DataType;
import scala.jdk.javaapi.CollectionConverters;

/// A function as objects, with the encoders of its arguments and its result.
public final class Packet implements LoadedFunction.Unfitted {
    private static final String JAVA_FUNCTION = "org.apache.spark.sql.api.java.UDF";

    private final Contents contents;

    /// @param inputs empty for a Java function, which takes the values that a `Row` holds
    /// @param type the interface through which `function` is called, where that is not one of Scala's
    record Contents(Object function, Class<?> type, List<AgnosticEncoder<?>> inputs, AgnosticEncoder<?> output) {}

    public Packet(JvmFunction sent, ClassLoader loader) {
        contents = BatchCode.guarded(sent.name(), loader, () -> {
            try {
                return switch (sent.form()) {
                    case FUNCTION_CLASS ->
                        javaFunction(sent, loader.loadClass(sent.payload().toString()));
                    case AGGREGATOR_CLASS ->
                        javaAggregator(loader.loadClass(sent.payload().toString()));
                    default -> deserialize(sent, loader);
                };
            } catch (ClassNotFoundException | NoClassDefFoundError | ObjectStreamException | ClassCastException e) {
                throw cannotLoad(sent, e);
            }
        });
    }

    @Override
    public String aggregatorName() {
        AgnosticEncoder<?> input = contents.inputs.getFirst();
        return contents.function.getClass().getSimpleName().replaceFirst("[$]$", "") + "("
                + (input.isPrimitive()
                        ? input.dataType().simpleString()
                        : SparkTypes.classOf(input).getName()) + ")";
    }

    static Contents open(JvmFunction sent, ClassLoader loader) {
        return new Packet(sent, loader).contents;
    }

    /// The client's codec for Java serialisation looks for classes only in its own jars.
    static Object readObject(byte[] bytes) {
        try (Reader in = new Reader(bytes, Thread.currentThread().getContextClassLoader())) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new CompletionException(e);
        }
    }

    private static Contents deserialize(JvmFunction sent, ClassLoader loader)
            throws IOException, ClassNotFoundException {
        try (Reader in = new Reader(sent.payload().array(), loader)) {
            UdfPacket packet;
            try {
                packet = (UdfPacket) in.readObject();
            } catch (ClassCastException e) {
                // This is how a lambda whose class is absent shows.
                if (!in.missing.isEmpty()) {
                    throw new ClassNotFoundException(in.missing, e);
                }
                throw e;
            }
            return new Contents(
                    packet.function(),
                    Object.class,
                    CollectionConverters.asJava(packet.inputEncoders()),
                    packet.outputEncoder());
        }
    }

    private static Contents javaFunction(JvmFunction sent, Class<?> type) throws ReflectiveOperationException {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Type implemented : owner.getGenericInterfaces()) {
                if (implemented instanceof ParameterizedType generic
                        && generic.getTypeName().startsWith(JAVA_FUNCTION)) {
                    Type[] arguments = generic.getActualTypeArguments();
                    DataType result = sent.declared() == SimpleType.NULL
                            ? JavaTypeInference.inferDataType(arguments[arguments.length - 1])
                                    ._1()
                            : SparkTypes.toSpark(sent.declared());
                    return new Contents(
                            type.getConstructor().newInstance(),
                            (Class<?>) generic.getRawType(),
                            List.of(),
                            RowEncoder$.MODULE$.encoderForDataType(result, false));
                }
            }
        }
        throw VonkException.analysis(
                "UDF_CLASS_DOES_NOT_IMPLEMENT_ANY_UDF_INTERFACE", type.getName() + " is none of UDF0 to UDF22.");
    }

    @SuppressWarnings("deprecation") // It is the one kind of class that registerJavaUDAF takes.
    private static Contents javaAggregator(Class<?> type) throws ReflectiveOperationException {
        if (!(type.getConstructor().newInstance() instanceof UserDefinedAggregateFunction function)) {
            throw VonkException.analysis(
                    "INVALID_UDF_CLASS", type.getName() + " is not a UserDefinedAggregateFunction.");
        }
        UserDefinedAggregateFunctionWrapper aggregator = new UserDefinedAggregateFunctionWrapper(function);
        return new Contents(
                aggregator,
                Object.class,
                List.of(RowEncoder$.MODULE$.encoderFor(function.inputSchema())),
                (AgnosticEncoder<?>) aggregator.outputEncoder());
    }

    private static VonkException cannotLoad(JvmFunction sent, Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof ClassNotFoundException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return new VonkException(
                VonkException.Kind.ANALYSIS,
                "CANNOT_LOAD_FUNCTION_CLASS",
                "The server cannot load the function `" + sent.name() + "`: " + cause
                        + ". Give it the same classes as the client has, with spark.addArtifact, ADD JAR or --jars.",
                failure);
    }

    private static final class Reader extends ObjectInputStream {
        private final ClassLoader loader;
        private String missing = "";

        Reader(byte[] bytes, ClassLoader loader) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.loader = loader;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass described) throws ClassNotFoundException {
            Class<?> primitive = Class.forPrimitiveName(described.getName());
            try {
                return primitive != null ? primitive : Class.forName(described.getName(), false, loader);
            } catch (ClassNotFoundException e) {
                missing = described.getName();
                throw e;
            }
        }
    }
}
