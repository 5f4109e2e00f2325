package dev.vonk.exec.key;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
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

    private static ListVector normalizeLists(DataType elementType, ListVector lists, Scratch scratch) {
        ListVector packed = lists.pack(scratch);
        FlatVector elements = normalize(elementType, packed.elements(), scratch);
        return new ListVector(elements, packed.starts(), packed.lengths(), packed.nulls(), packed.size());
    }
}
