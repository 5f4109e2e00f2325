package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Vector;
import org.jspecify.annotations.Nullable;

/// Copies objects into a vector, one at a time.
abstract class Writer {
    final DataType type;

    Writer(DataType type) {
        this.type = type;
    }

    final void write(@Nullable Object value) {
        if (value == null) {
            writeNull();
            return;
        }
        try {
            writePresent(value);
        } catch (ClassCastException e) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "INVALID_EXTERNAL_TYPE",
                    "A " + value.getClass().getName() + " is not a value of type " + type.sql() + ".",
                    e);
        }
    }

    abstract void writePresent(Object value);

    abstract void writeNull();

    /// The objects since the last call, in a vector of their own.
    abstract Vector take();
}
