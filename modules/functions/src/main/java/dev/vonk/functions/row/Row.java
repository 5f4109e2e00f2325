package dev.vonk.functions.row;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Site;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The row at hand, for a function that does more than map values to a value. The methods that end a row return a
/// number, so that a function can write `return row.returnNull()`.
public final class Row {
    private final boolean ansi;
    private final boolean failureThrows;
    private final List<Vector> arguments;
    private final int count;
    private final Scratch scratch;
    private final Int128 decimal = new Int128();
    private long @Nullable [] nulls;
    private boolean needsWide;
    private int index;

    public Row(Site site, boolean failsInAnyMode, List<Vector> arguments, int count, Scratch scratch) {
        this.ansi = site.mode().ansi() || site.tries();
        this.failureThrows = (ansi || failsInAnyMode) && !site.tries();
        this.arguments = arguments;
        this.count = count;
        this.scratch = scratch;
    }

    public boolean ansi() {
        return ansi;
    }

    /// Whether an argument is null. Only a function that is not strict meets one.
    public boolean isNull(int argument) {
        return arguments.get(argument).isNull(index);
    }

    /// A place for a decimal result, for a function that has no such argument to change.
    public Int128 decimal() {
        return decimal;
    }

    public int returnNull() {
        if (nulls == null) {
            nulls = scratch.bitmap(count);
        }
        Bitmaps.set(nulls, index);
        return 0;
    }

    /// Throws, or makes the result null where the mode or a `try_` name asks for that.
    public int fail(Supplier<VonkException> error) {
        if (failureThrows) {
            throw error.get();
        }
        return returnNull();
    }

    /// As [#fail], except that with ANSI off the result is `wrapped`.
    public long overflow(long wrapped, Supplier<VonkException> error) {
        return ansi || failureThrows ? fail(error) : wrapped;
    }

    /// Has the whole batch done again by the method that the declaration names as `wide`.
    public int widen() {
        needsWide = true;
        return 0;
    }

    /// For loops.
    public void moveTo(int row) {
        index = row;
    }

    /// For loops: the rows that the function made null.
    public long @Nullable [] nulls() {
        return nulls;
    }

    /// For loops: whether the function called [#widen].
    public boolean needsWide() {
        return needsWide;
    }
}
