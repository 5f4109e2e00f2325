package dev.vonk.data;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A function that a PySpark or R client sent. Only a worker process can run it, so the optimizer gives each call an
/// operator of its own.
///
/// @param command the pickled function
/// @param version the client's Python, such as `3.12`
/// @param folder where the session's artifacts are, if that folder exists
/// @param type of the results. It is NULL for a table function whose `analyze` method has yet to be asked.
/// @param keywords the names of a call's last arguments
/// @param table the position of a call's TABLE argument, or -1
public record PythonFunction(
        String name,
        Kind kind,
        Bytes command,
        String version,
        String folder,
        DataType type,
        boolean deterministic,
        Use use,
        List<String> keywords,
        int table)
        implements UserCode {

    /// What a function takes and gives.
    public enum Shape {
        /// A result for each row.
        SCALAR,
        /// The same, from one call that sees all of a partition.
        ITERATOR,
        AGGREGATE,
        /// Rows from the rows of a partition or a group.
        FRAMES,
        TABLE
    }

    /// The worker knows these by name, and clients by `number`.
    public enum Kind {
        /// From the records of an RDD's partition to others.
        RECORDS(0, Shape.FRAMES),
        ROWS(100, Shape.SCALAR),
        ARROW_ROWS(101, Shape.SCALAR),
        PANDAS_SCALAR(200, Shape.SCALAR),
        PANDAS_GROUP(201, Shape.FRAMES),
        PANDAS_AGGREGATE(202, Shape.AGGREGATE),
        PANDAS_ITERATOR(204, Shape.ITERATOR),
        PANDAS_MAP(205, Shape.FRAMES),
        PANDAS_COGROUP(206, Shape.FRAMES),
        ARROW_MAP(207, Shape.FRAMES),
        ARROW_GROUP(209, Shape.FRAMES),
        ARROW_COGROUP(210, Shape.FRAMES),
        ARROW_GROUP_ITERATOR(215, Shape.FRAMES),
        PANDAS_GROUP_ITERATOR(216, Shape.FRAMES),
        PANDAS_ITERATOR_AGGREGATE(217, Shape.AGGREGATE),
        ARROW_SCALAR(250, Shape.SCALAR),
        ARROW_ITERATOR(251, Shape.ITERATOR),
        ARROW_AGGREGATE(252, Shape.AGGREGATE),
        ARROW_ITERATOR_AGGREGATE(254, Shape.AGGREGATE),
        TABLE(300, Shape.TABLE),
        ARROW_ROWS_TABLE(301, Shape.TABLE),
        ARROW_TABLE(302, Shape.TABLE),
        /// `dapply` and `gapply`. Spark Connect has no numbers for them, so these are our R package's own.
        R_MAP(9001, Shape.FRAMES),
        R_GROUP(9002, Shape.FRAMES);

        private final int number;
        private final Shape shape;

        Kind(int number, Shape shape) {
            this.number = number;
            this.shape = shape;
        }

        public static Kind numbered(int number) {
            for (Kind kind : values()) {
                if (kind.number == number) {
                    return kind;
                }
            }
            throw VonkException.unsupported("Python functions of the evaluation type " + number);
        }
    }

    /// How one call differs from the usual.
    public enum Use {
        PLAIN,
        /// A last argument says for which rows the function runs. The others get null.
        GUARDED,
        /// Two last arguments number the first and the last row of each row's frame, from 1.
        OVER_WINDOW,
        /// A table function that gives each row an array of structs.
        LATERAL,
        /// A table function is asked for its columns.
        ANALYZE
    }

    public boolean isR() {
        return kind == Kind.R_MAP || kind == Kind.R_GROUP;
    }

    public Shape shape() {
        return kind.shape;
    }

    public PythonFunction used(Use how, DataType result) {
        // A lateral call runs once for each outer row, so nothing depends on its giving the same rows twice.
        return new PythonFunction(
                name,
                kind,
                command,
                version,
                folder,
                result,
                deterministic || how == Use.LATERAL,
                how,
                keywords,
                table);
    }

    public PythonFunction inFolder(String copy) {
        return new PythonFunction(name, kind, command, version, copy, type, deterministic, use, keywords, table);
    }

    public PythonFunction called(List<String> names, int tableAt) {
        return new PythonFunction(name, kind, command, version, folder, type, deterministic, use, names, tableAt);
    }

    public PythonFunction analyzed(Bytes prepared, StructType columns) {
        return new PythonFunction(name, kind, prepared, version, folder, columns, deterministic, use, keywords, table);
    }

    @Override
    public @Nullable Object apply(List<DataType> types, List<@Nullable Object> arguments) {
        throw VonkException.unsupported("the Python function `" + name + "` in this place");
    }

    /// The pickle may be large, and may hold secrets.
    @Override
    public String toString() {
        return name;
    }
}
