package dev.vonk.exec.spill;

import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import java.util.List;

/// When state that lives in growing arrays must go to disk.
public final class Growth {
    /// Beyond these, an array of bytes or of longs could soon be longer than Java allows.
    private static final long MOST_BYTES_WITH_STRINGS = 3L << 29;

    private static final long MOST_BYTES = 8L << 30;

    private static final long LEAST_BYTES_PER_BATCH_ROW = 512;

    private Growth() {}

    /// Counts `arrays` and `other` bytes in `memory`, unless they should spill. The arrays, which hold values of
    /// `types`, count twice, since they are copied to longer ones before anybody is asked.
    public static boolean fits(MemoryPool memory, List<DataType> types, long arrays, long other) {
        boolean canGrow = arrays < MOST_BYTES_WITH_STRINGS || (arrays < MOST_BYTES && !hasStrings(types));
        return canGrow && memory.tryResize(2 * arrays + other);
    }

    private static boolean hasStrings(List<DataType> types) {
        return types.stream().anyMatch(type -> switch (type.layout()) {
            case LONG, INT128 -> false;
            case BYTES -> true;
            case LIST -> hasStrings(List.of(Values.elementType(type)));
            case STRUCT -> hasStrings(((StructType) type).types());
        });
    }

    /// What an operator works with however short memory is, so that it gets on: about a batch of long rows.
    public static long leastBytes(int batchSize) {
        return LEAST_BYTES_PER_BATCH_ROW * batchSize;
    }
}
