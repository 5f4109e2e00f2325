package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.Database;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.Metastore.Change;
import dev.vonk.engine.catalog.Metastore.RemoveDatabase;
import dev.vonk.engine.catalog.Metastore.SaveDatabase;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.formats.storage.Location;
import dev.vonk.syntax.Alteration.SetComment;
import dev.vonk.syntax.Alteration.SetLocation;
import dev.vonk.syntax.Alteration.SetProperties;
import dev.vonk.syntax.Alteration.UnsetProperties;
import dev.vonk.syntax.CatalogCommand.AlterDatabase;
import dev.vonk.syntax.CatalogCommand.CreateDatabase;
import dev.vonk.syntax.CatalogCommand.DropDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// CREATE, ALTER, DROP and USE of databases.
record DatabaseCommands(SessionCatalog catalog) {
    static void requireCatalog(String name) {
        if (!name.equalsIgnoreCase(QualifiedName.CATALOG)) {
            throw new VonkException(
                    VonkException.Kind.EXECUTION,
                    "CATALOG_NOT_FOUND",
                    "There is no catalog " + quote(name) + ", only " + QualifiedName.CATALOG + ".");
        }
    }

    void use(List<String> name) {
        if (name.size() > 1 || !name.getFirst().equalsIgnoreCase(QualifiedName.CATALOG)) {
            catalog.use(name);
        }
    }

    void create(CreateDatabase create) {
        String name = QualifiedName.requireStorable(catalog.databaseName(create.name()));
        if (name.equals(QualifiedName.GLOBAL_VIEWS)) {
            throw analysis("INVALID_SCHEMA_OR_RELATION_NAME", quote(name) + " is reserved for global temporary views.");
        }
        Location location = create.location() == null
                ? Location.of(catalog.warehouse()).child(name + ".db")
                : Entries.location(create.location(), Location.of(catalog.warehouse()), catalog);
        Metastore metastore = catalog.metastore();
        metastore.exclusively(() -> {
            if (metastore.database(name).isEmpty()) {
                metastore.commit(new SaveDatabase(new Database(
                        name,
                        requireNonNullElse(create.comment(), ""),
                        location,
                        System.getProperty("user.name"),
                        create.properties())));
            } else if (!create.ifNotExists()) {
                throw analysis(
                        "SCHEMA_ALREADY_EXISTS",
                        "The database " + quote(name) + " exists already. Choose another name, or add IF NOT EXISTS.");
            }
        });
    }

    void alter(AlterDatabase alter) {
        var _ = catalog.database(alter.name());
        catalog.metastore().exclusively(() -> {
            Database old = catalog.database(alter.name());
            String comment = old.comment();
            Location location = old.location();
            Map<String, String> properties = new HashMap<>(old.properties());
            switch (alter.alteration()) {
                case SetProperties set -> properties.putAll(set.properties());
                case UnsetProperties unset -> unset.keys().forEach(properties::remove);
                case SetComment set -> comment = requireNonNullElse(set.comment(), "");
                case SetLocation set ->
                    location = Entries.location(set.location(), Location.of(catalog.warehouse()), catalog);
            }
            catalog.metastore()
                    .commit(new SaveDatabase(new Database(old.name(), comment, location, old.owner(), properties)));
        });
    }

    /// Deletes the folders of its managed tables, and nothing else: an external table's files may lie among them.
    void drop(DropDatabase drop) {
        String name = catalog.databaseName(drop.name());
        if (name.equals(QualifiedName.DEFAULT_DATABASE)) {
            throw analysis("UNSUPPORTED_FEATURE.DROP_DATABASE", "The default database cannot be dropped.");
        }
        Metastore metastore = catalog.metastore();
        if (drop.ifExists() && metastore.database(name).isEmpty()) {
            return;
        }
        var _ = catalog.database(drop.name());
        metastore.exclusively(() -> {
            Location folder = catalog.database(drop.name()).location();
            List<String> entries = metastore.entryNames(name);
            if (!drop.cascade()
                    && !(entries.isEmpty() && metastore.functionNames(name).isEmpty())) {
                throw analysis(
                        "SCHEMA_NOT_EMPTY",
                        "The database " + quote(name) + " is not empty. Add CASCADE to drop all that it holds.");
            }
            List<Change> changes = new ArrayList<>(List.of(new RemoveDatabase(name)));
            entries.forEach(each -> metastore
                    .entry(new QualifiedName(name, each))
                    .ifPresent(entry -> changes.addAll(Removals.filesOf(entry))));
            metastore.commit(changes);
            try {
                folder.deleteIfEmpty();
            } catch (IOException _) {
                // The database is gone, and an empty folder does no harm.
            }
        });
    }
}
