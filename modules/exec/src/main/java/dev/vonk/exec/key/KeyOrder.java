package dev.vonk.exec.key;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.physical.Ordering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/// The order of rows under a list of sort keys, both as a comparison and as `long` codes that sort the same way.
public final class KeyOrder {
    private static final int BYTES_PER_CODE = 7;

    private final List<Ordering> keys;
    private final List<DataType> types;

    /// `rowTypes` are those of the rows that the keys' positions refer to.
    public KeyOrder(List<Ordering> keys, List<DataType> rowTypes) {
        this.keys = keys;
        this.types = keys.stream().map(key -> rowTypes.get(key.position())).toList();
    }

    public List<Ordering> keys() {
        return keys;
    }

    /// The normalised keys of a batch's rows.
    public List<FlatVector> keysOf(Batch batch, Scratch scratch) {
        List<Vector> columns = new ArrayList<>();
        keys.forEach(key -> columns.add(batch.column(key.position())));
        return normalize(columns, scratch);
    }

    public List<FlatVector> normalize(List<Vector> keyColumns, Scratch scratch) {
        return Keys.normalize(types, keyColumns, scratch);
    }

    /// Compares two rows by the keys from number `firstKey` on.
    public int compare(List<FlatVector> left, int leftRow, List<FlatVector> right, int rightRow, int firstKey) {
        for (int i = firstKey; i < keys.size(); i++) {
            boolean leftNull = left.get(i).isNull(leftRow);
            boolean rightNull = right.get(i).isNull(rightRow);
            if (leftNull != rightNull) {
                return leftNull == keys.get(i).nullsFirst() ? -1 : 1;
            }
            int order = leftNull ? 0 : compareValues(types.get(i), left.get(i), leftRow, right.get(i), rightRow);
            if (order != 0) {
                return keys.get(i).ascending() ? order : -order;
            }
        }
        return 0;
    }

    /// Compares a row of `left` with a row of `right`, for a caller with many to compare.
    public IntBinaryOperator between(List<FlatVector> left, List<FlatVector> right) {
        if (keys.size() == 1
                && keys.getFirst().ascending()
                && !types.getFirst().isFloating()
                && left.getFirst() instanceof LongVector(long[] leftValues, var leftNulls, int _)
                && right.getFirst() instanceof LongVector(long[] rightValues, var rightNulls, int _)
                && leftNulls == null
                && rightNulls == null) {
            return (leftRow, rightRow) -> Long.compare(leftValues[leftRow], rightValues[rightRow]);
        }
        return (leftRow, rightRow) -> compare(left, leftRow, right, rightRow, 0);
    }

    /// A code for each row, such that a row with a smaller code sorts first, whichever batch each is from. Rows
    /// with equal codes may sort either way.
    public long[] prefixes(Vector firstKey, Scratch scratch) {
        FlatVector key = Keys.normalize(types.getFirst(), firstKey, scratch);
        int size = key.size();
        long[] codes = scratch.longs(size);
        if (key instanceof Int128Vector(long[] high, long[] low, var _, int _)) {
            long flip = keys.getFirst().ascending() ? 0 : -1;
            for (int i = 0; i < size; i++) {
                codes[i] = flip ^ (high[i] == low[i] >> 63 ? low[i] : high[i] >> 63 ^ Long.MAX_VALUE);
            }
        } else if (hasCodes(key)) {
            writeCodes(0, key, 0, Selection.all(size).rows(), 0, size, codes);
        } else {
            Arrays.fill(codes, 0, size, 0);
        }
        long nullCode = keys.getFirst().nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        for (int i = 0; key.nulls() != null && i < size; i++) {
            codes[i] = key.isNull(i) ? nullCode : codes[i];
        }
        return codes;
    }

    public static boolean hasCodes(FlatVector key) {
        return !(key instanceof ListVector || key instanceof StructVector);
    }

    /// Sets `codes[i]`, for `i` in `from..to`, to word number `depth` of the value in row `rows[i]` of one key.
    /// Values that are not null sort as their words do, taken in turn.
    public void writeCodes(int keyNumber, FlatVector key, int depth, int[] rows, int from, int to, long[] codes) {
        long flip = keys.get(keyNumber).ascending() ? 0 : -1;
        if (key instanceof BytesVector(byte[] data, int[] starts, int[] lengths, var _, int _)) {
            int skipped = depth * BYTES_PER_CODE;
            for (int i = from; i < to; i++) {
                // Seven bytes, then how many are left: a string sorts before the same one with zero bytes added.
                int left = lengths[rows[i]] - skipped;
                long word = ByteWords.head(data, starts[rows[i]] + skipped, Math.min(left, BYTES_PER_CODE));
                codes[i] = (Long.reverseBytes(word) | Math.min(left, BYTES_PER_CODE + 1)) ^ Long.MIN_VALUE ^ flip;
            }
            return;
        }
        long[] values =
                key instanceof Int128Vector wide ? depth == 0 ? wide.high() : wide.low() : ((LongVector) key).values();
        long constant = depth == 0 ? flip : flip ^ Long.MIN_VALUE;
        long ifNegative = types.get(keyNumber).isFloating() ? Long.MAX_VALUE : 0;
        for (int i = from; i < to; i++) {
            long value = values[rows[i]];
            codes[i] = value ^ value >> 63 & ifNegative ^ constant;
        }
    }

    /// Whether the value in `row` has a word after number `depth`.
    public static boolean hasWordAfter(FlatVector key, int row, int depth) {
        return key instanceof BytesVector strings
                ? strings.lengths()[row] > (depth + 1) * BYTES_PER_CODE
                : key instanceof Int128Vector && depth == 0;
    }

    /// For vectors of either width.
    static int compareIntegers(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        int order = Long.compare(high(left, leftRow), high(right, rightRow));
        return order != 0 ? order : Long.compareUnsigned(low(left, leftRow), low(right, rightRow));
    }

    private static long high(FlatVector numbers, int row) {
        return numbers instanceof Int128Vector wide ? wide.high()[row] : low(numbers, row) >> 63;
    }

    private static long low(FlatVector numbers, int row) {
        return numbers instanceof Int128Vector wide ? wide.low()[row] : ((LongVector) numbers).values()[row];
    }

    private static int compareValues(DataType type, FlatVector left, int leftRow, FlatVector right, int rightRow) {
        return switch (left) {
            case LongVector _
            when type.isFloating() ->
                Double.compare(
                        Double.longBitsToDouble(low(left, leftRow)), Double.longBitsToDouble(low(right, rightRow)));
            case LongVector _, Int128Vector _ -> compareIntegers(left, leftRow, right, rightRow);
            case BytesVector strings -> strings.compare(leftRow, (BytesVector) right, rightRow);
            case StructVector struct -> {
                int order = 0;
                for (int i = 0; order == 0 && i < struct.fields().size(); i++) {
                    DataType member = ((StructType) type).fields().get(i).type();
                    order = compareNested(
                            member,
                            struct.fields().get(i),
                            leftRow,
                            ((StructVector) right).fields().get(i),
                            rightRow);
                }
                yield order;
            }
            case ListVector(Vector elements, int[] starts, int[] lengths, var _, int _) -> {
                ListVector other = (ListVector) right;
                int order = 0;
                for (int i = 0; order == 0 && i < Math.min(lengths[leftRow], other.lengths()[rightRow]); i++) {
                    order = compareNested(
                            Values.elementType(type),
                            elements,
                            starts[leftRow] + i,
                            other.elements(),
                            other.starts()[rightRow] + i);
                }
                yield order != 0 ? order : Integer.compare(lengths[leftRow], other.lengths()[rightRow]);
            }
        };
    }

    private static int compareNested(DataType type, Vector left, int leftRow, Vector right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return Boolean.compare(right.isNull(rightRow), left.isNull(leftRow));
        }
        return compareValues(type, (FlatVector) left, leftRow, (FlatVector) right, rightRow);
    }
}
