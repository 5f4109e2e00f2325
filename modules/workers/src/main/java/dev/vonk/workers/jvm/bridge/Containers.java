package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.IterableFactory;
import scala.collection.MapFactory;
import scala.collection.mutable.Builder;
import scala.runtime.ScalaRunTime;

/// Makes the arrays, collections and maps of Java and Scala.
final class Containers {
    /// From `length` elements at `start`. Those of a map are [Tuple2]s.
    interface Filler {
        Object make(@Nullable Object[] elements, int start, int length);
    }

    private Containers() {}

    static Filler array(Class<?> element) {
        return (elements, start, length) -> {
            Object array = Array.newInstance(element, length);
            for (int i = 0; i < length; i++) {
                ScalaRunTime.array_update(array, i, elements[start + i]);
            }
            return array;
        };
    }

    static Filler collection(Class<?> type, Class<?> element) {
        if (type == scala.collection.mutable.ArraySeq.class || type == scala.collection.immutable.ArraySeq.class) {
            Filler array = array(element);
            return (elements, start, length) -> type == scala.collection.mutable.ArraySeq.class
                    ? scala.collection.mutable.ArraySeq$.MODULE$.make(array.make(elements, start, length))
                    : scala.collection.immutable.ArraySeq$.MODULE$.unsafeWrapArray(array.make(elements, start, length));
        }
        if (Iterable.class.isAssignableFrom(type)) {
            Supplier<Collection<@Nullable Object>> empty =
                    java(type, Set.class.isAssignableFrom(type) ? HashSet::new : ArrayList::new);
            return (elements, start, length) -> {
                Collection<@Nullable Object> collection = empty.get();
                collection.addAll(Arrays.asList(elements).subList(start, start + length));
                return collection;
            };
        }
        return scala(type);
    }

    static Filler map(Class<?> type) {
        if (!Map.class.isAssignableFrom(type)) {
            return scala(type);
        }
        Supplier<Map<Object, Object>> empty = java(type, HashMap::new);
        return (elements, start, length) -> {
            Map<Object, Object> map = empty.get();
            for (int i = start; i < start + length; i++) {
                Tuple2<?, ?> entry = (Tuple2<?, ?>) Objects.requireNonNull(elements[i]);
                map.put(entry._1(), entry._2());
            }
            return map;
        };
    }

    @SuppressWarnings("unchecked")
    private static <C> Supplier<C> java(Class<?> type, Supplier<C> usual) {
        if (Modifier.isAbstract(type.getModifiers())) {
            return usual;
        }
        Members.Maker maker = Members.maker(type);
        return () -> (C) maker.apply(new Object[0]);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // Java cannot say the types of Scala's factories.
    private static Filler scala(Class<?> type) {
        Supplier<Builder> builders = switch (Members.module(type.getName() + "$", type.getClassLoader())) {
            case IterableFactory factory -> factory::newBuilder;
            case MapFactory factory -> factory::newBuilder;
            default -> throw VonkException.unsupported("a " + type.getName() + " in a Dataset or a function");
        };
        return (elements, start, length) -> {
            Builder builder = builders.get();
            for (int i = start; i < start + length; i++) {
                builder.addOne(elements[i]);
            }
            return builder.result();
        };
    }
}
