package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.function.OrderStatistic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/// Exact percentiles. The parameters are the fractions and whether the order ascends; a second argument says how
/// many times each value counts.
final class Percentiles extends Collector implements OrderStatistic {
    private static final String ROWS = " FROM VALUES (10), (40), (NULL), (20), (30) AS t(x)";

    static final List<AggregateFunction> FUNCTIONS = List.of(
            new AggregateFunction(
                    List.of("percentile"),
                    "The value below which a fraction of the values lie, interpolated. Takes an array of fractions too, and a frequency.",
                    "SELECT percentile(x, array(0.25, 1))" + ROWS,
                    "[17.5, 40.0]",
                    Percentiles::bindPercentile,
                    Percentiles::new),
            new AggregateFunction(
                    List.of("median"),
                    "The middle value, or the mean of the two middle ones.",
                    "SELECT median(x)" + ROWS,
                    "25.0",
                    use -> bind(use.with(use.only(), new Literal(SimpleType.DOUBLE, 0.5)), true),
                    Percentiles::new),
            new AggregateFunction(
                    List.of("percentile_cont"),
                    "The value at a fraction of the way through the order of WITHIN GROUP, interpolated.",
                    "SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY x)" + ROWS,
                    "17.5",
                    Percentiles::bindOrdered,
                    Percentiles::new),
            new AggregateFunction(
                    List.of("percentile_disc"),
                    "The first value, in the order of WITHIN GROUP, that reaches a fraction of the values.",
                    "SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY x DESC)" + ROWS,
                    "30.0",
                    Percentiles::bindOrdered,
                    Percentiles::new));

    private final Fractions fractions;
    private final boolean discrete;
    private final DataType input;
    /// All ones for a descending order: complementing the keys reverses it.
    private final long flip;

    private Percentiles(AggregateCall call) {
        super(call);
        fractions = Fractions.of(call.parameters().getFirst());
        discrete = call.function().equals("percentile_disc");
        input = call.arguments().getFirst().type();
        flip = (Boolean) call.parameter(1) ? 0 : -1;
    }

    private static AggregateCall bindPercentile(Binding use) {
        use.expectArguments(2, 3);
        return bind(use, true);
    }

    private static AggregateCall bindOrdered(Binding use) {
        Expression fraction = use.only();
        SortKey key = use.onlyKey();
        return bind(use.with(key.value(), fraction), key.ascending());
    }

    private static AggregateCall bind(Binding use, boolean ascending) {
        DataType type = use.type(0) instanceof IntervalType interval
                ? (interval.countsMonths() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND)
                : SimpleType.DOUBLE;
        List<Expression> arguments = new ArrayList<>(List.of(
                type == SimpleType.DOUBLE ? use.as(0, type) : use.arguments().getFirst()));
        Literal fractions = Fractions.bind(use, 1);
        if (use.arguments().size() == 3) {
            if (!use.type(2).isIntegral() && use.type(2) != SimpleType.NULL) {
                throw use.wrongType(2, "an integer");
            }
            arguments.add(use.as(2, SimpleType.LONG));
        }
        return use.call(
                arguments,
                List.of(fractions, new Literal(SimpleType.BOOLEAN, ascending)),
                Fractions.of(fractions).resultType(type),
                true,
                false);
    }

    @Override
    Vector resultOf(ListVector rows, Scratch scratch) {
        List<Vector> columns =
                rows.elements() instanceof StructVector struct ? struct.fields() : List.of(rows.elements());
        long[] keys = Groups.longs(columns.getFirst(), scratch);
        for (int i = 0, size = rows.elements().size(); i < size; i++) {
            keys[i] = key(keys[i]);
        }
        return results(rows.size(), scratch, group -> {
            int from = rows.starts()[group];
            int to = from + rows.lengths()[group];
            return columns.size() == 1
                    ? new Plain(keys, from, to)
                    : Weighted.of(keys, (LongVector) columns.getLast(), from, to);
        });
    }

    /// Reads the values twice: to count them, and for those at the ranks that the fractions lead to.
    @Override
    public Vector resultOfSorted(Iterable<Batch> sorted, Scratch scratch) {
        Sparse ranked = new Sparse(forEachValue(sorted, (_, _) -> {}), new TreeMap<>());
        var _ = results(1, scratch, _ -> ranked);
        Deque<Long> wanted =
                new ArrayDeque<>(flip == 0 ? ranked.keys.navigableKeySet() : ranked.keys.descendingKeySet());
        var _ = forEachValue(sorted, (entry, reached) -> {
            while (!wanted.isEmpty()
                    && (flip == 0 ? wanted.getFirst() : ranked.count - 1 - wanted.getFirst()) < reached) {
                ranked.keys.put(wanted.removeFirst(), key(entry));
            }
        });
        return results(1, scratch, _ -> ranked);
    }

    private interface ValueConsumer {
        /// `reached` is the sum of the frequencies up to and with this value's.
        void accept(long entry, long reached);
    }

    /// Returns the sum of the frequencies.
    private static long forEachValue(Iterable<Batch> sorted, ValueConsumer consumer) {
        long reached = 0;
        for (Batch batch : sorted) {
            List<Vector> columns = batch.column(0) instanceof StructVector struct ? struct.fields() : batch.columns();
            long[] entries = ((LongVector) columns.getFirst()).values();
            for (int i = 0; i < batch.size(); i++) {
                reached += columns.size() == 1 ? 1 : frequency((LongVector) columns.getLast(), i);
                consumer.accept(entries[i], reached);
            }
        }
        return reached;
    }

    private static long frequency(LongVector frequencies, int row) {
        long frequency = frequencies.isNull(row) ? 0 : frequencies.values()[row];
        if (frequency < 0) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION",
                    "A percentile's frequency cannot be " + frequency + ".");
        }
        return frequency;
    }

    private long key(long entry) {
        return (input.isFloating() ? Ordering.rank(Double.longBitsToDouble(entry)) : entry) ^ flip;
    }

    private Vector results(int count, Scratch scratch, IntFunction<Ranked> groups) {
        int width = fractions.values().size();
        long[] results = scratch.longs(count * width);
        int[] starts = scratch.ints(count);
        int[] lengths = scratch.ints(count);
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            Ranked ranked = groups.apply(i);
            starts[i] = i * width;
            lengths[i] = width;
            for (int k = 0; k < width; k++) {
                results[i * width + k] = ranked.count() == 0
                        ? 0
                        : entry(percentile(ranked, fractions.values().get(k)));
            }
            if (ranked.count() == 0 || width == 0) {
                nulls = Groups.withNull(nulls, i, count, scratch);
            }
        }
        return fractions.isArray()
                ? new ListVector(new LongVector(results, null, count * width), starts, lengths, nulls, count)
                : new LongVector(results, nulls, count);
    }

    private double percentile(Ranked ranked, double fraction) {
        if (discrete) {
            return value(ranked.at(Math.max(0, (long) Math.ceil((double) ranked.count() * fraction) - 1)));
        }
        double position = (double) (ranked.count() - 1) * fraction;
        double below = Math.floor(position);
        long lower = ranked.at((long) below);
        long higher = below == position ? lower : ranked.after((long) below);
        return lower == higher
                ? value(lower)
                : (below + 1 - position) * value(lower) + (position - below) * value(higher);
    }

    private double value(long key) {
        long rank = key ^ flip;
        return input.isFloating() ? Double.longBitsToDouble(rank ^ rank >> 63 >>> 1) : (double) rank;
    }

    private long entry(double value) {
        return input.isFloating() ? Double.doubleToRawLongBits(value) : (long) value;
    }

    /// One group's keys by their rank, from 0.
    private sealed interface Ranked {
        long count();

        long at(long rank);

        /// The key that follows the one at `rank`, which has just been asked for.
        long after(long rank);
    }

    @SuppressWarnings("ArrayRecordComponent") // A view, which is never compared.
    private record Plain(long[] keys, int from, int to) implements Ranked {
        @Override
        public long count() {
            return (long) to - from;
        }

        @Override
        public long at(long rank) {
            Ranks.select(keys, from, to, from + (int) rank);
            return keys[from + (int) rank];
        }

        @Override
        public long after(long rank) {
            return Ranks.least(keys, from + (int) rank + 1, to);
        }
    }

    /// Knows some ranks only, and notes those that it is asked for.
    private record Sparse(long count, NavigableMap<Long, Long> keys) implements Ranked {
        @Override
        public long at(long rank) {
            return keys.computeIfAbsent(rank, _ -> 0L);
        }

        @Override
        public long after(long rank) {
            return at(rank + 1);
        }
    }

    /// @param reached for each sorted key, the sum of the frequencies up to and with its own
    @SuppressWarnings("ArrayRecordComponent") // A view, which is never compared.
    private record Weighted(long[] sorted, long[] reached, long count) implements Ranked {
        static Weighted of(long[] keys, LongVector frequencies, int from, int to) {
            long[] sorted = Arrays.copyOfRange(keys, from, to);
            Arrays.sort(sorted);
            long[] reached = new long[sorted.length];
            for (int i = from; i < to; i++) {
                reached[Arrays.binarySearch(sorted, keys[i])] += frequency(frequencies, i);
            }
            long total = 0;
            for (int i = 0; i < reached.length; i++) {
                total += reached[i];
                reached[i] = total;
            }
            return new Weighted(sorted, reached, total);
        }

        @Override
        public long at(long rank) {
            int place = 0;
            while (place < reached.length - 1 && reached[place] <= rank) {
                place++;
            }
            return sorted[place];
        }

        @Override
        public long after(long rank) {
            return at(rank + 1);
        }
    }
}
