package dev.vonk.engine.rdd.closure;

import dev.vonk.data.error.VonkException;
import dev.vonk.sql.function.Function;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Java's serialisation, except that the object which encloses a function carries only the fields that the function
/// can reach. Such an object is written as an empty shell and its fields come last, so that it stays one object
/// however many functions share it and whatever its fields refer to.
final class CleaningOutput extends ObjectOutputStream {
    private final Constants constants;
    private final IdentityHashMap<Object, Trimmed> trimmed = new IdentityHashMap<>();
    private final Set<Object> writtenWhole = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Queue<Pending> pending = new ArrayDeque<>();

    private record Trimmed(Parcel.Shell shell, Set<Field> fields) {}

    private record Pending(
            Object owner,
            Parcel.Shell shell,
            Field field,
            @Nullable Object value) {}

    private static final class Unserializable extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final transient Object culprit;

        Unserializable(Object culprit) {
            this.culprit = culprit;
        }
    }

    CleaningOutput(OutputStream bytes, Constants constants) throws IOException {
        super(bytes);
        this.constants = constants;
        enableReplaceObject(true);
    }

    void writeCleaned(Object value, String role) throws IOException {
        try {
            writeObject(value);
            for (Pending next; (next = pending.poll()) != null; ) {
                writeObject(next.shell);
                writeInt(ClassShape.of(next.owner.getClass()).fields().indexOf(next.field));
                writeObject(next.value);
            }
            writeObject(null);
        } catch (Unserializable failure) {
            throw VonkException.execution(
                    Parcel.NOT_SERIALIZABLE,
                    "The " + role + " cannot be serialised, because a "
                            + FieldPath.nameOf(failure.culprit.getClass()) + " is not Serializable. The way to it: "
                            + FieldPath.find(value, role, failure.culprit, this::fieldsWritten)
                            + ". Make it Serializable, mark its field transient, or create it inside the task.",
                    null);
        }
    }

    private Collection<Field> fieldsWritten(Object owner) {
        Trimmed known = trimmed.get(owner);
        return known == null ? ClassShape.of(owner.getClass()).fields() : known.fields;
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass description) throws IOException {
        writeInt(constants.numberOf(description.forClass()));
    }

    @Override
    protected Object replaceObject(Object value) {
        if (Parcel.isAttached(value)) {
            return new Parcel.Link(constants.numberOf(value));
        } else if (value instanceof SerializedLambda lambda) {
            return cleaned(lambda);
        } else if (!(value instanceof Serializable)) {
            throw new Unserializable(value);
        } else if (isAnonymousFunction(value.getClass())) {
            Reach reach = Reach.ofAllMethods(value);
            if (reach.fieldsOf(value) != null) {
                return trim(value, ClassShape.of(value.getClass()).fields(), reach);
            }
        }
        if (trimmed.containsKey(value)) {
            // Other code gets hold of it too, and may use any field.
            return trim(value, ClassShape.of(value.getClass()).fields(), null);
        }
        writtenWhole.add(value);
        return value;
    }

    private static boolean isAnonymousFunction(Class<?> type) {
        return type.isAnonymousClass()
                && type.getSuperclass() == Object.class
                && ClassShape.of(type).isPlain()
                && Stream.of(type.getInterfaces())
                        .anyMatch(shape -> shape.getPackageName().equals(Function.class.getPackageName()));
    }

    private SerializedLambda cleaned(SerializedLambda lambda) {
        Object[] captured = IntStream.range(0, lambda.getCapturedArgCount())
                .mapToObj(lambda::getCapturedArg)
                .toArray();
        Class<?> enclosing = captured.length == 0 || captured[0] == null ? null : captured[0].getClass();
        while (enclosing != null && !enclosing.getName().replace('.', '/').equals(lambda.getCapturingClass())) {
            enclosing = enclosing.getSuperclass();
        }
        if (enclosing == null) {
            return lambda;
        }
        captured[0] = trimIfKnown(captured[0], Reach.ofLambda(lambda, enclosing));
        return new SerializedLambda(
                enclosing,
                lambda.getFunctionalInterfaceClass(),
                lambda.getFunctionalInterfaceMethodName(),
                lambda.getFunctionalInterfaceMethodSignature(),
                lambda.getImplMethodKind(),
                lambda.getImplClass(),
                lambda.getImplMethodName(),
                lambda.getImplMethodSignature(),
                lambda.getInstantiatedMethodType(),
                captured);
    }

    private Object trimIfKnown(Object owner, Reach reach) {
        Set<Field> fields = reach.fieldsOf(owner);
        boolean whole = fields == null
                || writtenWhole.contains(owner)
                || Parcel.isAttached(owner)
                || owner instanceof Record
                || !ClassShape.of(owner.getClass()).isPlain();
        return whole ? owner : trim(owner, Objects.requireNonNull(fields), reach);
    }

    private Parcel.Shell trim(Object owner, Collection<Field> fields, @Nullable Reach reach) {
        Trimmed known = trimmed.computeIfAbsent(
                owner, _ -> new Trimmed(new Parcel.Shell(owner.getClass()), new LinkedHashSet<>()));
        for (Field field : fields) {
            Object value = ClassShape.read(field, owner);
            boolean outer = ClassShape.isOuter(field);
            // Each function may need more of the object further out, so that link is followed every time.
            if (known.fields.add(field) || outer) {
                Object sent = outer && reach != null && value != null ? trimIfKnown(value, reach) : value;
                pending.add(new Pending(owner, known.shell, field, sent));
            }
        }
        return known.shell;
    }
}
