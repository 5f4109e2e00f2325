package dev.vonk.sql;

import java.util.List;

/// Begins a [WindowSpec].
public final class Window {
    private static final WindowSpec WHOLE = new WindowSpec(new dev.vonk.syntax.WindowSpec(List.of(), List.of(), null));

    private Window() {}

    public static long unboundedPreceding() {
        return Long.MIN_VALUE;
    }

    public static long unboundedFollowing() {
        return Long.MAX_VALUE;
    }

    public static long currentRow() {
        return 0;
    }

    public static WindowSpec partitionBy(Column... keys) {
        return WHOLE.partitionBy(keys);
    }

    public static WindowSpec partitionBy(String first, String... rest) {
        return WHOLE.partitionBy(first, rest);
    }

    public static WindowSpec orderBy(Column... keys) {
        return WHOLE.orderBy(keys);
    }

    public static WindowSpec orderBy(String first, String... rest) {
        return WHOLE.orderBy(first, rest);
    }

    public static WindowSpec rowsBetween(long first, long last) {
        return WHOLE.rowsBetween(first, last);
    }
}
