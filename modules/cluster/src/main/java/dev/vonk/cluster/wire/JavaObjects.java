package dev.vonk.cluster.wire;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.exec.task.PlanCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Java's serialisation, with a [Wire]'s stand-ins, and with our records of plain data, which are not `Serializable`.
final class JavaObjects {
    private record Encoded(byte[] bytes) implements Serializable {}

    private record Holder(Record value) {}

    private JavaObjects() {}

    static byte[] write(@Nullable Object value, Wire wire) {
        return write(value, null, wire);
    }

    /// With no stand-in for `value` itself.
    static byte[] writeAsItIs(Object value, Wire wire) {
        return write(value, value, wire);
    }

    private static byte[] write(@Nullable Object value, @Nullable Object spared, Wire wire) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new Output(bytes, spared, wire)) {
            output.writeObject(value);
        } catch (IOException e) {
            throw VonkException.execution(
                    Parcel.NOT_SERIALIZABLE,
                    "On a cluster, functions and the values that they hold go to other processes, and must be"
                            + " Serializable: " + e + ".",
                    e);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("BanSerializableRead") // The bytes come from this application, over Spark's connections.
    static @Nullable Object read(byte[] bytes, Wire wire) {
        try (ObjectInputStream input = new Input(bytes, wire)) {
            return input.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw VonkException.execution(
                    Parcel.NOT_SERIALIZABLE, "A serialised object cannot be read back: " + e + ".", e);
        }
    }

    private static final class Output extends ObjectOutputStream {
        private final @Nullable Object spared;
        private final Wire wire;

        Output(OutputStream bytes, @Nullable Object spared, Wire wire) throws IOException {
            super(bytes);
            this.spared = spared;
            this.wire = wire;
            enableReplaceObject(true);
        }

        @Override
        protected void annotateClass(Class<?> type) throws IOException {
            byte[] name = Wire.encodePlain(ClassName.of(type, wire));
            writeInt(name.length);
            write(name);
        }

        @Override
        protected Object replaceObject(Object value) {
            Object sent = value == spared ? value : wire.standIn(value);
            if (sent instanceof Serializable) {
                return sent;
            } else if (sent instanceof Record record && PlanCodec.isPlain(record)) {
                return new Encoded(wire.encode(new Holder(record)));
            }
            return sent instanceof List<?> view && view.getClass().getModule() == List.class.getModule()
                    ? new ArrayList<>(view)
                    : sent;
        }
    }

    private static final class Input extends ObjectInputStream {
        private final Wire wire;

        Input(byte[] bytes, Wire wire) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.wire = wire;
            enableResolveObject(true);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException {
            return Wire.decodePlain(readNBytes(readInt()), ClassName.class).load(wire);
        }

        @Override
        protected Object resolveObject(Object read) {
            return read instanceof Encoded(byte[] bytes) ? wire.decode(bytes, Holder.class).value : wire.original(read);
        }
    }
}
