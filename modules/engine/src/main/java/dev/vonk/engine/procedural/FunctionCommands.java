package dev.vonk.engine.procedural;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.DefinedFunctions;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.StoredFunction;
import dev.vonk.engine.command.FunctionListings;
import dev.vonk.planner.analyzer.SqlFunctionCalls;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.ProceduralCommand.CreateFunction;
import dev.vonk.syntax.ProceduralCommand.DropFunction;
import dev.vonk.syntax.ProceduralCommand.RefreshFunction;
import java.util.List;
import java.util.Locale;

/// CREATE, DROP and REFRESH FUNCTION.
record FunctionCommands(SessionCatalog catalog) {
    void create(CreateFunction create) {
        if (create.temporary()) {
            createTemporary(create);
            return;
        }
        QualifiedName name = catalog.qualify(create.name());
        var _ = QualifiedName.requireStorable(name.name());
        StoredFunction function =
                DefinedFunctions.define(name, create.function(), catalog).stored();
        Metastore metastore = catalog.metastore();
        metastore.exclusively(() -> {
            var _ = catalog.database(List.of(name.database()));
            if (create.mode() == SaveMode.OVERWRITE || metastore.function(name).isEmpty()) {
                metastore.commit(new Metastore.SaveFunction(function));
            } else if (create.mode() != SaveMode.IGNORE) {
                throw exists(name);
            }
        });
    }

    void drop(DropFunction drop) {
        if (drop.temporary()) {
            if (!catalog.dropTemporaryFunction(drop.name().getFirst().toLowerCase(Locale.ROOT)) && !drop.ifExists()) {
                throw analysis("ROUTINE_NOT_FOUND", "There is no temporary function " + quote(drop.name()) + ".");
            }
            return;
        }
        QualifiedName name = catalog.qualify(drop.name());
        Metastore metastore = catalog.metastore();
        if (drop.name().size() == 1 && catalog.temporaryFunctionNames().contains(name.name())) {
            throw analysis(
                    "ROUTINE_NOT_FOUND",
                    quote(drop.name()) + " is a temporary function. Use DROP TEMPORARY FUNCTION, or name a database.");
        }
        metastore.exclusively(() -> {
            if (metastore.function(name).isPresent()) {
                metastore.commit(new Metastore.RemoveFunction(name));
            } else if (!drop.ifExists()) {
                throw analysis("UNRESOLVED_ROUTINE", "There is no stored function " + name.quoted() + ".");
            }
        });
    }

    /// A stored function is read at each use, so there is nothing to forget.
    void refresh(RefreshFunction refresh) {
        var _ = new FunctionListings(catalog).get(refresh.name());
    }

    private void createTemporary(CreateFunction create) {
        QualifiedName name = new QualifiedName("", create.name().getFirst().toLowerCase(Locale.ROOT));
        boolean replace = create.mode() == SaveMode.OVERWRITE;
        if (SqlFunctionCalls.isBuiltIn(name.name())) {
            throw replace
                    ? VonkException.unsupported("replacing the built-in function " + name.quoted())
                    : exists(name);
        } else if (name.name().contains(".")) {
            throw VonkException.unsupported("a dot in a function's name");
        } else if (!replace && catalog.temporaryFunctionNames().contains(name.name())) {
            throw exists(name);
        }
        catalog.putTemporary(DefinedFunctions.define(name, create.function(), catalog));
    }

    private static VonkException exists(QualifiedName name) {
        return analysis(
                "ROUTINE_ALREADY_EXISTS",
                "There is a function " + name.quoted() + " already. Replace it, drop it, or choose another name.");
    }
}
