package dev.vonk.sql;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.DeltaDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Creates or replaces a Delta table. It needs a name, a location or both.
public final class DeltaTableBuilder {
    private final Session session;
    private final DeltaDefinition.Mode mode;
    private final List<ColumnDefinition> columns = new ArrayList<>();
    private final Map<String, String> properties = new HashMap<>();
    private @Nullable String name;
    private @Nullable String location;
    private @Nullable String comment;
    private List<String> partitionBy = List.of();
    private List<String> clusterBy = List.of();

    DeltaTableBuilder(Session session, DeltaDefinition.Mode mode) {
        this.session = session;
        this.mode = mode;
    }

    public DeltaTableBuilder tableName(String identifier) {
        name = identifier;
        return this;
    }

    public DeltaTableBuilder location(String path) {
        location = path;
        return this;
    }

    public DeltaTableBuilder comment(String text) {
        comment = text;
        return this;
    }

    public DeltaTableBuilder addColumn(String column, String type) {
        return addColumn(column, type, true);
    }

    public DeltaTableBuilder addColumn(String column, String type, boolean nullable) {
        return addColumn(
                new ColumnBuilder(column).dataType(type).nullable(nullable).build());
    }

    public DeltaTableBuilder addColumn(String column, DataType type) {
        return addColumn(column, type, true);
    }

    public DeltaTableBuilder addColumn(String column, DataType type, boolean nullable) {
        return addColumn(
                new ColumnBuilder(column).dataType(type).nullable(nullable).build());
    }

    public DeltaTableBuilder addColumn(Field field) {
        columns.add(DeltaTables.column(field));
        return this;
    }

    public DeltaTableBuilder addColumns(StructType schema) {
        schema.fields().forEach(this::addColumn);
        return this;
    }

    public DeltaTableBuilder partitionedBy(String... names) {
        partitionBy = List.of(names);
        return this;
    }

    public DeltaTableBuilder clusterBy(String... names) {
        clusterBy = List.of(names);
        return this;
    }

    public DeltaTableBuilder property(String key, String value) {
        properties.put(key, value);
        return this;
    }

    public DeltaTable execute() {
        DeltaDefinition definition = new DeltaDefinition(
                name, location, comment, List.copyOf(columns), partitionBy, clusterBy, Map.copyOf(properties));
        session.run(definition.command(mode), new Job());
        return DeltaTable.of(session, definition.table());
    }

    public static final class ColumnBuilder {
        private final String name;
        private @Nullable DeclaredType type;
        private boolean nullable = true;
        private @Nullable String comment;
        private @Nullable String generatedAs;

        ColumnBuilder(String name) {
            this.name = name;
        }

        public ColumnBuilder dataType(String sql) {
            type = DeltaDefinition.type(sql);
            return this;
        }

        public ColumnBuilder dataType(DataType given) {
            type = DeclaredType.of(given);
            return this;
        }

        public ColumnBuilder nullable(boolean allowed) {
            nullable = allowed;
            return this;
        }

        public ColumnBuilder comment(String text) {
            comment = text;
            return this;
        }

        public ColumnBuilder generatedAlwaysAs(String sql) {
            generatedAs = sql;
            return this;
        }

        public Field build() {
            return DeltaTables.field(new ColumnDefinition(
                    name, requireNonNull(type, "The column needs a dataType."), comment, null, !nullable, generatedAs));
        }
    }
}
