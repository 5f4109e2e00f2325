package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.EncoderField;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.ProductEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.TransformingEncoder;
import org.apache.spark.sql.catalyst.encoders.Codec;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.NameTransformer;

/// Takes users' objects apart and puts them together, by reflection.
final class Members {
    /// Something that takes its arguments in an array, which it does not keep.
    interface Maker extends Function<@Nullable Object[], Object> {}

    /// The JVM compiles each method handle by itself, once it has been called often. Tasks and queries therefore
    /// share them, for as long as their class lives.
    private static final ClassValue<Map<Executable, MethodHandle>> HANDLES = new ClassValue<>() {
        @Override
        protected Map<Executable, MethodHandle> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private Members() {}

    static UnaryOperator<Object> getter(Class<?> type, EncoderField field) {
        if (type == Tuple2.class) {
            return field.name().equals("_1") ? pair -> ((Tuple2<?, ?>) pair)._1() : pair -> ((Tuple2<?, ?>) pair)._2();
        }
        String name = field.readMethod().isDefined() ? field.readMethod().get() : NameTransformer.encode(field.name());
        MethodHandle getter = handle(method(type, name, 0));
        return object -> {
            try {
                return (Object) getter.invokeExact(object);
            } catch (Throwable e) {
                throw unchecked(e);
            }
        };
    }

    /// Calls the constructor of a case class or a tuple.
    static Maker product(ProductEncoder<?> encoder) {
        Class<?> type = SparkTypes.classOf(encoder);
        if (type == Tuple2.class) {
            return members -> new Tuple2<>(members[0], members[1]);
        }
        List<Class<?>> given = new ArrayList<>();
        Object outer = encoder.outerPointerGetter().isDefined()
                ? encoder.outerPointerGetter().get().apply()
                : null;
        if (outer != null) {
            given.add(outer.getClass());
        }
        SparkTypes.fields(encoder).forEach(field -> given.add(SparkTypes.classOf(field.enc())));
        Constructor<?> constructor = Stream.of(type.getDeclaredConstructors())
                .filter(each -> each.getParameterCount() == given.size())
                .max(Comparator.comparingLong(each -> IntStream.range(0, given.size())
                        .filter(i -> each.getParameterTypes()[i].isAssignableFrom(given.get(i)))
                        .count()))
                .orElseThrow(() -> unusable(type, "has no constructor for its fields. Declare it outside any class"));
        return outer == null ? spread(constructor) : spread(outer, constructor);
    }

    /// Makes a bean, and calls the setters of `fields`.
    static Maker bean(Class<?> type, List<EncoderField> fields) {
        Maker empty = maker(type);
        Maker[] setters =
                fields.stream().map(field -> spread(setter(type, field))).toArray(Maker[]::new);
        Object[] none = new Object[0];
        Object[] pair = new Object[2];
        return members -> {
            Object bean = empty.apply(none);
            pair[0] = bean;
            for (int i = 0; i < setters.length; i++) {
                pair[1] = members[i];
                var _ = setters[i].apply(pair);
            }
            return bean;
        };
    }

    /// Calls the constructor that has no parameters.
    static Maker maker(Class<?> type) {
        try {
            return spread(type.getDeclaredConstructor());
        } catch (NoSuchMethodException _) {
            throw unusable(type, "has no constructor without parameters");
        }
    }

    /// The Scala `object` of this class.
    static Object module(String name, @Nullable ClassLoader loader) {
        try {
            return Class.forName(name, true, loader).getField("MODULE$").get(null);
        } catch (ReflectiveOperationException e) {
            throw VonkException.execution("ENCODER_NOT_FOUND", "There is no Scala object " + name + ".", e);
        }
    }

    @SuppressWarnings("unchecked")
    static Codec<Object, Object> codec(TransformingEncoder<?, ?> encoder) {
        return (Codec<Object, Object>) encoder.codecProvider().apply();
    }

    static Method method(Class<?> type, String name, int parameters) {
        return Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
                .findFirst()
                .orElseThrow(() -> unusable(type, "has no method " + name));
    }

    /// `first` is the object whose method it is, or the outer object of a constructor.
    static Maker spread(Object first, Executable target) {
        Maker maker = spread(target);
        return arguments -> {
            Object[] all = new Object[arguments.length + 1];
            all[0] = first;
            System.arraycopy(arguments, 0, all, 1, arguments.length);
            return maker.apply(all);
        };
    }

    static Maker spread(Executable target) {
        MethodHandle spreader = isGetter(target) ? spreader(handle(target)) : handle(target);
        return arguments -> {
            try {
                return (Object) spreader.invokeExact(arguments);
            } catch (Throwable e) {
                throw unchecked(e);
            }
        };
    }

    private static Method setter(Class<?> type, EncoderField field) {
        try {
            return type.getMethod(field.writeMethod().get(), SparkTypes.classOf(field.enc()));
        } catch (NoSuchMethodException _) {
            // The property's type is a type parameter.
            return method(type, field.writeMethod().get(), 1);
        }
    }

    /// It takes the object for a getter, and otherwise all arguments in an array.
    private static MethodHandle handle(Executable member) {
        return HANDLES.get(member.getDeclaringClass()).computeIfAbsent(member, _ -> {
            MethodHandle exact = unreflect(member).asFixedArity();
            MethodHandle generic = exact.asType(exact.type().generic());
            return isGetter(member) ? generic : spreader(generic);
        });
    }

    private static boolean isGetter(Executable member) {
        return member instanceof Method && member.getParameterCount() == 0;
    }

    private static MethodHandle spreader(MethodHandle generic) {
        return generic.asSpreader(Object[].class, generic.type().parameterCount());
    }

    private static MethodHandle unreflect(Executable member) {
        var _ = member.trySetAccessible();
        try {
            return member instanceof Method method
                    ? MethodHandles.lookup().unreflect(method)
                    : MethodHandles.lookup().unreflectConstructor((Constructor<?>) member);
        } catch (IllegalAccessException _) {
            throw unusable(member.getDeclaringClass(), "does not let Vonk call " + member.getName());
        }
    }

    private static VonkException unusable(Class<?> type, String why) {
        return VonkException.analysis("ENCODER_NOT_FOUND", type.getName() + " " + why + ".");
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked ? unchecked : new CompletionException(thrown);
    }
}
