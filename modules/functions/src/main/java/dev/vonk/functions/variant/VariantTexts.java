package dev.vonk.functions.variant;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Gives the texts of CSV and XML, which have no types, the type that each looks like in a variant.
public final class VariantTexts {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,60}\\.?\\d{0,60}|\\.\\d{1,60})([eE][+-]?\\d{1,3})?");
    private static final DataType DECIMAL = new DecimalType(DecimalType.MAX_PRECISION, 0);
    private static final List<DataType> ALONE = List.of(SimpleType.BOOLEAN, SimpleType.LONG, DECIMAL);

    private final Formats formats;
    private final List<DataType> inColumn;
    private int firstGuess;

    public VariantTexts(Formats formats, Mode mode) {
        this.formats = formats;
        inColumn = List.of(
                SimpleType.LONG,
                DECIMAL,
                SimpleType.DATE,
                mode.timestampType(),
                SimpleType.TIMESTAMP,
                SimpleType.BOOLEAN);
    }

    /// For the values of one CSV column: a guess that has failed once is not tried again.
    public void addInColumn(@Nullable Text text, VariantBuilder out) {
        firstGuess = add(text, inColumn, firstGuess, out);
    }

    public void addAlone(@Nullable Text text, VariantBuilder out) {
        var _ = add(text, ALONE, 0, out);
    }

    /// Returns which guess it took.
    private int add(@Nullable Text text, List<DataType> guesses, int first, VariantBuilder out) {
        if (text == null) {
            out.primitive(VariantEncoding.NULL, 0);
            return first;
        }
        for (int guess = first; guess < guesses.size(); guess++) {
            if (guesses.get(guess) == DECIMAL
                    ? addDecimal(text.toString(), out)
                    : addAs(guesses.get(guess), text, out)) {
                return guess;
            }
        }
        out.bytes(text, false);
        return guesses.size();
    }

    private boolean addAs(DataType type, Text text, VariantBuilder out) {
        if (!formats.reads(type, text)) {
            return false;
        }
        out.stored((SimpleType) type, formats.lastRead(type));
        return true;
    }

    private static boolean addDecimal(String written, VariantBuilder out) {
        if (!NUMBER.matcher(written).matches() || !(Inference.decimal(written) instanceof DecimalType type)) {
            return false;
        }
        Int128 unscaled = new Int128();
        var _ = unscaled.setDecimal(new BigDecimal(written).setScale(type.scale()), type.precision());
        out.decimal(unscaled, type.scale());
        return true;
    }
}
