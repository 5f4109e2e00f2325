package dev.vonk.sql;

import dev.vonk.syntax.WindowSpec.Bound;
import dev.vonk.syntax.WindowSpec.Edge;
import dev.vonk.syntax.WindowSpec.Frame;
import dev.vonk.syntax.WindowSpec.Offset;

/// The window of [Column#over].
public final class WindowSpec {
    private final dev.vonk.syntax.WindowSpec spec;

    WindowSpec(dev.vonk.syntax.WindowSpec spec) {
        this.spec = spec;
    }

    dev.vonk.syntax.WindowSpec spec() {
        return spec;
    }

    public WindowSpec partitionBy(Column... keys) {
        return new WindowSpec(new dev.vonk.syntax.WindowSpec(Arguments.of(keys), spec.orderBy(), spec.frame()));
    }

    public WindowSpec partitionBy(String first, String... rest) {
        return partitionBy(Arguments.named(first, rest));
    }

    public WindowSpec orderBy(Column... keys) {
        return new WindowSpec(
                new dev.vonk.syntax.WindowSpec(spec.partitionBy(), Arguments.sortKeys(keys), spec.frame()));
    }

    public WindowSpec orderBy(String first, String... rest) {
        return orderBy(Arguments.named(first, rest));
    }

    public WindowSpec rowsBetween(long first, long last) {
        return framed(true, first, last);
    }

    public WindowSpec rangeBetween(long first, long last) {
        return framed(false, first, last);
    }

    private WindowSpec framed(boolean countsRows, long first, long last) {
        return new WindowSpec(new dev.vonk.syntax.WindowSpec(
                spec.partitionBy(), spec.orderBy(), new Frame(countsRows, bound(first), bound(last))));
    }

    private static Bound bound(long offset) {
        if (offset == Long.MIN_VALUE || offset == Long.MAX_VALUE) {
            return offset < 0 ? Edge.UNBOUNDED_PRECEDING : Edge.UNBOUNDED_FOLLOWING;
        }
        return offset == 0 ? Edge.CURRENT_ROW : Offset.following(offset);
    }
}
