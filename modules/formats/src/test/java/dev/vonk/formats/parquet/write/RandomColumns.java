package dev.vonk.formats.parquet.write;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.Folders;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Random types, and vectors of them in every form that an operator may hand to a writer.
public final class RandomColumns {
    private static final List<SimpleType> STORABLE =
            List.copyOf(EnumSet.complementOf(EnumSet.of(SimpleType.CALENDAR_INTERVAL, SimpleType.VARIANT)));

    private static final double[] ODD_DOUBLES = {Double.NaN, 0.0, -0.0, Double.NEGATIVE_INFINITY, 1e300};
    private static final String[] PIECES = {"", "a", "zz", "é", "\u007f", "ÿ", "\uD83D\uDE00", "x".repeat(31)};

    private final Random random;
    private final double nullShare;
    private final Map<DataType, FlatVector> dictionaries = new HashMap<>();

    public RandomColumns(Random random) {
        this.random = random;
        nullShare = List.of(0.0, 0.1, 0.95).get(random.nextInt(3));
    }

    public StructType struct(int depth) {
        return Folders.schema(
                Stream.generate(() -> type(depth)).limit(random.nextInt(1, 5)).toArray(DataType[]::new));
    }

    private DataType type(int depth) {
        return switch (random.nextInt(depth > 0 ? 11 : 8)) {
            case 0, 1 -> StringType.STRING;
            case 2 -> {
                int precision = random.nextInt(1, 39);
                yield new DecimalType(precision, random.nextInt(precision));
            }
            case 3 -> random.nextBoolean() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND;
            case 8 -> new ArrayType(type(depth - 1), true);
            case 9 -> new MapType(SimpleType.INT, type(depth - 1), true);
            case 10 -> struct(depth - 1);
            default -> STORABLE.get(random.nextInt(STORABLE.size()));
        };
    }

    public Vector vector(DataType type, int size) {
        return switch (random.nextInt(6)) {
            case 0 -> new ConstantVector(flat(type, 1), size);
            case 1, 2 -> {
                FlatVector dictionary = dictionaries.computeIfAbsent(type, _ -> flat(type, random.nextInt(1, 60)));
                int[] ids = random.ints(size, 0, dictionary.size()).toArray();
                if (random.nextBoolean()) {
                    Arrays.sort(ids);
                }
                yield new DictionaryVector(dictionary, ids, size);
            }
            default -> reencodeInside(flat(type, size));
        };
    }

    private FlatVector flat(DataType type, int size) {
        return Values.toVector(
                type, Stream.generate(() -> value(type)).limit(size).toList());
    }

    private FlatVector reencodeInside(FlatVector vector) {
        return switch (vector) {
            case StructVector struct ->
                new StructVector(
                        struct.fields().stream().map(this::reversedDictionary).toList(), struct.nulls(), struct.size());
            case ListVector lists ->
                new ListVector(
                        reversedDictionary(lists.elements()),
                        lists.starts(),
                        lists.lengths(),
                        lists.nulls(),
                        lists.size());
            default -> vector;
        };
    }

    private Vector reversedDictionary(Vector vector) {
        int size = vector.size();
        int[] ids = IntStream.range(0, size).map(i -> size - 1 - i).toArray();
        return new DictionaryVector(((FlatVector) vector).take(ids, size, new Scratch()), ids, size);
    }

    private Object value(DataType type) {
        if (random.nextDouble() < nullShare) {
            return null;
        }
        return switch (type) {
            case SimpleType.NULL, SimpleType.CALENDAR_INTERVAL, SimpleType.VARIANT -> null;
            case TimeType _ -> null;
            case SimpleType.BOOLEAN -> random.nextBoolean();
            case SimpleType.BYTE -> signed(8);
            case SimpleType.SHORT -> signed(16);
            case SimpleType.INT -> signed(32);
            case SimpleType.LONG -> signed(64);
            case SimpleType.DATE -> signed(20);
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> signed(56);
            case SimpleType.FLOAT -> (double) (float) floating();
            case SimpleType.DOUBLE -> floating();
            case SimpleType.BINARY -> {
                byte[] bytes = new byte[random.nextInt(random.nextBoolean() ? 10 : 100)];
                random.nextBytes(bytes);
                yield new Bytes(bytes);
            }
            case StringType _ ->
                Bytes.of(String.join(
                        "",
                        random.ints(random.nextInt(12), 0, PIECES.length)
                                .mapToObj(i -> PIECES[i])
                                .toList()));
            case IntervalType interval -> signed(interval.countsMonths() ? 32 : 64);
            case DecimalType(int precision, int scale) -> {
                BigInteger digits = new BigInteger(130, random).mod(BigInteger.TEN.pow(precision));
                yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
            }
            case ArrayType array ->
                Stream.generate(() -> value(array.element()))
                        .limit(random.nextInt(4))
                        .toList();
            case MapType map -> {
                List<Object> entries = new ArrayList<>();
                for (long key = random.nextInt(4); key > 0; key--) {
                    entries.add(Folders.row(
                            map.key() instanceof StringType ? Bytes.of("k" + key) : key, value(map.value())));
                }
                yield entries;
            }
            case StructType struct -> struct.types().stream().map(this::value).toList();
        };
    }

    private long signed(int bits) {
        return random.nextLong() >> 64 - bits;
    }

    private double floating() {
        return random.nextInt(200) == 0 ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)] : random.nextGaussian();
    }
}
