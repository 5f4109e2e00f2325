package dev.vonk.functions.document;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;

/// Reads texts as values of one type. It is one class for all types, so that a loop over the columns of a record makes
/// no virtual call for a value in its [plain form][PlainValues].
public final class ValueParser {
    /// Reads every form of a type.
    public interface General {
        boolean parse(Text text, Sink out, int row);
    }

    private static final int OTHER = 0;
    private static final int BYTES = 1;
    private static final int INTEGER = 2;
    private static final int DOUBLE = 3;
    private static final int DECIMAL = 4;
    private static final int DATE = 5;

    private final int kind;
    /// For an integer: the bits of a `long` that the type lacks.
    private final int spareBits;
    private final int precision;
    private final int scale;
    private final General general;

    /// @param takesPlain whether a plain form means what it usually does
    public ValueParser(DataType type, boolean takesPlain, General general) {
        this.general = general;
        spareBits = type.isIntegral() ? Long.SIZE - Types.bits(type) : 0;
        precision = type instanceof DecimalType decimal ? decimal.precision() : 0;
        scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        kind = !takesPlain
                ? OTHER
                : switch (type) {
                    case SimpleType.DOUBLE -> DOUBLE;
                    case SimpleType.DATE -> DATE;
                    case DecimalType _ -> DECIMAL;
                    default -> type.isIntegral() ? INTEGER : type.layout() == Layout.BYTES ? BYTES : OTHER;
                };
    }

    /// Returns false, and sets nothing, if the text is no such value. May narrow `text`.
    public boolean parse(Text text, Sink out, int row) {
        if (kind == BYTES) {
            out.setBytes(row, text);
            return true;
        }
        long value = plain(text);
        if (value == PlainValues.NONE) {
            return general.parse(text, out, row);
        }
        out.setNumber(row, value);
        return true;
    }

    /// Whether the text is a value in its plain form.
    public boolean isPlain(Text text) {
        return plain(text) != PlainValues.NONE;
    }

    private long plain(Text text) {
        return switch (kind) {
            case INTEGER -> {
                long value = PlainValues.integer(text);
                yield value << spareBits >> spareBits == value ? value : PlainValues.NONE;
            }
            case DOUBLE -> PlainValues.floating(text);
            case DECIMAL -> PlainValues.unscaled(text, precision, scale);
            case DATE -> PlainValues.date(text);
            default -> PlainValues.NONE;
        };
    }
}
