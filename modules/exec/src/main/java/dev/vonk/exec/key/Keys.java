package dev.vonk.exec.key;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.collation.SortKeys;
import dev.vonk.plan.physical.Ordering;
import java.util.ArrayList;
import java.util.List;

/// The one normalisation that all join, group, sort and partition keys pass through. After it, values that SQL holds
/// equal have equal bits, and hashing and comparing need no types.
public final class Keys {
    private Keys() {}

    public static List<FlatVector> normalize(List<DataType> types, List<Vector> keys, Scratch scratch) {
        List<FlatVector> normalized = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            normalized.add(normalize(types.get(i), keys.get(i), scratch));
        }
        return normalized;
    }

    /// The result is flat all the way down.
    public static FlatVector normalize(DataType type, Vector key, Scratch scratch) {
        return switch (key.flatten(scratch)) {
            case LongVector numbers when type.isFloating() -> withOneZeroAndOneNaN(numbers, scratch);
            case BytesVector strings when SortKeys.of(type) instanceof SortKeys keys -> keys.keysOf(strings, scratch);
            case ListVector maps
            when type instanceof MapType map ->
                inKeyOrder(map, normalizeLists(Values.elementType(type), maps, scratch), scratch);
            case ListVector lists -> normalizeLists(Values.elementType(type), lists, scratch);
            case StructVector(var fields, var nulls, int size) ->
                new StructVector(List.copyOf(normalize(((StructType) type).types(), fields, scratch)), nulls, size);
            case FlatVector other -> other;
        };
    }

    /// The items of `all` at `positions`.
    public static <T> List<T> pick(List<T> all, List<Integer> positions) {
        List<T> picked = new ArrayList<>(positions.size());
        for (int position : positions) {
            picked.add(all.get(position));
        }
        return picked;
    }

    private static LongVector withOneZeroAndOneNaN(LongVector numbers, Scratch scratch) {
        long[] source = numbers.values();
        long[] bits = scratch.longs(numbers.size());
        for (int i = 0; i < numbers.size(); i++) {
            bits[i] = Double.doubleToLongBits(Double.longBitsToDouble(source[i]) + 0.0);
        }
        return new LongVector(bits, numbers.nulls(), numbers.size());
    }

    /// Maps with the same entries are one key, in whatever order they hold them.
    private static ListVector inKeyOrder(MapType type, ListVector maps, Scratch scratch) {
        StructVector entries = (StructVector) maps.elements();
        KeyOrder order = new KeyOrder(List.of(new Ordering(0, true, true)), List.of(type.key()));
        List<FlatVector> keys = List.of((FlatVector) entries.fields().getFirst());
        int[] sorted = scratch.ints(entries.size());
        for (int row = 0; row < maps.size(); row++) {
            int start = maps.starts()[row];
            for (int entry = start; entry < start + maps.lengths()[row]; entry++) {
                int low = start;
                for (int high = entry; low < high; ) {
                    int middle = (low + high) >>> 1;
                    if (order.compare(keys, sorted[middle], keys, entry, 0) < 0) {
                        low = middle + 1;
                    } else {
                        high = middle;
                    }
                }
                System.arraycopy(sorted, low, sorted, low + 1, entry - low);
                sorted[low] = entry;
            }
        }
        return new ListVector(
                entries.take(sorted, entries.size(), scratch),
                maps.starts(),
                maps.lengths(),
                maps.nulls(),
                maps.size());
    }

    private static ListVector normalizeLists(DataType elementType, ListVector lists, Scratch scratch) {
        ListVector packed = lists.pack(scratch);
        FlatVector elements = normalize(elementType, packed.elements(), scratch);
        return new ListVector(elements, packed.starts(), packed.lengths(), packed.nulls(), packed.size());
    }
}
