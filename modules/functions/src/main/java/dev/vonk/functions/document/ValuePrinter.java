package dev.vonk.functions.document;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.datetime.Calendar;
import dev.vonk.functions.row.Numerals;
import dev.vonk.functions.row.TextWriter;

/// Prints the values of one type that is not nested. As with [ValueParser], the usual types take no virtual call.
public final class ValuePrinter {
    /// Prints any value of a type.
    interface General {
        void print(FlatVector values, int row, TextWriter out);
    }

    private static final int OTHER = 0;
    private static final int STRING = 1;
    private static final int INTEGER = 2;
    private static final int DOUBLE = 3;
    private static final int DECIMAL = 4;
    private static final int DATE = 5;
    /// With more places, a tiny decimal has an exponent.
    private static final int MOST_PLAIN_PLACES = 6;

    private final int kind;
    private final int scale;
    private final General general;

    ValuePrinter(DataType type, boolean isoDates, General general) {
        this.general = general;
        scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        kind = switch (type) {
            case StringType _ -> STRING;
            case SimpleType.DOUBLE -> DOUBLE;
            case SimpleType.DATE -> isoDates ? DATE : OTHER;
            case DecimalType _ -> scale <= MOST_PLAIN_PLACES ? DECIMAL : OTHER;
            default -> type.isIntegral() ? INTEGER : OTHER;
        };
    }

    /// Whether all that is printed is letters, digits, signs and points, which no usual syntax has to escape.
    public boolean isPlain() {
        return kind > STRING;
    }

    /// Prints a value that is not null.
    public void print(FlatVector values, int row, TextWriter out) {
        if (kind == STRING) {
            BytesVector strings = (BytesVector) values;
            out.append(strings.data(), strings.starts()[row], strings.lengths()[row]);
        } else if (kind == OTHER || !(values instanceof LongVector longs) || !printPlain(longs.values()[row], out)) {
            general.print(values, row, out);
        }
    }

    private boolean printPlain(long value, TextWriter out) {
        switch (kind) {
            case INTEGER -> Numerals.writeInteger(out, value, 1);
            case DOUBLE -> Numerals.writeDouble(out, Double.longBitsToDouble(value));
            case DECIMAL -> Numerals.writeDecimal(out, value, scale);
            default -> {
                long civil = Calendar.civil(value);
                if (Calendar.year(civil) < 0 || Calendar.year(civil) > 9999) {
                    return false;
                }
                Numerals.writeDate(out, Calendar.year(civil), Calendar.month(civil), Calendar.day(civil));
            }
        }
        return true;
    }
}
