package dev.vonk.engine.rdd.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// The byte before each encoded value.
final class Tag {
    static final byte NULL = 0;
    static final byte INT = 1;
    static final byte LONG = 2;
    static final byte DOUBLE = 3;
    static final byte LATIN_STRING = 4;
    static final byte WIDE_STRING = 5;
    static final byte BYTES = 6;
    static final byte PAIR = 7;
    static final byte BOOLEAN = 8;
    static final byte BYTE = 9;
    static final byte SHORT = 10;
    static final byte CHAR = 11;
    static final byte FLOAT = 12;
    static final byte INTS = 13;
    static final byte LONGS = 14;
    static final byte DOUBLES = 15;
    static final byte ARRAY = 16;
    static final byte GROUP = 17;
    static final byte LIST = 18;
    static final byte HASH_SET = 19;
    static final byte HASH_MAP = 20;
    static final byte ORDERED_MAP = 21;
    static final byte DECIMAL = 22;
    static final byte DATE = 23;
    static final byte INSTANT = 24;
    static final byte ROW = 25;
    static final byte CONSTANT = 26;
    static final byte FIELDS = 27;
    static final byte SERIALIZED = 28;

    static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Tag() {}
}
