package dev.vonk.engine.operators;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;

/// Keys that between them take each path of the hash tables and of the sort.
@SuppressWarnings("ImmutableEnumChecker")
enum KeyKind {
    DENSE(SimpleType.INT, n -> n - 5L),
    SPARSE(SimpleType.LONG, n -> n == 0 ? Long.MIN_VALUE : n == 1 ? Long.MAX_VALUE : n * 0x9E3779B97F4A7C15L),
    DOUBLE(
            SimpleType.DOUBLE,
            n -> n < 4
                    ? List.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY).get(n)
                    : (n - 9) / 4.0),
    WIDE(new DecimalType(38, 2), n -> new BigDecimal(BigInteger.valueOf(n - 7L).shiftLeft(n % 3 * 40), 2)),
    SHORT_STRING(StringType.STRING, n -> Bytes.of("\0".repeat(n % 3) + (n < 3 ? "" : "é" + n / 3))),
    LONG_STRING(StringType.STRING, n -> Bytes.of("x".repeat(n % 4 * 50) + n / 4)),
    ARRAY(
            new ArrayType(SimpleType.INT, true),
            n -> Arrays.asList(n / 3 % 5L, n % 2 == 0 ? null : (Object) (long) n)
                    .subList(0, n % 3));

    final DataType type;

    private final IntFunction<Object> values;

    KeyKind(DataType type, IntFunction<Object> values) {
        this.type = type;
        this.values = values;
    }

    /// Rows of a key of each kind, sometimes null, and then the row's number.
    static List<List<Object>> table(List<KeyKind> kinds, int mostRows, Random random) {
        int distinct = 1 + random.nextInt(random.nextBoolean() ? 8 : mostRows);
        double nulls = random.nextBoolean() ? 0 : 0.1;
        List<List<Object>> rows = new ArrayList<>();
        for (int left = random.nextInt(8) == 0 ? random.nextInt(2) : random.nextInt(mostRows); left > 0; left--) {
            List<Object> row = new ArrayList<>();
            kinds.forEach(
                    kind -> row.add(random.nextDouble() < nulls ? null : kind.values.apply(random.nextInt(distinct))));
            row.add((long) rows.size());
            rows.add(row);
        }
        return rows;
    }

    static List<DataType> types(List<KeyKind> kinds) {
        List<DataType> types = new ArrayList<>();
        kinds.forEach(kind -> types.add(kind.type));
        types.add(SimpleType.LONG);
        return types;
    }
}
