package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.WarehouseMetastore;
import dev.vonk.formats.file.Locations;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.storage.Location;
import dev.vonk.planner.analyzer.DefaultCollation;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.Kind;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/// The checks that commands on tables and views share.
final class Entries {
    private Entries() {}

    static Entry expect(Entry entry, Kind kind) {
        return expect(entry, kind, false);
    }

    /// @param otherKindCan whether the same ALTER command exists for the other kind
    static Entry expect(Entry entry, Kind kind, boolean otherKindCan) {
        if (entry.isTable() == (kind == Kind.TABLE)) {
            return entry;
        }
        Kind actual = entry.isTable() ? Kind.TABLE : Kind.VIEW;
        throw analysis(
                "EXPECT_" + kind + "_NOT_" + actual + (otherKindCan ? ".USE_ALTER_" + actual : ".NO_ALTERNATIVE"),
                entry.name().quoted()
                        + (entry.isTable()
                                ? " is a table, and this command is for views."
                                : " is a view, and this command is for tables.")
                        + (otherKindCan ? " Use ALTER " + actual + "." : ""));
    }

    static Entry expectStored(Entry entry) {
        if (entry.name().isTemporary()) {
            throw analysis(
                    "EXPECT_PERMANENT_VIEW_NOT_TEMP",
                    entry.name().quoted() + " is a temporary view, and this command is for stored ones.");
        }
        return entry;
    }

    /// The name for something new, in a database that exists.
    static QualifiedName newName(List<String> name, SessionCatalog catalog) {
        QualifiedName qualified = catalog.qualify(name);
        var _ = catalog.database(List.of(qualified.database()));
        var _ = QualifiedName.requireStorable(qualified.name());
        return qualified;
    }

    /// New columns, with the default collation of their table. CHAR and VARCHAR take none.
    static List<ColumnDefinition> collate(List<ColumnDefinition> columns, Map<String, String> properties) {
        DefaultCollation collation = Entry.collation(properties);
        return columns.stream()
                .map(column -> column.type().lengths().isEmpty()
                        ? new ColumnDefinition(
                                column.name(),
                                DeclaredType.of(collation.apply(column.type().type())),
                                column.comment(),
                                column.defaultValue(),
                                column.notNull(),
                                column.generatedAs())
                        : column)
                .toList();
    }

    static VonkException exists(QualifiedName name) {
        return analysis(
                "TABLE_OR_VIEW_ALREADY_EXISTS",
                name.quoted() + " exists already. Drop it, choose another name, or add IF NOT EXISTS.");
    }

    /// Runs `change` on the entry as it stands once nobody else can change it.
    static void change(Entry entry, SessionCatalog catalog, Consumer<Entry> change) {
        Metastore metastore = catalog.metastore();
        metastore.exclusively(() -> change.accept(metastore
                .entry(entry.name())
                .filter(current -> current.created().equals(entry.created()))
                .orElseThrow(() -> changedMeanwhile(entry.name()))));
    }

    static VonkException changedMeanwhile(QualifiedName name) {
        return analysis(
                "CONCURRENT_TABLE_CHANGE",
                name.quoted()
                        + " was dropped, moved or replaced while this command ran, so the command changed nothing.");
    }

    /// -1 if there is no such column.
    static int find(List<ColumnDefinition> columns, String name, SessionCatalog catalog) {
        return columns.stream()
                .map(column -> catalog.key(column.name()))
                .toList()
                .indexOf(catalog.key(name));
    }

    static int position(List<ColumnDefinition> columns, String name, SessionCatalog catalog, String condition) {
        int position = find(columns, name, catalog);
        if (position < 0) {
            throw analysis(
                    condition,
                    "There is no column " + quote(name) + " here." + Suggestions.didYouMean(name, names(columns)));
        }
        return position;
    }

    static List<String> names(List<ColumnDefinition> columns) {
        return columns.stream().map(ColumnDefinition::name).toList();
    }

    static void requireDistinct(List<String> columns, SessionCatalog catalog) {
        Set<String> seen = new HashSet<>();
        for (String name : columns) {
            if (!seen.add(catalog.key(name))) {
                throw analysis(
                        "COLUMN_ALREADY_EXISTS", "There are two columns called " + quote(name) + ". Rename one.");
            }
        }
    }

    /// The folder of the table's database.
    static Location databaseFolder(QualifiedName table, SessionCatalog catalog) {
        return catalog.database(List.of(table.database())).location();
    }

    /// A location that a user gave, which if it is relative lies in `base`.
    static Location location(String given, Location base, SessionCatalog catalog) {
        if (given.isBlank()) {
            throw analysis("INVALID_EMPTY_LOCATION", "A location cannot be empty.");
        }
        Location location = Location.of(
                given.startsWith("/") || given.matches("(?s)[A-Za-z][\\w+.-]*:/.*") ? given : base + "/" + given,
                Map.of(),
                catalog.settings());
        Location stored = Location.of(catalog.warehouse()).child(WarehouseMetastore.FOLDER);
        if (stored.isWithin(location) || location.isWithin(stored)) {
            throw analysis(
                    "INVALID_LOCATION",
                    location + " holds the catalog itself, which a write there would destroy. Choose another folder.");
        }
        return location;
    }

    /// Fails unless new rows may take `folder` for its own.
    static void requireVacant(Location folder) {
        boolean isEmptyFolder = folder.isLocal()
                && Files.isDirectory(folder.localPath())
                && TableFolders.children(folder).isEmpty();
        if (!isEmptyFolder && Locations.exists(folder)) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "LOCATION_ALREADY_EXISTS",
                    "The table's folder " + folder
                            + " holds files already. Remove them or choose another place. To read them, create a table with that LOCATION and no query.");
        }
    }
}
