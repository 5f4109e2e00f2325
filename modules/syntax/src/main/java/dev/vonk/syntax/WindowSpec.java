package dev.vonk.syntax;

import dev.vonk.data.type.SimpleType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows OVER. The parser has already looked up a window that is given by name.
public record WindowSpec(
        List<Expr> partitionBy,
        List<Expr.SortKey> orderBy,
        @Nullable Frame frame) {
    /// A frame counts rows, or else is a RANGE of values of the sort key.
    public record Frame(boolean countsRows, Bound lower, Bound upper) {}

    public sealed interface Bound {}

    public enum Edge implements Bound {
        UNBOUNDED_PRECEDING,
        CURRENT_ROW,
        UNBOUNDED_FOLLOWING
    }

    public record Offset(Expr distance, boolean preceding) implements Bound {
        /// A DataFrame's bound, which may be negative. It is an INT if it can be, since rows and days are
        /// counted in those.
        public static Offset following(long distance) {
            return new Offset(
                    new Expr.Literal(distance == (int) distance ? SimpleType.INT : SimpleType.LONG, distance), false);
        }
    }
}
