package dev.vonk.syntax;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import java.util.List;

/// Turns SQL text into the unresolved plan.
public final class SqlParser {
    private SqlParser() {}

    public static Statement statement(String sql) {
        throw new UnsupportedOperationException();
    }

    /// An expression, perhaps with an alias, as `selectExpr` and `expr` take it.
    public static Expr expression(String sql) {
        throw new UnsupportedOperationException();
    }

    public static DataType dataType(String sql) {
        throw new UnsupportedOperationException();
    }

    /// A schema in DDL form: `id INT, name STRING` or `STRUCT<id: INT>`.
    public static StructType schema(String ddl) {
        throw new UnsupportedOperationException();
    }

    /// The parts of a view's name, read as SQL.
    public static List<String> multipartName(String sql) {
        throw new UnsupportedOperationException();
    }
}
