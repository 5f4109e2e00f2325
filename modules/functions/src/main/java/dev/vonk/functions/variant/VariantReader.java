package dev.vonk.functions.variant;

import static dev.vonk.functions.variant.VariantEncoding.*;

import dev.vonk.data.Variants;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import java.math.BigDecimal;

/// Looks into one variant at a time, in place. A value is known by the position of its first byte. Clients can send
/// any bytes as a variant, so every read is checked against the variant's end.
final class VariantReader {
    enum Kind {
        NULL,
        BOOLEAN,
        LONG,
        DOUBLE,
        FLOAT,
        DECIMAL,
        DATE,
        TIMESTAMP,
        TIMESTAMP_NTZ,
        STRING,
        BINARY,
        OBJECT,
        ARRAY
    }

    private byte[] data = new byte[0];
    private int start;
    private int end;

    /// Turns to a variant, and returns its outermost value.
    int open(Text variant) {
        data = variant.data();
        start = variant.start();
        end = start + variant.length();
        return Variants.valueStart(data, start, end);
    }

    Kind kind(int at) {
        int header = unsigned(at, 1);
        return switch (header & 3) {
            case OBJECT -> Kind.OBJECT;
            case ARRAY -> Kind.ARRAY;
            case SHORT_STRING -> Kind.STRING;
            default -> {
                require(at + 1L + width(header >> 2) <= end);
                yield switch (header >> 2) {
                    case NULL -> Kind.NULL;
                    case TRUE, FALSE -> Kind.BOOLEAN;
                    case DOUBLE -> Kind.DOUBLE;
                    case FLOAT -> Kind.FLOAT;
                    case DECIMAL4, DECIMAL8, DECIMAL16 -> Kind.DECIMAL;
                    case DATE -> Kind.DATE;
                    case TIMESTAMP -> Kind.TIMESTAMP;
                    case TIMESTAMP_NTZ -> Kind.TIMESTAMP_NTZ;
                    case BINARY -> Kind.BINARY;
                    case STRING -> Kind.STRING;
                    default -> Kind.LONG;
                };
            }
        };
    }

    /// The SQL type of a value that is no container.
    DataType type(int at) {
        return switch (kind(at)) {
            case NULL -> SimpleType.NULL;
            case BOOLEAN -> SimpleType.BOOLEAN;
            case LONG -> SimpleType.LONG;
            case DOUBLE -> SimpleType.DOUBLE;
            case FLOAT -> SimpleType.FLOAT;
            case DECIMAL -> DecimalType.of(decimal(at));
            case DATE -> SimpleType.DATE;
            case TIMESTAMP -> SimpleType.TIMESTAMP;
            case TIMESTAMP_NTZ -> SimpleType.TIMESTAMP_NTZ;
            case STRING -> StringType.STRING;
            case BINARY -> SimpleType.BINARY;
            case OBJECT, ARRAY -> SimpleType.VARIANT;
        };
    }

    /// A boolean, an integer, a floating-point number, a date or a timestamp, as a vector holds it.
    long stored(int at) {
        int id = id(at);
        return switch (id) {
            case TRUE, FALSE -> id == TRUE ? 1 : 0;
            case FLOAT -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) signed(at + 1, 4)));
            default -> signed(at + 1, width(id));
        };
    }

    /// Sets `unscaled` to a decimal's digits, and returns its scale.
    int decimal(int at, Int128 unscaled) {
        int width = width(id(at)) - 1;
        long low = signed(at + 2, Math.min(width, 8));
        unscaled.set(width > 8 ? signed(at + 10, 8) : low >> 63, low);
        int scale = unsigned(at + 1, 1);
        require(scale <= DecimalType.MAX_PRECISION && unscaled.fits(DecimalType.MAX_PRECISION));
        return scale;
    }

    /// With no zeros at the end of its fraction, which is how Spark sees it.
    BigDecimal decimal(int at) {
        Int128 unscaled = new Int128();
        int scale = decimal(at, unscaled);
        BigDecimal value = unscaled.toDecimal(scale).stripTrailingZeros();
        return value.scale() < 0 ? value.setScale(0) : value;
    }

    /// A string's or a binary value's bytes.
    Text bytes(int at) {
        return (data[at] & 3) == SHORT_STRING ? range(at + 1, id(at)) : range(at + 5, unsigned(at + 1, 4));
    }

    /// All the bytes of a value that is no container.
    Text encoded(int at) {
        Kind kind = kind(at);
        if (kind != Kind.STRING && kind != Kind.BINARY) {
            return range(at, 1 + width(id(at)));
        }
        Text content = bytes(at);
        return range(at, content.start() + content.length() - at);
    }

    /// The number of a container's members.
    int size(int at) {
        int size = unsigned(at + 1, countWidth(at));
        require(size < end - at);
        return size;
    }

    int child(int at, int position) {
        int size = size(at);
        int offsetWidth = (id(at) & 3) + 1;
        long offsets = at + 1L + countWidth(at) + (long) size * idWidth(at);
        long child =
                offsets + (size + 1L) * offsetWidth + unsigned(offsets + (long) position * offsetWidth, offsetWidth);
        require(child < end);
        return (int) child;
    }

    Text key(int at, int position) {
        int id = unsigned(at + 1L + countWidth(at) + (long) position * idWidth(at), idWidth(at));
        int width = (data[start] >> 6 & 3) + 1;
        int keys = unsigned(start + 1, width);
        require(id < keys);
        int from = unsigned(start + 1 + (id + 1L) * width, width);
        int to = unsigned(start + 1 + (id + 2L) * width, width);
        return range(start + 1 + (keys + 2L) * width + from, to - from);
    }

    /// An object's member, or -1. Writers differ on the order of keys outside ASCII, so those are searched one by
    /// one.
    int member(int at, Text name) {
        boolean ordered = name.isAscii();
        int low = 0;
        int high = size(at) - 1;
        while (low <= high) {
            int middle = ordered ? low + high >>> 1 : low;
            int order = key(at, middle).compare(name);
            if (order == 0) {
                return child(at, middle);
            } else if (order < 0 || !ordered) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    private int id(int at) {
        return (data[at] & 0xFF) >> 2;
    }

    private int countWidth(int at) {
        return (id(at) >> ((data[at] & 3) == OBJECT ? 4 : 2) & 1) == 0 ? 1 : 4;
    }

    private int idWidth(int at) {
        return (data[at] & 3) == OBJECT ? (id(at) >> 2 & 3) + 1 : 0;
    }

    private Text range(long from, int length) {
        require(length >= 0 && from + length <= end);
        return new Text(data).moveTo((int) from, length);
    }

    private int unsigned(long at, int width) {
        require(at + width <= end);
        int number = Variants.unsigned(data, (int) at, width);
        require(number >= 0);
        return number;
    }

    private long signed(int at, int width) {
        long number = data[at + width - 1];
        for (int i = width - 2; i >= 0; i--) {
            number = number << 8 | (data[at + i] & 0xFF);
        }
        return number;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw Variants.malformed();
        }
    }
}
