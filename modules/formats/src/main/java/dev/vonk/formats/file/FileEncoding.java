package dev.vonk.formats.file;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.plan.table.ColumnStatistics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// How to write one kind of file: a record of plain data, so that it can be sent to an executor.
public interface FileEncoding {
    /// How the names of the files end: `.snappy.parquet`.
    String suffix();

    /// `file` is always local, and not yet there. The caller syncs it, or uploads it, once it is finished.
    Encoder open(Path file, StructType schema);

    /// The same, for rows that must stay in the order in which they come.
    default FileEncoding keepingOrder() {
        return this;
    }

    /// Writes one file. It has the file open only during a call, so a task may keep very many, and drop any.
    interface Encoder {
        void write(Batch batch, Scratch scratch) throws IOException;

        /// The memory held.
        long bytes();

        /// Writes out the rows that are buffered, and frees the buffers.
        void flush() throws IOException;

        void finish() throws IOException;

        /// What holds for the finished file's columns and their members, each by its path of names.
        default Map<List<String>, ColumnStatistics> statistics() {
            return Map.of();
        }
    }
}
