package dev.vonk.plan.expression;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import java.util.function.UnaryOperator;

/// A function of a row's place in its sorted partition.
public sealed interface WindowCall {
    DataType type();

    WindowCall mapExpressions(UnaryOperator<Expression> change);

    /// `buckets` is the argument of NTILE.
    record Ranking(Rank kind, int buckets) implements WindowCall {
        @Override
        public DataType type() {
            return kind == Rank.PERCENT_RANK || kind == Rank.CUME_DIST ? SimpleType.DOUBLE : SimpleType.INT;
        }

        @Override
        public WindowCall mapExpressions(UnaryOperator<Expression> change) {
            return this;
        }
    }

    enum Rank {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE
    }

    /// The value in row number `position` of the frame, counted from 1, or from its end if negative; `otherwise`
    /// if the frame is too short. This is `nth_value`, `first` and `last`, and over a frame beside the row, `lag`
    /// and `lead`.
    record Pick(Expression value, long position, boolean skipsNulls, Expression otherwise, Frame frame)
            implements WindowCall {
        @Override
        public DataType type() {
            return value.type();
        }

        @Override
        public WindowCall mapExpressions(UnaryOperator<Expression> change) {
            return new Pick(
                    change.apply(value), position, skipsNulls, change.apply(otherwise), frame.mapExpressions(change));
        }
    }

    record Aggregated(AggregateCall call, Frame frame) implements WindowCall {
        @Override
        public DataType type() {
            return call.type();
        }

        @Override
        public WindowCall mapExpressions(UnaryOperator<Expression> change) {
            return new Aggregated(call.mapExpressions(change), frame.mapExpressions(change));
        }
    }

    /// The rows of the partition from `lower` to `upper`, both included.
    record Frame(Bound lower, Bound upper) {
        Frame mapExpressions(UnaryOperator<Expression> change) {
            return new Frame(lower.mapExpressions(change), upper.mapExpressions(change));
        }
    }

    sealed interface Bound {
        default Bound mapExpressions(UnaryOperator<Expression> change) {
            return this instanceof Value(Expression key, Expression limit)
                    ? new Value(change.apply(key), change.apply(limit))
                    : this;
        }

        /// The first or last row of the partition.
        record Unbounded() implements Bound {}

        /// The first or last row that ties with this one.
        record Peers() implements Bound {}

        record Rows(long offset) implements Bound {}

        /// The first or last row whose `key` is not beyond this row's `limit`. Both have one type, and `key`
        /// is in the order of the window's one sort key.
        record Value(Expression key, Expression limit) implements Bound {}
    }
}
