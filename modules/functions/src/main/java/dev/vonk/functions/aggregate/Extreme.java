package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.function.Accumulator;
import java.util.Arrays;
import java.util.List;

/// The least or the greatest value of a type that is one `long` wide. Values become keys whose greatest is the one
/// wanted, so one loop serves both directions and all these types. [OrderedChoice] takes the other types.
final class Extreme extends ValueAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            new AggregateFunction(
                    List.of("min"),
                    "The least value that is not null.",
                    "SELECT min(x) FROM VALUES ('pear'), (NULL), ('fig') AS t(x)",
                    "fig",
                    use -> use.call(use.orderable(), use.only().type()),
                    call -> of(call.type(), false)),
            new AggregateFunction(
                    List.of("max"),
                    "The greatest value that is not null. NaN is greater than every other number.",
                    "SELECT max(x) FROM VALUES (4), (NULL), (-9) AS t(x)",
                    "4",
                    use -> use.call(use.orderable(), use.only().type()),
                    call -> of(call.type(), true)),
            new AggregateFunction(
                    List.of("bool_and", "every"),
                    "Whether all values that are not null are true.",
                    "SELECT bool_and(x > 0) FROM VALUES (4), (NULL), (-9) AS t(x)",
                    "false",
                    use -> use.call(use.truth(), SimpleType.BOOLEAN),
                    call -> of(call.type(), false)),
            new AggregateFunction(
                    List.of("bool_or", "any", "some"),
                    "Whether at least one value is true.",
                    "SELECT bool_or(x > 0) FROM VALUES (4), (NULL), (-9) AS t(x)",
                    "true",
                    use -> use.call(use.truth(), SimpleType.BOOLEAN),
                    call -> of(call.type(), true)));

    private static final long START = Long.MIN_VALUE;

    private final DataType type;
    /// All ones for the least value: complementing the keys reverses their order.
    private final long flip;

    private long[] greatest = new long[0];
    private final Marks atStart = new Marks();
    private int groupCount;

    private Extreme(DataType type, boolean wantsGreatest) {
        this.type = type;
        flip = wantsGreatest ? 0 : -1;
    }

    private static Accumulator of(DataType type, boolean wantsGreatest) {
        return type.layout() == Layout.LONG ? new Extreme(type, wantsGreatest) : new OrderedChoice(type, wantsGreatest);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public void grow(int count) {
        if (count > groupCount) {
            greatest = Groups.withRoom(greatest, count);
            Arrays.fill(greatest, groupCount, count, START);
            groupCount = count;
        }
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        long[] ordered = ordered(values, scratch);
        long[] cells = greatest;
        int rows = values.size();
        boolean metStart = false;
        for (int i = 0; i < rows; i++) {
            long key = ordered[i] ^ flip;
            if (key > cells[groups[i]]) {
                cells[groups[i]] = key;
            }
            metStart |= key == START;
        }
        if (metStart) {
            atStart.markWhere(cells, START, groups, rows);
        }
    }

    @Override
    void addAllValues(FlatVector values, Scratch scratch) {
        long[] ordered = ordered(values, scratch);
        long best = greatest[0];
        for (int i = 0, rows = values.size(); i < rows; i++) {
            best = Math.max(best, ordered[i] ^ flip);
        }
        greatest[0] = best;
        atStart.mark(0);
    }

    private long[] ordered(FlatVector values, Scratch scratch) {
        long[] entries = ((LongVector) values).values();
        if (!type.isFloating()) {
            return entries;
        }
        long[] ordered = scratch.longs(values.size());
        for (int i = 0, rows = values.size(); i < rows; i++) {
            // The round trip gives every NaN the same bits, which are above infinity's.
            ordered[i] = reverseNegatives(Double.doubleToLongBits(Double.longBitsToDouble(entries[i])));
        }
        return ordered;
    }

    /// Turns the bits of a double into an integer of the same order, and back.
    private static long reverseNegatives(long bits) {
        return bits ^ bits >> 63 >>> 1;
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(result(from, count, scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        long[] values = scratch.longs(count);
        long[] nulls = null;
        boolean floating = type.isFloating();
        for (int i = 0; i < count; i++) {
            long key = greatest[from + i];
            values[i] = floating ? reverseNegatives(key ^ flip) : key ^ flip;
            if (key == START && !atStart.has(from + i)) {
                nulls = Groups.withNull(nulls, i, count, scratch);
                values[i] = 0;
            }
        }
        return new LongVector(values, nulls, count);
    }

    @Override
    public void clear() {
        groupCount = 0;
        atStart.clear();
    }

    @Override
    public long bytes() {
        return 8L * greatest.length + atStart.bytes();
    }
}
