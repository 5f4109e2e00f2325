package dev.vonk.engine.frame;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `joinWith`: a join whose two columns, `_1` and `_2`, hold the whole rows of its sides.
public final class PairJoin {
    private static final String LEFT = "<left of joinWith>";
    private static final String RIGHT = "<right of joinWith>";

    /// @param onlyColumn the name of its one column, if that stands for the row. Otherwise a struct of all does.
    public record Side(Relation rows, @Nullable String onlyColumn) {
        /// The row is packed before the join, so that a side which is missing is null as a whole.
        private Relation packedAs(String name) {
            Expr row = onlyColumn == null
                    ? Expr.Call.of("struct", new Expr.Star(List.of(), null, null))
                    : named(onlyColumn);
            return new Relation.WithColumns(rows, List.of(new Expr.Alias(row, name)));
        }
    }

    private PairJoin() {}

    public static Relation of(Side left, Side right, Relation.JoinType type, @Nullable Expr condition) {
        if (type == Relation.JoinType.SEMI || type == Relation.JoinType.ANTI) {
            throw VonkException.analysis("INVALID_JOIN_TYPE_FOR_JOINWITH", "A semi or anti join makes no pairs.");
        }
        return new Relation.Project(
                new Relation.Join(left.packedAs(LEFT), right.packedAs(RIGHT), type, condition, List.of(), false),
                List.of(new Expr.Alias(named(LEFT), "_1"), new Expr.Alias(named(RIGHT), "_2")));
    }

    private static Expr named(String column) {
        return new Expr.Name(List.of(column), null, null);
    }
}
