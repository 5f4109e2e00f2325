package dev.vonk.data;

import dev.vonk.data.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A function of one row that a user wrote in Java, or a [PythonFunction]. Any number of threads call it at once.
public interface UserCode {
    /// The type of its results.
    DataType type();

    /// The arguments and the result are boxed as [Values] describes.
    @Nullable
    Object apply(List<DataType> types, List<@Nullable Object> arguments);
}
