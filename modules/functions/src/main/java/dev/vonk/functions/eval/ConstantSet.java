package dev.vonk.functions.eval;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// `value IN (constants)`, by a hash table that is mostly empty, so that a row seldom needs a second probe.
final class ConstantSet implements Evaluator {
    private final InList in;
    private final Evaluator value;
    private @Nullable Table table;

    ConstantSet(InList in, Evaluator value) {
        this.in = in;
        this.value = value;
    }

    static boolean suits(InList in) {
        for (Expression item : in.items()) {
            if (!(item instanceof Literal)) {
                return false;
            }
        }
        return !Types.isNested(in.value().type());
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
        if (table == null) {
            table = new Table(in);
        }
        FlatVector values = value.evaluate(batch, rows, scratch).flatten(scratch);
        int count = rows.count();
        long[] found = table.probe(values, scratch);
        long[] nulls = values.nulls();
        if (table.hasNull) {
            long[] missing = scratch.bitmap(count);
            for (int i = 0; i < count; i++) {
                missing[i >>> 6] |= (found[i] ^ 1) << i;
            }
            nulls = Bitmaps.or(nulls, missing, count, scratch);
        }
        return new LongVector(found, nulls, count);
    }

    private static final class Table {
        private static final long SPREAD = 0x9E3779B97F4A7C15L;

        private final boolean floating;
        private final boolean hasNull;
        private final FlatVector items;
        private final long[] itemKeys;
        /// The position of an item plus one, or zero.
        private final int[] slots;
        private final int shift;

        Table(InList in) {
            Set<Object> constants = new HashSet<>();
            boolean anyNull = false;
            for (Expression item : in.items()) {
                Object constant = ((Literal) item).value();
                if (constant == null) {
                    anyNull = true;
                } else {
                    constants.add(constant);
                }
            }
            hasNull = anyNull;
            floating = in.value().type().isFloating();
            items = Values.toVector(in.value().type(), List.copyOf(constants));
            itemKeys = keys(items, new Scratch());
            slots = new int[Integer.highestOneBit(Math.max(256, 8 * items.size()))];
            shift = Long.numberOfLeadingZeros(slots.length - 1L);
            for (int i = 0; i < items.size(); i++) {
                int slot = (int) (itemKeys[i] * SPREAD >>> shift);
                while (slots[slot] != 0) {
                    slot = slot + 1 & slots.length - 1;
                }
                slots[slot] = i + 1;
            }
        }

        long[] probe(FlatVector values, Scratch scratch) {
            long[] keys = keys(values, scratch);
            boolean keysAreValues = values instanceof LongVector && items instanceof LongVector;
            long[] found = scratch.longs(values.size());
            for (int i = 0, count = values.size(); i < count; i++) {
                int slot = (int) (keys[i] * SPREAD >>> shift);
                int item;
                while ((item = slots[slot]) != 0
                        && !(itemKeys[item - 1] == keys[i] && (keysAreValues || confirms(values, i, item - 1)))) {
                    slot = slot + 1 & slots.length - 1;
                }
                found[i] = (long) -item >>> 63;
            }
            return found;
        }

        /// A number for each row that is equal for equal values.
        private long[] keys(FlatVector values, Scratch scratch) {
            if (values instanceof Int128Vector wide) {
                return wide.low();
            } else if (values instanceof LongVector longs && !floating) {
                return longs.values();
            }
            long[] keys = scratch.longs(values.size());
            for (int i = 0; i < values.size(); i++) {
                keys[i] = values instanceof BytesVector strings
                        ? hash(strings.data(), strings.starts()[i], strings.lengths()[i])
                        : Double.doubleToLongBits(Double.longBitsToDouble(((LongVector) values).values()[i]) + 0.0);
            }
            return keys;
        }

        private static long hash(byte[] data, int start, int length) {
            long hash = length;
            int i = 0;
            for (; i + 8 <= length; i += 8) {
                hash = Long.rotateLeft((hash ^ ByteWords.get(data, start + i)) * SPREAD, 29);
            }
            for (; i < length; i++) {
                hash = Long.rotateLeft(hash, 8) ^ data[start + i];
            }
            return hash;
        }

        private boolean confirms(FlatVector values, int row, int item) {
            if (values instanceof BytesVector strings && items instanceof BytesVector known) {
                int start = strings.starts()[row];
                int from = known.starts()[item];
                return Arrays.equals(
                        strings.data(),
                        start,
                        start + strings.lengths()[row],
                        known.data(),
                        from,
                        from + known.lengths()[item]);
            }
            return highHalf(values, row) == highHalf(items, item);
        }

        private static long highHalf(FlatVector decimals, int row) {
            return decimals instanceof Int128Vector wide
                    ? wide.high()[row]
                    : ((LongVector) decimals).values()[row] >> 63;
        }
    }
}
