package dev.vonk.engine.rdd.closure;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.rdd.AccumulatorV2;
import dev.vonk.rdd.Broadcast;
import dev.vonk.sql.Encoder;
import dev.vonk.sql.Row;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.List;

/// A serialised object, of which every opening gives a new copy.
///
/// @param constants the classes and attachments that the bytes refer to by number
public record Parcel<T>(byte[] bytes, List<Object> constants) {
    public static final String NOT_SERIALIZABLE = "NOT_SERIALIZABLE";

    /// Stands for one of the constants.
    record Link(int number) implements Serializable {}

    /// Stands for an enclosing object, whose fields follow after everything else.
    record Shell(Class<?> type) implements Serializable {}

    /// Cleans the functions in `value`, and fails with the path to anything that cannot be serialised.
    public static <T> Parcel<T> of(T value) {
        Constants constants = new Constants();
        return new Parcel<>(bytesOf(value, constants, "function"), constants.values());
    }

    /// Fails now if the function could not be sent later.
    public static <F> F checked(F function) {
        if (!(function instanceof Serializable) || function.getClass().getDeclaredFields().length > 0) {
            var _ = of(function);
        }
        return function;
    }

    /// @param role what the value is to the user, for the error
    public static byte[] bytesOf(Object value, Constants constants, String role) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (CleaningOutput output = new CleaningOutput(bytes, constants)) {
            output.writeCleaned(value, role);
        } catch (IOException e) {
            throw VonkException.execution(NOT_SERIALIZABLE, "The " + role + " cannot be serialised: " + e + ".", e);
        }
        return bytes.toByteArray();
    }

    public static boolean isAttached(Object value) {
        return value instanceof Attachment
                || value instanceof Broadcast
                || value instanceof AccumulatorV2
                || value instanceof Row
                || value instanceof DataType
                || value instanceof Encoder;
    }

    /// In a task, accumulators become the task's own.
    @SuppressWarnings({"unchecked", "BanSerializableRead"}) // The bytes are those that `of` wrote.
    public T open() {
        try (Input input = new Input()) {
            T value = (T) input.readObject();
            for (Object owner; (owner = input.readObject()) != null; ) {
                Field field = ClassShape.of(owner.getClass()).fields().get(input.readInt());
                field.set(owner, input.readObject());
            }
            return value;
        } catch (IOException | ReflectiveOperationException e) {
            throw VonkException.execution(NOT_SERIALIZABLE, "A serialised object cannot be read back: " + e + ".", e);
        }
    }

    private final class Input extends ObjectInputStream {
        Input() throws IOException {
            super(new ByteArrayInputStream(bytes));
            enableResolveObject(true);
        }

        @Override
        protected ObjectStreamClass readClassDescriptor() throws IOException {
            return ObjectStreamClass.lookupAny((Class<?>) constants.get(readInt()));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) {
            return description.forClass();
        }

        @Override
        protected Object resolveObject(Object read) {
            return switch (read) {
                case Link link
                when constants.get(link.number) instanceof AccumulatorV2<?, ?> accumulator -> Task.ownCopy(accumulator);
                case Link link -> constants.get(link.number);
                case Shell shell -> ClassShape.of(shell.type).make();
                case null, default -> read;
            };
        }
    }
}
