package dev.vonk.functions.loop;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Expression;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Runs a row method over vectors: finds the loop for their shape, hands it their arrays, and wraps what it wrote.
final class LoopKernel implements Kernel {
    private final RowFunction function;
    private final Site site;
    private final boolean failsInAnyMode;
    private final List<Object> states;
    private final @Nullable Screen screen;
    private final @Nullable Shortcut shortcut;
    private final boolean strict;
    /// Arithmetic on whatever lies under a null is quicker than a test for each row.
    private final boolean computesNullRows;

    private @Nullable LoopKernel wide;
    private @Nullable Loop lastLoop;
    private int lastShape;

    LoopKernel(RowFunction function, Site site, boolean failsInAnyMode) {
        this.function = function;
        this.site = site;
        this.failsInAnyMode = failsInAnyMode;
        states = function.prepare(site);
        Object first = states.isEmpty() ? null : states.getFirst();
        screen = first instanceof Screen given ? given : null;
        shortcut = first instanceof Shortcut.Source source && function.result == Carrier.NUMBER
                ? source.shortcut(site)
                : null;
        strict = site.call().traits().strict();
        computesNullRows = !site.call().traits().canFail()
                && function.result == Carrier.NUMBER
                && Collections.frequency(function.carriers, Carrier.NUMBER) == function.carriers.size();
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        if (hasNullConstant(arguments)) {
            return ConstantVector.of(site.type(), null, count);
        } else if (needsWide(arguments)) {
            return wide().apply(arguments, count, scratch);
        }
        if (shortcut != null && shortcut.apply(arguments, count, scratch) instanceof long[] values) {
            return new LongVector(values, Vectors.anyNulls(arguments, count, scratch), count);
        } else if (screen != null) {
            Selection candidates = candidates(arguments, count, scratch);
            if (!candidates.isAll(count)) {
                return truths(arguments, selectAmong(arguments, candidates, candidates, scratch), count, scratch);
            }
        }
        Run run = new Run(arguments, count, scratch);
        FlatVector results = run.store();
        if (run.row == null) {
            return results;
        }
        return run.row.needsWide()
                ? wide().apply(arguments, count, scratch)
                : Vectors.addNulls(results, run.row.nulls(), scratch);
    }

    @Override
    public Selection select(List<Vector> arguments, Selection rows, Scratch scratch) {
        if (hasNullConstant(arguments) || function.carriers.contains(Carrier.ROW)) {
            return Kernel.super.select(arguments, rows, scratch);
        } else if (needsWide(arguments)) {
            return wide().select(arguments, rows, scratch);
        }
        Selection candidates = candidates(arguments, rows.count(), scratch);
        Selection named = candidates.isAll(rows.count()) ? rows : rows.narrow(candidates, scratch);
        return selectAmong(arguments, candidates, named, scratch);
    }

    private Selection candidates(List<Vector> arguments, int count, Scratch scratch) {
        return screen != null && arguments.getFirst() instanceof BytesVector strings
                ? screen.candidates(strings, scratch)
                : Selection.all(count);
    }

    /// Those of `rows` that pass, where the i-th of them has its arguments at the i-th of `candidates`.
    private Selection selectAmong(List<Vector> arguments, Selection candidates, Selection rows, Scratch scratch) {
        List<Vector> taken = screen == null
                ? arguments
                : new Batch(arguments, arguments.getFirst().size())
                        .take(candidates, scratch)
                        .columns();
        int[] kept = scratch.ints(rows.count());
        return new Selection(kept, rows.isEmpty() ? 0 : new Run(taken, rows.count(), scratch).loop(rows.rows(), kept));
    }

    private static Vector truths(List<Vector> arguments, Selection passed, int count, Scratch scratch) {
        long[] truths = scratch.longs(count);
        Arrays.fill(truths, 0, count, 0);
        for (int i = 0; i < passed.count(); i++) {
            truths[passed.rows()[i]] = 1;
        }
        return new LongVector(truths, Vectors.nulls(arguments.getFirst(), scratch), count);
    }

    /// The loop for a batch in which only the call's literals are constants, and nullable arguments have nulls.
    LoopShape expectedShape(boolean wantsSelection) {
        int constants = 0;
        boolean hasNulls = false;
        int nextArgument = 0;
        for (int i = 0; i < function.carriers.size(); i++) {
            if (function.carriers.get(i).isArgument()) {
                Expression argument = site.call().argument(function.passed.get(nextArgument++));
                constants |= argument instanceof Expression.Literal ? 1 << i : 0;
                hasNulls |= strict && argument.nullable();
            }
        }
        boolean selects = wantsSelection && !function.carriers.contains(Carrier.ROW);
        return function.shape(states, constants, nullRows(hasNulls, selects), selects);
    }

    private LoopShape.NullRows nullRows(boolean hasNulls, boolean selects) {
        return !hasNulls || (computesNullRows && !selects)
                ? LoopShape.NullRows.IGNORED
                : computesNullRows ? LoopShape.NullRows.MASKED : LoopShape.NullRows.SKIPPED;
    }

    private boolean hasNullConstant(List<Vector> arguments) {
        for (Vector argument : arguments) {
            if (strict && argument instanceof ConstantVector && argument.isNull(0)) {
                return true;
            }
        }
        return false;
    }

    private boolean needsWide(List<Vector> arguments) {
        for (int i = 0; function.wide != null && i < arguments.size(); i++) {
            if (Vectors.entries(arguments.get(i)) instanceof Int128Vector) {
                return true;
            }
        }
        return false;
    }

    private LoopKernel wide() {
        if (wide == null) {
            wide = new LoopKernel(Objects.requireNonNull(function.wide), site, failsInAnyMode);
        }
        return wide;
    }

    /// One batch: the slots of [Loop#run], as they are filled.
    private final class Run {
        private final Object[] slots = new Object[3 * function.carriers.size() + 2];
        private final int count;
        private final Scratch scratch;
        private int filled;
        private int constants;
        private long @Nullable [] nulls;
        private byte @Nullable [] firstText;
        private @Nullable TextWriter writer;
        private @Nullable Row row;

        Run(List<Vector> arguments, int count, Scratch scratch) {
            this.count = count;
            this.scratch = scratch;
            int nextArgument = 0;
            int nextState = 0;
            for (int i = 0; i < function.carriers.size(); i++) {
                switch (function.carriers.get(i)) {
                    case STATE -> slots[filled++] = states.get(nextState++);
                    case ROW -> slots[filled++] = row = new Row(site, failsInAnyMode, arguments, count, scratch);
                    case WRITER -> slots[filled++] = writer = new TextWriter(count, scratch);
                    case NUMBER, TEXT, WIDE -> pass(i, arguments.get(function.passed.get(nextArgument++)));
                }
            }
        }

        private void pass(int parameter, Vector argument) {
            FlatVector entries;
            if (Vectors.padded(argument, scratch) instanceof ConstantVector constant) {
                entries = constant.value();
                constants |= 1 << parameter;
            } else {
                entries = argument.flatten(scratch);
                nulls = strict ? Bitmaps.or(nulls, entries.nulls(), count, scratch) : null;
            }
            if (entries instanceof BytesVector strings) {
                firstText = firstText == null ? strings.data() : firstText;
                fill(new Text(strings.data()), strings.starts(), strings.lengths());
            } else if (function.carriers.get(parameter) == Carrier.WIDE) {
                Int128Vector decimals = Int128Vector.widen(entries, scratch);
                fill(new Int128(), decimals.high(), decimals.low());
            } else {
                fill(((LongVector) entries).values());
            }
        }

        private void fill(Object... values) {
            for (Object value : values) {
                slots[filled++] = value;
            }
        }

        FlatVector store() {
            if (function.result == Carrier.NUMBER) {
                long[] values = scratch.longs(count);
                loop(null, values);
                return new LongVector(values, nulls, count);
            } else if (function.result == Carrier.TEXT) {
                int[] starts = Vectors.zeros(count, scratch);
                int[] lengths = Vectors.zeros(count, scratch);
                loop(null, starts, lengths);
                return new BytesVector(Objects.requireNonNull(firstText), starts, lengths, nulls, count);
            } else if (function.result == Carrier.WIDE) {
                long[] high = scratch.longs(count);
                long[] low = scratch.longs(count);
                if (nulls != null) {
                    Arrays.fill(high, 0, count, 0);
                    Arrays.fill(low, 0, count, 0);
                }
                loop(null, high, low);
                return site.type().layout() == Layout.LONG
                        ? new LongVector(low, nulls, count)
                        : new Int128Vector(high, low, nulls, count).narrowIfFits();
            }
            TextWriter out = Objects.requireNonNull(writer);
            loop(null, out);
            return out.build(nulls);
        }

        /// Runs the loop, which selects if there are `rows` to select from.
        int loop(int @Nullable [] rows, Object... results) {
            fill(results);
            boolean selects = rows != null;
            LoopShape.NullRows nullRows = nullRows(nulls != null, selects);
            int shape = constants << 3 | nullRows.ordinal() << 1 | (selects ? 1 : 0);
            if (lastLoop == null || shape != lastShape) {
                lastLoop = function.loop(states, constants, nullRows, selects);
                lastShape = shape;
            }
            return lastLoop.run(slots, count, nulls, rows);
        }
    }
}
