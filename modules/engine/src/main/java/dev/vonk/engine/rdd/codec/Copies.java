package dev.vonk.engine.rdd.codec;

import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Copies of records, so that what one side changes the other never sees, as when they are different processes.
public final class Copies {
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Float.class,
            BigDecimal.class,
            BigInteger.class,
            UUID.class,
            Row.class);

    private Copies() {}

    @SuppressWarnings("unchecked") // A copy has the class of its original.
    public static <T> T of(T value) {
        if (!(value instanceof ArrayList<?> list) || list.getClass() != ArrayList.class) {
            return maker(value).get();
        } else if (list.stream().allMatch(Copies::isImmutable)) {
            return (T) new ArrayList<>(list);
        }
        List<Object> copy = new ArrayList<>(list.size());
        encode(list.iterator(), page -> new PageReader<>(page).forEachRemaining(copy::add));
        return (T) copy;
    }

    /// Gives a new copy each time.
    public static <T> Supplier<T> maker(T value) {
        if (isImmutable(value)) {
            return () -> value;
        }
        List<Page> pages = new ArrayList<>();
        encode(List.of(value).iterator(), pages::add);
        return () -> new PageReader<T>(pages.getFirst()).next();
    }

    public static void encode(Iterator<?> records, Consumer<Page> pages) {
        PageWriter writer = new PageWriter(Page.USUAL_BYTES, pages);
        records.forEachRemaining(writer::add);
        writer.flush();
    }

    static boolean isImmutable(@Nullable Object value) {
        return switch (value) {
            case null -> true;
            case String _, Integer _, Long _, Double _, Enum<?> _ -> true;
            case Tuple2<?, ?> pair -> isImmutable(pair._1) && isImmutable(pair._2);
            default ->
                IMMUTABLE.contains(value.getClass())
                        || value.getClass().getPackageName().equals("java.time");
        };
    }
}
