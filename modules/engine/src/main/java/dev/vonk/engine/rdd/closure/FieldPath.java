package dev.vonk.engine.rdd.closure;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Finds the shortest way from one object to another, in words.
final class FieldPath {
    private record Visit(
            Object value, String step, @Nullable Visit from) {}

    private FieldPath() {}

    static String find(Object root, String role, Object goal, Function<Object, Collection<Field>> fields) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Queue<Visit> queue = new ArrayDeque<>(List.of(new Visit(root, "the " + role, null)));
        for (Visit next; (next = queue.poll()) != null; ) {
            Visit visit = next;
            if (visit.value == goal) {
                return words(visit);
            } else if (seen.add(visit.value) && !Parcel.isAttached(visit.value)) {
                forEachPart(visit.value, fields.apply(visit.value), (step, part) -> {
                    if (part != null) {
                        queue.add(new Visit(part, step, visit));
                    }
                });
            }
        }
        return "through an object of the JDK, or one that serialises itself";
    }

    private static void forEachPart(
            Object value, Collection<Field> fields, BiConsumer<String, @Nullable Object> parts) {
        switch (value) {
            case Object[] array -> Arrays.asList(array).forEach(element -> parts.accept("an element", element));
            case Collection<?> values -> values.forEach(element -> parts.accept("an element", element));
            case Map<?, ?> map ->
                map.forEach((key, entry) -> {
                    parts.accept("a key", key);
                    parts.accept("a value", entry);
                });
            default -> {
                for (Field field : fields) {
                    String step = value.getClass().isHidden() ? "a captured value" : "field " + field.getName();
                    parts.accept(step, ClassShape.read(field, value));
                }
            }
        }
    }

    private static String words(Visit end) {
        Deque<String> steps = new ArrayDeque<>();
        for (Visit visit = end; visit != null; visit = visit.from) {
            steps.addFirst(visit.step + " (" + nameOf(visit.value.getClass()) + ")");
        }
        return String.join(" -> ", steps);
    }

    static String nameOf(Class<?> type) {
        return type.isHidden() ? "lambda in " + type.getNestHost().getName() : type.getTypeName();
    }
}
