package dev.vonk.syntax;

import dev.vonk.data.error.VonkException;
import java.util.Arrays;
import java.util.Locale;

public enum ExplainMode {
    SIMPLE,
    EXTENDED,
    FORMATTED,
    COST,
    CODEGEN,
    /// Runs the statement, and shows what each operator measured.
    ANALYZE;

    /// In any letter case.
    public static ExplainMode named(String name) {
        return Arrays.stream(values())
                .filter(mode -> mode.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> VonkException.analysis(
                        "INVALID_PARAMETER_VALUE",
                        "There is no explain mode '" + name + "'. Choose from "
                                + Arrays.toString(values()).toLowerCase(Locale.ROOT) + "."));
    }
}
