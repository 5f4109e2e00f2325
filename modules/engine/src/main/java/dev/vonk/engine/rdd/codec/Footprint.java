package dev.vonk.engine.rdd.codec;

import dev.vonk.engine.rdd.closure.ClassShape;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.Row;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// About how much heap objects take, with all that they refer to. Large collections are sampled.
public final class Footprint {
    private static final int HEADER = 16;
    private static final int REFERENCE = 6;
    private static final int MAP_ENTRY = 40;
    private static final int SAMPLES = 8;
    private static final int DEEPEST = 32;
    private static final int MOST_VISITS = 2000;

    private @Nullable Set<Object> seen;
    private int visits;

    private Footprint() {}

    public static long of(@Nullable Object value) {
        return new Footprint().measure(value, 0);
    }

    private long measure(@Nullable Object value, int depth) {
        if (value == null) {
            return 0;
        } else if (depth > DEEPEST || visits++ > MOST_VISITS) {
            return HEADER;
        }
        return switch (value) {
            case String text -> 2 * HEADER + 12L + text.length() * (text.isEmpty() || text.charAt(0) <= 0xFF ? 1L : 2L);
            case Integer _, Boolean _, Enum<?> _, Class<?> _ -> HEADER;
            case Long _, Double _ -> HEADER + 8;
            case Tuple2<?, ?> pair -> HEADER + 8 + measure(pair._1, depth + 1) + measure(pair._2, depth + 1);
            case byte[] array -> HEADER + 4L + array.length;
            case Object[] array -> HEADER + spread(array.length, i -> array[i], depth);
            case Row row -> 5 * HEADER + spread(row.size(), row::get, depth);
            case List<?> list when list instanceof RandomAccess -> 3 * HEADER + spread(list.size(), list::get, depth);
            case Collection<?> values -> 4 * HEADER + (long) MAP_ENTRY * values.size() + leading(values, depth);
            case Map<?, ?> map -> measure(map.keySet(), depth) + leading(map.values(), depth);
            case BitSet bits -> 3 * HEADER + bits.size() / 8;
            case CharSequence text -> 3 * HEADER + 2L * text.length();
            default -> value.getClass().isArray() ? primitives(value) : fields(value, depth);
        };
    }

    private static long primitives(Object array) {
        return HEADER + Array.getLength(array) * (array instanceof long[] || array instanceof double[] ? 8L : 4L);
    }

    private long fields(Object value, int depth) {
        if (seen == null) {
            seen = Collections.newSetFromMap(new IdentityHashMap<>());
        }
        if (!seen.add(value) || Parcel.isAttached(value)) {
            return 0;
        }
        List<Field> fields = ClassShape.of(value.getClass()).fields();
        long total = fields.isEmpty() ? 3 * HEADER : HEADER;
        for (Field field : fields) {
            total += field.getType().isPrimitive() ? 8 : REFERENCE + measure(ClassShape.read(field, value), depth + 1);
        }
        return total;
    }

    private long spread(int size, IntFunction<? extends @Nullable Object> elements, int depth) {
        int samples = Math.min(size, SAMPLES);
        long total = 0;
        for (long i = 0; i < samples; i++) {
            total += REFERENCE + measure(elements.apply((int) (i * size / samples)), depth + 1);
        }
        return total * size / Math.max(1, samples);
    }

    private long leading(Collection<?> values, int depth) {
        Iterator<?> elements = values.iterator();
        return spread(values.size(), _ -> elements.next(), depth);
    }
}
