package dev.vonk.engine.random;

import java.math.BigDecimal;

/// The types of the generated values. Each has a few values, so that keys meet, and sums of them are exact.
enum Kind {
    INTEGER,
    DECIMAL,
    DOUBLE,
    TEXT,
    DATE;

    /// Mostly integers.
    static Kind any(Dice dice) {
        return dice.oneIn(3) ? values()[dice.below(values().length)] : INTEGER;
    }

    boolean isNumber() {
        return this != TEXT && this != DATE;
    }

    String literal(Dice dice) {
        return switch (this) {
            case INTEGER -> dice.oneIn(12) ? dice.pick("(-1)", "9", "70") : String.valueOf(dice.below(5));
            case DECIMAL -> BigDecimal.valueOf(50L * dice.below(7), 2).toString();
            case DOUBLE -> dice.below(6) / 2.0 + "E0";
            case TEXT -> dice.pick("''", "'a'", "'ab'", "'b'", "'Ab'", "'é'", "'a rather long text'");
            case DATE -> dice.pick("DATE '2023-12-31'", "DATE '2024-01-01'", "DATE '2024-01-02'", "DATE '2024-02-29'");
        };
    }
}
