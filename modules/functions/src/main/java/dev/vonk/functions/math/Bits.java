package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;

/// Functions of the bits of integers, which a `long` holds with their sign extended.
final class Bits {
    private static final int BITS_IN_BITMAP = 8 * 4096;

    private Bits() {}

    @Scalar(names = "&", types = "any, any", about = "The bits that both integers have.", example = "6 & 3 => 2")
    static Expression bindAnd(Binding call) {
        DataType common = Coercion.wider(
                call.type(0), call.type(1), call.mode(), call.mode().ansi());
        if (common == null || !(common.isIntegral() || common == SimpleType.NULL)) {
            throw call.mismatch(
                    call.type(0).equals(call.type(1)) ? "BINARY_OP_WRONG_TYPE" : "BINARY_OP_DIFF_TYPES",
                    "the operands must be integers");
        }
        DataType type = common == SimpleType.NULL ? SimpleType.INT : common;
        return call.with(call.cast(call.argument(0), type), call.cast(call.argument(1), type))
                .declared();
    }

    @Scalar(names = "|", types = "any, any", about = "The bits that either integer has.", example = "6 | 3 => 7")
    static Expression bindOr(Binding call) {
        return bindAnd(call);
    }

    @Scalar(names = "^", types = "any, any", about = "The bits that just one integer has.", example = "6 ^ 3 => 5")
    static Expression bindExclusiveOr(Binding call) {
        return bindAnd(call);
    }

    @Scalar(names = "&", types = "integral, integral -> $1")
    static long and(long left, long right) {
        return left & right;
    }

    @Scalar(names = "|", types = "integral, integral -> $1")
    static long or(long left, long right) {
        return left | right;
    }

    @Scalar(names = "^", types = "integral, integral -> $1")
    static long exclusiveOr(long left, long right) {
        return left ^ right;
    }

    @Scalar(names = "~", types = "integral -> $1", about = "The integer with each bit flipped.", example = "~0 => -1")
    static long not(long value) {
        return ~value;
    }

    @Scalar(
            names = {"shiftleft", "<<"},
            types = "int, int -> int",
            about = "The bits moved left.",
            example = "shiftleft(3, 2) => 12")
    static int shiftLeft(int value, int places) {
        return value << places;
    }

    @Scalar(
            names = {"shiftleft", "<<"},
            types = "bigint, int -> bigint")
    static long shiftLongLeft(long value, int places) {
        return value << places;
    }

    @Scalar(
            names = {"shiftright", ">>"},
            types = "int, int -> int",
            about = "The bits moved right, with the sign kept.",
            example = "shiftright(-8, 1) => -4")
    static int shiftRight(int value, int places) {
        return value >> places;
    }

    @Scalar(
            names = {"shiftright", ">>"},
            types = "bigint, int -> bigint")
    static long shiftLongRight(long value, int places) {
        return value >> places;
    }

    @Scalar(
            names = {"shiftrightunsigned", ">>>"},
            types = "int, int -> int",
            about = "The bits moved right, with zeros coming in.",
            example = "shiftrightunsigned(-1, 28) => 15")
    static int shiftUnsigned(int value, int places) {
        return value >>> places;
    }

    @Scalar(
            names = {"shiftrightunsigned", ">>>"},
            types = "bigint, int -> bigint")
    static long shiftLongUnsigned(long value, int places) {
        return value >>> places;
    }

    @Scalar(
            names = "bit_count",
            types = "any",
            about = "The number of bits that are set.",
            example = "bit_count(7) => 3")
    static Expression bindCount(Binding call) {
        if (call.type(0) instanceof StringType) {
            throw call.unexpectedType(0, "an integer or a BOOLEAN");
        }
        return call.declared();
    }

    @Scalar(names = "bit_count", types = "integral|boolean -> int")
    static int count(long value) {
        return Long.bitCount(value);
    }

    record Size(int bits) {
        static Size of(Site site) {
            return new Size(Types.bits(site.type(0)));
        }
    }

    @Scalar(
            names = {"bit_get", "getbit"},
            types = "integral, int -> tinyint",
            fails = Fails.IN_ANY_MODE,
            about = "The bit at a position, where the lowest is 0.",
            example = "bit_get(4, 2) => 1")
    static long get(Size size, long value, int position) {
        if (position < 0 || position >= size.bits) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE",
                    "An integer of " + size.bits + " bits has no bit " + position + ".");
        }
        return value >> position & 1;
    }

    @Scalar(
            names = "bitmap_bucket_number",
            types = "bigint -> bigint",
            about = "Which bitmap of 32,768 bits a number belongs in.",
            example = "bitmap_bucket_number(32769) => 2")
    static long bucketNumber(long value) {
        return value > 0 ? 1 + (value - 1) / BITS_IN_BITMAP : value / BITS_IN_BITMAP;
    }

    @Scalar(
            names = "bitmap_bit_position",
            types = "bigint -> bigint",
            about = "Which bit stands for a number in its bitmap.",
            example = "bitmap_bit_position(32770) => 1")
    static long bitPosition(long value) {
        return (value > 0 ? value - 1 : -value) % BITS_IN_BITMAP;
    }

    @Scalar(
            names = "bitmap_count",
            types = "any",
            about = "The number of bits set in a bitmap.",
            example = "bitmap_count(X'0F01') => 5")
    static Expression bindBitmapCount(Binding call) {
        if (call.type(0) != SimpleType.BINARY) {
            throw call.unexpectedType(0, "BINARY");
        }
        return call.declared();
    }

    @Scalar(names = "bitmap_count", types = "binary -> bigint")
    static long bitmapCount(Text bitmap) {
        long count = 0;
        for (int i = 0; i < bitmap.length(); i++) {
            count += Integer.bitCount(bitmap.at(i) & 0xFF);
        }
        return count;
    }
}
