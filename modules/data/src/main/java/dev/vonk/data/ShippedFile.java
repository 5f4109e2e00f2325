package dev.vonk.data;

import java.io.Serializable;
import java.nio.file.Path;

/// A file or a folder of the driver's machine that tasks need, such as a job's module or jar. In a plan or a function
/// that reaches an executor, it names that executor's copy, which has the same last name and is fetched only once for
/// as long as the original stays the same.
public record ShippedFile(String location) implements Serializable {
    public static ShippedFile of(Path file) {
        return new ShippedFile(file.toAbsolutePath().toString());
    }

    public Path path() {
        return Path.of(location);
    }
}
