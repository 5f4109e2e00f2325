package dev.vonk.functions.json;

import dev.vonk.data.vector.ByteWords;
import org.jspecify.annotations.Nullable;

/// The bytes from the end of one member of an object to the colon of the next, as they stood in an earlier document.
/// Documents mostly repeat them, and comparing is much quicker than parsing.
final class Label {
    private static final int LONGEST = 3 * Long.BYTES;

    private long first;
    private long second;
    private long third;
    private long firstMask;
    private long secondMask;
    private long thirdMask;
    private boolean opensObject;

    /// 0 if none is known.
    int length;
    /// Where the name lies in it.
    int nameStart;

    int nameEnd;
    /// Where the name was last looked up, and with what result.
    @Nullable
    FieldNames searched;

    int found;

    boolean standsAt(byte[] data, int at, int end, boolean opens) {
        return length > 0
                && length <= end - at
                && at <= data.length - LONGEST
                && opens == opensObject
                && ((ByteWords.get(data, at) ^ first) & firstMask
                                | (ByteWords.get(data, at + Long.BYTES) ^ second) & secondMask
                                | (ByteWords.get(data, at + 2 * Long.BYTES) ^ third) & thirdMask)
                        == 0;
    }

    void learn(byte[] data, int from, int to, boolean opens, int nameFrom, int nameTo) {
        if (to - from > LONGEST || from > data.length - LONGEST) {
            return;
        }
        searched = null;
        length = to - from;
        opensObject = opens;
        nameStart = nameFrom - from;
        nameEnd = nameTo - from;
        first = ByteWords.get(data, from);
        second = ByteWords.get(data, from + Long.BYTES);
        third = ByteWords.get(data, from + 2 * Long.BYTES);
        firstMask = mask(length);
        secondMask = mask(length - Long.BYTES);
        thirdMask = mask(length - 2 * Long.BYTES);
    }

    private static long mask(int bytes) {
        return bytes >= Long.BYTES ? -1 : (1L << Byte.SIZE * Math.max(0, bytes)) - 1;
    }
}
