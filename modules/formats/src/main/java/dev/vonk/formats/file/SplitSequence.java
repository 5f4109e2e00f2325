package dev.vonk.formats.file;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.RunLost;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Splits that one thread reads in turn. It leaves the rest of one whose failure `tolerance` forgives.
record SplitSequence(List<Split> parts, Tolerance tolerance) implements Split {
    @Override
    public long estimatedRows() {
        return parts.stream().mapToLong(Split::estimatedRows).sum();
    }

    @Override
    public SplitReader open(Pruner pruner, int batchSize) {
        return new SplitReader() {
            private final Iterator<Split> rest = parts.iterator();
            private @Nullable SplitReader current;

            @Override
            public int next() {
                while (current != null || rest.hasNext()) {
                    try {
                        current = current != null ? current : rest.next().open(pruner, batchSize);
                        int size = current.next();
                        if (size > 0) {
                            return size;
                        }
                    } catch (VonkException e) {
                        if (!tolerance.forgives(e)) {
                            throw e;
                        }
                    }
                    close();
                }
                return 0;
            }

            @Override
            public long firstRow() {
                return Objects.requireNonNull(current).firstRow();
            }

            @Override
            public Vector column(int field, Selection rows, Scratch scratch) {
                try {
                    return Objects.requireNonNull(current).column(field, rows, scratch);
                } catch (VonkException e) {
                    throw lost(e);
                }
            }

            @Override
            public @Nullable Selection select(int field, IntegerFilter filter, Selection rows, Scratch scratch) {
                try {
                    return Objects.requireNonNull(current).select(field, filter, rows, scratch);
                } catch (VonkException e) {
                    throw lost(e);
                }
            }

            @Override
            public void close() {
                SplitReader ended = current;
                current = null;
                if (ended != null) {
                    ended.close();
                }
            }

            private RuntimeException lost(VonkException failure) {
                if (!tolerance.forgives(failure)) {
                    return failure;
                }
                close();
                return new RunLost(failure);
            }
        };
    }
}
