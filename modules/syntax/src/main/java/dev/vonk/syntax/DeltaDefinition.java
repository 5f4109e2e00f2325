package dev.vonk.syntax;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.DeclaredType;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command.SaveMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a builder of Delta tables was told, by Connect or the Java API.
public record DeltaDefinition(
        @Nullable String name,
        @Nullable String location,
        @Nullable String comment,
        List<ColumnDefinition> columns,
        List<String> partitionBy,
        List<String> clusterBy,
        Map<String, String> properties) {
    public enum Mode {
        CREATE,
        CREATE_IF_NOT_EXISTS,
        REPLACE,
        CREATE_OR_REPLACE;

        public boolean replaces() {
            return this == REPLACE || this == CREATE_OR_REPLACE;
        }

        public SaveMode saveMode() {
            return this == CREATE_IF_NOT_EXISTS ? SaveMode.IGNORE : SaveMode.ERROR_IF_EXISTS;
        }
    }

    public Command command(Mode mode) {
        if (name == null && location == null) {
            throw analysis(
                    "DELTA_CREATE_TABLE_MISSING_TABLE_NAME_OR_LOCATION", "A table needs a name, a location or both.");
        }
        CreateTable create = new CreateTable(
                table(),
                mode.saveMode(),
                columns,
                new TableClauses(
                        "delta",
                        name == null ? null : location,
                        Map.of(),
                        new Arrangement(partitionBy, clusterBy, List.of(), List.of(), 0),
                        comment,
                        properties),
                null);
        return (mode.replaces() ? new CatalogCommand.ReplaceTable(create, mode == Mode.CREATE_OR_REPLACE) : create)
                .command();
    }

    /// A column's type as SQL spells it, with the lengths of CHAR and VARCHAR.
    public static DeclaredType type(String sql) {
        Map<String, DeclaredType> types = SqlParser.declaredTypes("c " + sql);
        return types.size() == 1 ? requireNonNull(types.get("c")) : DeclaredType.of(SqlParser.dataType(sql));
    }

    public List<String> table() {
        return name == null ? Upkeep.atPath(requireNonNull(location)) : SqlParser.multipartName(name);
    }
}
