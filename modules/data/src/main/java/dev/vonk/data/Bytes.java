package dev.vonk.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/// A string or binary value outside a vector. Spark's strings may hold invalid UTF-8, which a `String` cannot.
public record Bytes(byte[] array) implements Comparable<Bytes> {
    public static Bytes of(String text) {
        return new Bytes(text.getBytes(UTF_8));
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(array, other.array);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(array);
    }

    @Override
    public String toString() {
        return new String(array, UTF_8);
    }
}
