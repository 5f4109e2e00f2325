package dev.vonk.functions.loop;

import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
/// How a parameter or a result of a row method relates to vectors, as told by its Java type.

public enum Carrier {
    /// `long`, `int`, `boolean`, `double` or `float`: an entry of a `long[]`.
    NUMBER,
    /// A [Text] over starts and lengths.
    TEXT,
    /// An [Int128] over high and low halves.
    WIDE,
    ROW,
    /// A [TextWriter]. The method then returns nothing.
    WRITER,
    /// Anything else: prepared once for each call and task.
    STATE;

    static Carrier of(Class<?> type) {
        if (type == void.class || type == TextWriter.class) {
            return WRITER;
        } else if (type.isPrimitive()) {
            return NUMBER;
        }
        return type == Text.class ? TEXT : type == Int128.class ? WIDE : type == Row.class ? ROW : STATE;
    }

    /// Whether it stands for an argument of the SQL function.
    boolean isArgument() {
        return this == NUMBER || this == TEXT || this == WIDE;
    }
}
