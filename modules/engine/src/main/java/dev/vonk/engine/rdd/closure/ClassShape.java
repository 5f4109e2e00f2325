package dev.vonk.engine.rdd.closure;

import java.io.Externalizable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The fields of a class that serialisation would write, and a way to make an object of their values.
public final class ClassShape {
    private static final Set<String> CUSTOM_SERIALIZATION =
            Set.of("writeObject", "readObject", "writeReplace", "readResolve");
    private static final ClassValue<ClassShape> SHAPES = new ClassValue<>() {
        @Override
        protected ClassShape computeValue(Class<?> type) {
            return new ClassShape(type);
        }
    };

    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private final boolean plain;
    private volatile @Nullable Constructor<?> constructor;

    private ClassShape(Class<?> type) {
        this.type = type;
        boolean usual = !type.isHidden()
                && !type.isArray()
                && type != Object.class
                && !Externalizable.class.isAssignableFrom(type);
        for (Class<?> level = type; level != null && level != Object.class && level != Record.class; ) {
            usual &= level.getModule().isOpen(level.getPackageName(), ClassShape.class.getModule())
                    && Stream.of(level.getDeclaredMethods())
                            .map(Method::getName)
                            .noneMatch(CUSTOM_SERIALIZATION::contains);
            for (Field field : level.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && field.trySetAccessible()) {
                    fields.add(field);
                }
            }
            level = level.getSuperclass();
        }
        if (type.isRecord()) {
            List<String> order = Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getName)
                    .toList();
            fields.sort(Comparator.comparingInt(field -> order.indexOf(field.getName())));
        }
        plain = usual;
    }

    public static ClassShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /// Those that can be read: not the JDK's own.
    public List<Field> fields() {
        return fields;
    }

    /// Whether its fields are all there is to an object: each can be read, and it has no serialisation of its own.
    public boolean isPlain() {
        return plain;
    }

    /// An object of a plain class. With no values it is left empty. No constructor runs, except a record's.
    public Object make(Object... values) {
        try {
            Constructor<?> known = constructor;
            if (known == null) {
                known = findConstructor();
                constructor = known;
            }
            if (type.isRecord()) {
                return known.newInstance(values);
            }
            Object made = known.newInstance();
            for (int i = 0; i < values.length; i++) {
                fields.get(i).set(made, values[i]);
            }
            return made;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make a " + type.getName(), e);
        }
    }

    private Constructor<?> findConstructor() throws ReflectiveOperationException {
        if (type.isRecord()) {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical;
        }
        // The JDK exports this for serialisation libraries, but javac warns of it in a way that cannot be suppressed.
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, Object.class.getConstructor());
    }

    public static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError("a field that was made accessible is not", e);
        }
    }

    /// Whether the field is the one by which an inner class of Java or Scala knows its enclosing object.
    static boolean isOuter(Field field) {
        return field.getName().startsWith("this$") || field.getName().equals("$outer");
    }
}
