package dev.vonk.functions.hash;

import dev.vonk.data.CalendarInterval;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import java.util.Arrays;
import java.util.List;

/// Spark's hashes of any values. Users store them and bucket by them, so each must be the same to the bit.
record Hashes(HashAlgorithm algorithm, Site site) implements Kernel {
    private static final long SEED = 42;

    @Scalar(
            names = "hash",
            types = "any, any...",
            about = "A 32-bit Murmur3 hash of the values.",
            example = "hash(1) => -559580957")
    static Expression bindHash(Binding call) {
        for (Expression argument : call.arguments()) {
            if (Types.holdsMap(argument.type())) {
                throw call.mismatch("HASH_MAP_TYPE", "equal maps can have different hashes");
            } else if (Types.contains(argument.type(), SimpleType.VARIANT)) {
                throw call.mismatch("HASH_VARIANT_TYPE", "equal variants can have different hashes");
            }
        }
        return call.declared();
    }

    @Scalar(
            names = "xxhash64",
            types = "any, any...",
            about = "A 64-bit xxHash of the values.",
            example = "xxhash64(1) => -6698625589789238999")
    static Expression bindXxHash(Binding call) {
        return bindHash(call);
    }

    @Scalar(names = "hash", types = "any... -> int", nulls = Nulls.NEVER)
    static Kernel murmur3(Site site) {
        return new Hashes(HashAlgorithm.MURMUR3, site);
    }

    @Scalar(names = "xxhash64", types = "any... -> bigint", nulls = Nulls.NEVER)
    static Kernel xxHash(Site site) {
        return new Hashes(HashAlgorithm.XXH64, site);
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        long[] hashes = scratch.longs(count);
        Arrays.fill(hashes, 0, count, SEED);
        for (int a = 0; a < arguments.size(); a++) {
            DataType type = site.type(a);
            FlatVector values = arguments.get(a).flatten(scratch);
            if (values instanceof LongVector longs
                    && longs.nulls() == null
                    && (type == SimpleType.INT || type == SimpleType.LONG)) {
                for (int i = 0; i < count; i++) {
                    long value = longs.values()[i];
                    hashes[i] = type == SimpleType.INT
                            ? algorithm.ofInt((int) value, hashes[i])
                            : algorithm.ofLong(value, hashes[i]);
                }
            } else {
                for (int i = 0; i < count; i++) {
                    hashes[i] = hash(type, values, i, hashes[i]);
                }
            }
        }
        return new LongVector(hashes, null, count);
    }

    private long hash(DataType type, Vector vector, int position, long seed) {
        FlatVector entries = Vectors.entries(vector);
        int row = Vectors.entryOf(vector, position);
        long hash = seed;
        if (entries.isNull(row)) {
            return seed;
        } else if (type == SimpleType.CALENDAR_INTERVAL) {
            Int128 words = new Int128().setEntry(entries, row);
            hash = algorithm.ofInt(CalendarInterval.days(words.high()), algorithm.ofLong(words.low(), seed));
            return algorithm.ofInt(CalendarInterval.months(words.high()), hash);
        } else if (type.layout() == Layout.INT128) {
            byte[] digits = new Int128()
                    .setEntry(entries, row)
                    .toDecimal(0)
                    .toBigInteger()
                    .toByteArray();
            return algorithm.ofBytes(digits, 0, digits.length, seed);
        } else if (entries instanceof LongVector longs) {
            return hashEntry(type, longs.values()[row], seed);
        } else if (entries instanceof BytesVector strings) {
            return algorithm.ofBytes(strings.data(), strings.starts()[row], strings.lengths()[row], seed);
        } else if (entries instanceof ListVector lists) {
            for (int i = 0; i < lists.lengths()[row]; i++) {
                hash = hash(((ArrayType) type).element(), lists.elements(), lists.starts()[row] + i, hash);
            }
        } else if (entries instanceof StructVector structs) {
            for (int i = 0; i < structs.fields().size(); i++) {
                hash = hash(
                        ((StructType) type).fields().get(i).type(),
                        structs.fields().get(i),
                        row,
                        hash);
            }
        }
        return hash;
    }

    private long hashEntry(DataType type, long entry, long seed) {
        if (type.isFloating()) {
            double value = Double.longBitsToDouble(entry) + 0.0;
            return type == SimpleType.FLOAT
                    ? algorithm.ofInt(Float.floatToIntBits((float) value), seed)
                    : algorithm.ofLong(Double.doubleToLongBits(value), seed);
        }
        boolean isInt = type == SimpleType.BOOLEAN || type == SimpleType.DATE || Types.bits(type) < Long.SIZE;
        return isInt ? algorithm.ofInt((int) entry, seed) : algorithm.ofLong(entry, seed);
    }
}
