package dev.vonk.sql;

import dev.vonk.data.type.StructType;
import dev.vonk.rdd.Tuple2;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;

@SuppressWarnings("MemberName") // Spark's names.
public final class Encoders {
    private Encoders() {}

    public static Encoder<Boolean> BOOLEAN() {
        return of(Boolean.class);
    }

    public static Encoder<Integer> INT() {
        return of(Integer.class);
    }

    public static Encoder<Long> LONG() {
        return of(Long.class);
    }

    public static Encoder<Float> FLOAT() {
        return of(Float.class);
    }

    public static Encoder<Double> DOUBLE() {
        return of(Double.class);
    }

    public static Encoder<BigDecimal> DECIMAL() {
        return of(BigDecimal.class);
    }

    public static Encoder<String> STRING() {
        return of(String.class);
    }

    public static Encoder<byte[]> BINARY() {
        return of(byte[].class);
    }

    public static Encoder<LocalDate> LOCALDATE() {
        return of(LocalDate.class);
    }

    public static Encoder<Instant> INSTANT() {
        return of(Instant.class);
    }

    /// A column for each property that has a getter and a setter, in the order of their names.
    public static <T> Encoder<T> bean(Class<T> type) {
        return of(type);
    }

    /// A column for each component.
    public static <T extends Record> Encoder<T> record(Class<T> type) {
        return of(type);
    }

    public static Encoder<Row> row(StructType schema) {
        return new Encoder<>(() -> ClassBindings.plain(schema, true));
    }

    /// The columns `_1` and `_2`.
    public static <A, B> Encoder<Tuple2<A, B>> tuple(Encoder<A> first, Encoder<B> second) {
        return Encoder.pair(first, second);
    }

    private static <T> Encoder<T> of(Class<T> type) {
        return new Encoder<>(() -> ClassBindings.of(type));
    }
}
