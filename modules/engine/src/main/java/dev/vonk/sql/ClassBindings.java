package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.sql.Encoder.Binding;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Works out, by reflection, the SQL type of a Java type and how its values convert.
final class ClassBindings {
    /// The records and beans that are being taken apart, so that one which holds itself is refused.
    private final Set<Class<?>> open = new HashSet<>();

    private record Member(String name, Method getter, Binding binding) {}

    private interface Assembly {
        Object make(@Nullable Object[] members) throws ReflectiveOperationException;
    }

    static Binding of(Class<?> type) {
        return new ClassBindings().bind(type);
    }

    /// For the values that a [Row] holds.
    static Binding plain(DataType type, boolean nullable) {
        return new Binding(
                type, nullable, value -> JavaValues.fromJava(type, value), boxed -> JavaValues.toJava(type, boxed));
    }

    private Binding bind(Type type) {
        if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
            return list(bind(generic.getActualTypeArguments()[0]));
        }
        if (type instanceof ParameterizedType generic && generic.getRawType() == Map.class) {
            return map(bind(generic.getActualTypeArguments()[0]), bind(generic.getActualTypeArguments()[1]));
        }
        if (!(type instanceof Class<?> known) || open.contains(known)) {
            throw noEncoder(type, null);
        }
        DataType simple = JavaValues.typeOf(MethodType.methodType(known).wrap().returnType());
        if (simple != null) {
            Binding plain = plain(simple, !known.isPrimitive());
            return new Binding(
                    simple, plain.nullable(), plain.encoder(), boxed -> asLegacy(plain.decode(boxed), known));
        }
        if (known.isEnum()) {
            Map<String, Object> constants = new HashMap<>();
            Stream.of(known.getEnumConstants())
                    .forEach(constant -> constants.put(((Enum<?>) constant).name(), constant));
            return new Binding(
                    StringType.STRING,
                    true,
                    value -> JavaValues.fromJava(StringType.STRING, ((Enum<?>) value).name()),
                    boxed -> Objects.requireNonNull(
                            constants.get(boxed.toString()), () -> boxed + " is no constant of " + known));
        }
        open.add(known);
        try {
            return known.isRecord() ? record(known) : bean(known);
        } catch (NoSuchMethodException e) {
            throw noEncoder(type, e);
        } finally {
            open.remove(known);
        }
    }

    private static @Nullable Object asLegacy(@Nullable Object value, Class<?> wanted) {
        return switch (value) {
            case LocalDate date when wanted == java.sql.Date.class -> java.sql.Date.valueOf(date);
            case Instant instant when wanted == java.sql.Timestamp.class -> java.sql.Timestamp.from(instant);
            case null, default -> value;
        };
    }

    private static Binding list(Binding element) {
        return new Binding(
                new ArrayType(element.type(), true),
                true,
                value -> ((List<?>) value).stream().map(element::encode).toList(),
                boxed -> new ArrayList<>(
                        ((List<?>) boxed).stream().map(element::decode).toList()));
    }

    private static Binding map(Binding key, Binding value) {
        return new Binding(
                new MapType(key.type(), value.type(), true),
                true,
                map -> ((Map<?, ?>) map)
                        .entrySet().stream()
                                .map(entry -> Arrays.asList(
                                        key.encode(Objects.requireNonNull(entry.getKey(), "a map's key")),
                                        value.encode(entry.getValue())))
                                .toList(),
                boxed -> {
                    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                    ((List<?>) boxed)
                            .forEach(entry -> map.put(
                                    key.decode(((List<?>) entry).getFirst()),
                                    value.decode(((List<?>) entry).getLast())));
                    return map;
                });
    }

    private Binding record(Class<?> type) throws NoSuchMethodException {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        Constructor<?> constructor = type.getDeclaredConstructor(
                components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        return struct(
                type,
                components.stream()
                        .map(component -> member(component.getName(), component.getAccessor()))
                        .toList(),
                members -> construct(constructor, members));
    }

    @SuppressWarnings("NullAway") // A constructor's arguments may be null.
    private static Object construct(Constructor<?> constructor, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        return constructor.newInstance(arguments);
    }

    private Binding bean(Class<?> type) throws NoSuchMethodException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        Map<String, Method> setters = new TreeMap<>();
        Map<String, Method> getters = new HashMap<>();
        for (Method getter : type.getMethods()) {
            String property = getter.getName().replaceFirst("^(get|is)", "");
            if (getter.getParameterCount() == 0 && !property.isEmpty() && !property.equals(getter.getName())) {
                String name = Character.toLowerCase(property.charAt(0)) + property.substring(1);
                Stream.of(type.getMethods())
                        .filter(setter -> setter.getName().equals("set" + property)
                                && List.of(setter.getParameterTypes()).equals(List.of(getter.getReturnType())))
                        .forEach(setter -> setters.put(name, setter));
                getters.put(name, getter);
            }
        }
        if (setters.isEmpty()) {
            throw noEncoder(type, null);
        }
        constructor.setAccessible(true);
        setters.values().forEach(setter -> setter.setAccessible(true));
        return struct(
                type,
                setters.keySet().stream()
                        .map(name -> member(name, Objects.requireNonNull(getters.get(name))))
                        .toList(),
                members -> {
                    Object bean = constructor.newInstance();
                    int position = 0;
                    for (Method setter : setters.values()) {
                        setter.invoke(bean, members[position++]);
                    }
                    return bean;
                });
    }

    private Member member(String name, Method getter) {
        getter.setAccessible(true);
        return new Member(name, getter, bind(getter.getGenericReturnType()));
    }

    private static Binding struct(Class<?> type, List<Member> members, Assembly assembly) {
        StructType schema = new StructType(members.stream()
                .map(member -> new Field(member.name, member.binding.type(), member.binding.nullable()))
                .toList());
        return new Binding(
                schema,
                true,
                value -> {
                    List<@Nullable Object> boxed = new ArrayList<>(members.size());
                    try {
                        for (Member member : members) {
                            boxed.add(member.binding.encode(member.getter.invoke(value)));
                        }
                    } catch (ReflectiveOperationException e) {
                        throw VonkException.execution(
                                "EXPRESSION_ENCODING_FAILED",
                                "Reading a " + type.getName() + " failed: " + e.getCause(),
                                e);
                    }
                    return boxed;
                },
                boxed -> {
                    @Nullable Object[] values = new Object[members.size()];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = members.get(i).binding.decode(((List<?>) boxed).get(i));
                    }
                    try {
                        return assembly.make(values);
                    } catch (ReflectiveOperationException e) {
                        throw VonkException.execution(
                                "EXPRESSION_DECODING_FAILED",
                                "Making a " + type.getName() + " failed: " + e.getCause(),
                                e);
                    }
                });
    }

    private static VonkException noEncoder(Type type, @Nullable Throwable cause) {
        return new VonkException(
                VonkException.Kind.UNSUPPORTED,
                "ENCODER_NOT_FOUND",
                type.getTypeName() + " is not a simple value, a List, a Map, or a record or bean of those.",
                cause);
    }
}
