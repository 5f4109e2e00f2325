package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import java.util.function.LongUnaryOperator;

/// Turns physical values, as a [ValueDecoder] gives them, into those of a type. It may write over its input.
interface Conversion {
    Conversion NONE = (values, _) -> values;

    FlatVector apply(FlatVector values, Scratch scratch);

    default Conversion then(Conversion next) {
        return next == NONE ? this : (values, scratch) -> next.apply(apply(values, scratch), scratch);
    }

    /// For the rarer conversions between `long`s, which can afford a call for each value.
    static Conversion each(LongUnaryOperator operator) {
        return (vector, _) -> {
            long[] values = ((LongVector) vector).values();
            for (int i = 0; i < vector.size(); i++) {
                values[i] = operator.applyAsLong(values[i]);
            }
            return vector;
        };
    }
}
