package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Vector;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Makes objects of the rows of a vector, a column at a time.
///
/// @param type to which the vector must have been cast
record Decoder(DataType type, Body body) {
    interface Body {
        @Nullable
        Object[] decode(Vector values, Scratch scratch);
    }

    @Nullable
    Object[] decode(Vector values, Scratch scratch) {
        return body.decode(values, scratch);
    }

    /// `change` sees the nulls too.
    Decoder then(UnaryOperator<@Nullable Object> change) {
        return new Decoder(type, (values, scratch) -> {
            @Nullable Object[] objects = decode(values, scratch);
            for (int row = 0; row < objects.length; row++) {
                objects[row] = change.apply(objects[row]);
            }
            return objects;
        });
    }

    Decoder refusingNulls(String place) {
        return new Decoder(type, (values, scratch) -> {
            @Nullable Object[] objects = decode(values, scratch);
            for (Object object : objects) {
                if (object == null) {
                    throw SparkTypes.nullRefused(place);
                }
            }
            return objects;
        });
    }
}
