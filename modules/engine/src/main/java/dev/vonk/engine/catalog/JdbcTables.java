package dev.vonk.engine.catalog;

import dev.vonk.data.Settings;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.formats.jdbc.JdbcTable;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Opens tables of databases. Two of their options are lists of columns, which only the engine can parse.
public final class JdbcTables {
    private JdbcTables() {}

    public static Table open(Map<String, String> given, @Nullable StructType declared, Settings settings) {
        JdbcOptions options = new JdbcOptions(given, settings);
        List<Field> custom = columnTypes(options, "customSchema").entrySet().stream()
                .map(column -> new Field(column.getKey(), column.getValue().type(), true))
                .toList();
        return JdbcTable.open(options, custom, declared);
    }

    public static Map<String, DeclaredType> columnTypes(JdbcOptions options, String option) {
        String columns = options.text(option);
        return columns == null || columns.isBlank()
                ? Map.of()
                : SqlParser.under(options.settings(), () -> SqlParser.declaredTypes(columns));
    }

    /// The options of a table or a temporary view that stands for a database's, or else null.
    public static @Nullable Map<String, String> optionsOf(Entry entry) {
        return switch (entry.body()) {
            case Entry.Storage storage when JdbcOptions.isJdbc(storage.provider()) -> storage.options();
            case Entry.FileView view
            when JdbcOptions.isJdbc(view.files().format()) -> view.files().options();
            default -> null;
        };
    }
}
