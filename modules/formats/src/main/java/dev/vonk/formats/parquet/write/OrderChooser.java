package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.parquet.write.ColumnSample.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Chooses, from a sample, the keys by which V-Order sorts. `docs/v-order.md` gives the reasoning.
final class OrderChooser {
    private static final int STRETCH = 32;
    private static final int FEWEST_STRETCHES = 32;
    private static final int MOST_STRETCHES = 64;
    /// Each of some forty trials goes over the sample, so it must be a small share of the rows.
    private static final int ROWS_PER_SAMPLED_ROW = 256;
    /// Fewer pairs of rows say nothing.
    private static final int FEWEST_PAIRS = 16;

    private static final int MOST_KEYS = 3;
    /// The key that is best alone is often not in the best pair.
    private static final int OPENINGS = 3;
    /// Only so many of the keys that were best alone are tried after another.
    private static final int FOLLOWERS = 8;

    private static final int MOST_CANDIDATES = 20;
    private static final int MOST_COLUMNS = 128;
    private static final int MOST_DISTINCT = 1 << 12;
    /// Time is cut into about as many ranges as there are pages. Finer ones would skip no more.
    private static final int TIME_RANGES = 128;

    // These are shares of the size of the rows as they came.
    private static final double LEAST_GAIN = 0.02;
    private static final double WORTH_OF_SKIPPING = 0.25;
    private static final double WORTH_OF_KEY_ORDER = 0.15;

    /// How many of the neighbours that share an ascending key must stay together.
    private static final double LEAST_KEPT = 0.7;
    /// Integers that stand for time, such as the keys of a calendar table.
    private static final Pattern NAME_OF_TIME =
            Pattern.compile("(?i:(.*_)?(date|day|month|year|dt|ts|timestamp)(key|id|_.*)?)|.*[a-z]Date(Key|Id)?");

    private final HeldRows held;
    private final StructType schema;
    private final int[] sample;
    private final Map<Integer, ColumnSample> columns = new LinkedHashMap<>();
    private final Map<OrderKey, char[]> codes = new ConcurrentHashMap<>();
    private final @Nullable ColumnSample ascending;
    private final double ascendingChanges;
    /// Whether the ascending key is one that neighbours share, as the lines of an order do.
    private final boolean hasGroups;

    /// What the rows would be like in an order.
    ///
    /// @param bits infinite if the order is ruled out
    private record Trial(List<OrderKey> keys, double bits) {}

    OrderChooser(HeldRows held, StructType schema) {
        this.held = held;
        this.schema = schema;
        sample = held.sample(
                Math.clamp(held.size() / (ROWS_PER_SAMPLED_ROW * STRETCH), FEWEST_STRETCHES, MOST_STRETCHES), STRETCH);
        Scratch scratch = new Scratch();
        for (int field = 0; field < Math.min(MOST_COLUMNS, schema.fields().size()); field++) {
            FlatVector values =
                    held.column(field).take(sample, sample.length, scratch).flatten(scratch);
            ColumnSample column =
                    ColumnSample.of(values, schema.fields().get(field).type(), STRETCH, held.size(), scratch);
            if (column != null && (column.distinct() > 1 || column.nulls() != null)) {
                columns.put(field, column);
            }
        }
        ascending = columns.entrySet().stream()
                .filter(column -> !isTime(column.getKey()) && column.getValue().isAscendingKey())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
        ascendingChanges = ascending == null ? 1 : ascending.changes();
        hasGroups = ascendingChanges < 0.5;
    }

    /// No keys, if the rows are best left as they are.
    List<OrderKey> choose() {
        Trial unsorted = attempt(List.of());
        Trial best = unsorted;
        double bonus = 0;
        OrderKey time = time();
        if (time != null) {
            Trial byTime = attempt(List.of(time));
            if (Double.isFinite(byTime.bits)) {
                best = byTime;
                bonus = isClustered(codesOf(time)) ? 0 : WORTH_OF_SKIPPING;
            }
        }
        best = extend(best, candidates(), OPENINGS, LEAST_GAIN / 2 * unsorted.bits);
        double loss = ascending != null && !hasGroups ? WORTH_OF_KEY_ORDER : 0;
        return 1 - best.bits / unsorted.bits + bonus - loss >= LEAST_GAIN ? best.keys : List.of();
    }

    /// The best order that starts as `base` does. Each of the best `width` next keys is followed up.
    private Trial extend(Trial base, List<OrderKey> candidates, int width, double leastBits) {
        if (base.keys.size() == MOST_KEYS) {
            return base;
        }
        List<Trial> longer = candidates.parallelStream()
                .filter(key -> !base.keys.contains(key))
                .map(key -> attempt(
                        Stream.concat(base.keys.stream(), Stream.of(key)).toList()))
                .filter(trial -> Double.isFinite(trial.bits))
                .sorted(Comparator.comparingDouble(Trial::bits))
                .toList();
        List<OrderKey> promising = longer.stream()
                .limit(FOLLOWERS)
                .map(trial -> trial.keys.getLast())
                .toList();
        return longer.stream()
                .limit(width)
                .filter(trial -> trial.bits < base.bits - leastBits)
                .map(trial -> extend(trial, promising, 1, leastBits))
                .min(Comparator.comparingDouble(Trial::bits))
                .orElse(base);
    }

    /// Whether too few of the neighbours that share the ascending key would still be neighbours.
    ///
    /// @param kept the share of all neighbours that `pairs` stand for
    private boolean partsGroups(int[] pairs, int count, double kept) {
        return ascending != null
                && hasGroups
                && kept * (1 - ascending.step(pairs, count).changes()) < LEAST_KEPT * (1 - ascendingChanges);
    }

    private @Nullable OrderKey time() {
        return columns.entrySet().stream()
                .filter(column -> isTime(column.getKey()) && column.getValue().distinct() > 1)
                .findFirst()
                .map(column -> new OrderKey.OfColumn(column.getKey(), TIME_RANGES))
                .orElse(null);
    }

    private boolean isTime(int field) {
        Field column = schema.fields().get(field);
        return column.type() == SimpleType.DATE
                || column.type() == SimpleType.TIMESTAMP
                || column.type() == SimpleType.TIMESTAMP_NTZ
                || (column.type().isIntegral()
                        && NAME_OF_TIME.matcher(column.name()).matches());
    }

    /// Whether the code seldom changes, nulls apart, so that a page has few.
    private static boolean isClustered(char[] codes) {
        int changes = 0;
        for (int row = 1; row < codes.length; row++) {
            changes += row % STRETCH != 0 && codes[row] != codes[row - 1] && codes[row] != 0 && codes[row - 1] != 0
                    ? 1
                    : 0;
        }
        return changes <= codes.length / 128;
    }

    private List<OrderKey> candidates() {
        List<OrderKey> candidates = new ArrayList<>(List.of(new OrderKey.HasNull()));
        columns.entrySet().stream()
                .filter(column ->
                        column.getValue().distinct() > 1 && column.getValue().distinct() <= MOST_DISTINCT)
                .sorted(Comparator.comparingDouble(column -> column.getValue().distinct()))
                .limit(MOST_CANDIDATES)
                .forEach(column -> candidates.add(new OrderKey.OfColumn(column.getKey(), OrderKey.MOST_CODES - 1)));
        return candidates;
    }

    private char[] codesOf(OrderKey key) {
        return codes.computeIfAbsent(key, _ -> ranks(key.codes(held, sample, new Scratch())));
    }

    /// The same order with no unused codes, each of which would cost every sort a step. 0 stays the null.
    private static char[] ranks(char[] codes) {
        char[] ranks = new char[codes.length];
        char rank = 0;
        char last = 0;
        for (int row : OrderKey.sort(Arrays.copyOf(Selection.all(codes.length).rows(), codes.length), codes)) {
            if (codes[row] != last) {
                last = codes[row];
                rank++;
            }
            ranks[row] = rank;
        }
        return ranks;
    }

    /// Sorts the sample, and puts each pair of neighbours in one of three kinds: equal keys from one stretch,
    /// equal keys from afar, and different keys. The first kind is as common among all rows as in the sample. The
    /// last is far rarer there, so it is weighed by how many groups of keys there seem to be.
    private Trial attempt(List<OrderKey> keys) {
        int size = sample.length;
        int[] order = Arrays.copyOf(Selection.all(size).rows(), size);
        List<char[]> keyCodes = keys.stream().map(this::codesOf).toList();
        for (char[] each : keyCodes.reversed()) {
            order = OrderKey.sort(order, each);
        }
        long[] groups = new long[size];
        for (char[] each : keyCodes) {
            for (int row = 0; row < size; row++) {
                groups[row] = groups[row] << Character.SIZE | each[row];
            }
        }
        int[][] pairs = new int[3][2 * size];
        int[] counts = new int[3];
        int alone = 0;
        for (int i = 1, pieces = 1; i < size; i++) {
            int kind =
                    groups[order[i]] != groups[order[i - 1]] ? 2 : order[i] / STRETCH == order[i - 1] / STRETCH ? 0 : 1;
            pairs[kind][2 * counts[kind]] = order[i - 1];
            pairs[kind][2 * counts[kind]++ + 1] = order[i];
            alone += kind == 2 && pieces == 1 ? 1 : 0;
            pieces = kind == 2 ? 1 : pieces + kind;
        }
        // Groups that the sample met just once hint at many that it missed.
        double unseen = (double) alone * alone / (counts[2] - alone + 1.0);
        double kept = Math.min(1, counts[0] / (size * (1 - 1.0 / STRETCH)));
        if (!keys.isEmpty() && partsGroups(pairs[0], counts[0], kept)) {
            return new Trial(keys, Double.POSITIVE_INFINITY);
        }
        double borders = Math.min(1 - kept, (counts[2] + unseen) / held.size());
        int fresh = counts[1] >= FEWEST_PAIRS ? 1 : 2;
        double bits = 1;
        for (ColumnSample column : columns.values()) {
            bits += column.bits(Step.NONE
                    .plus(column.step(pairs[0], counts[0]), kept)
                    .plus(column.step(pairs[fresh], counts[fresh]), 1 - kept - borders)
                    .plus(column.step(pairs[2], counts[2]), borders));
        }
        return new Trial(keys, bits);
    }
}
