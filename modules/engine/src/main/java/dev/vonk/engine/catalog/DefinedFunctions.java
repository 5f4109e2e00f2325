package dev.vonk.engine.catalog;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.type.DataType;
import dev.vonk.planner.analyzer.Catalog.Routine;
import dev.vonk.planner.analyzer.FunctionBody;
import dev.vonk.syntax.SqlFunction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Defines SQL functions, and prepares them for a call. A [ViewFrame] serves them as it does views.
public final class DefinedFunctions {
    /// No table's name ends in this, so a frame can note functions among the tables.
    private static final String MARK = "()";

    private DefinedFunctions() {}

    /// Analyses the body of a function that is about to be called `name`.
    public static DefinedFunction define(QualifiedName name, SqlFunction function, SessionCatalog session) {
        ViewFrame frame = Views.definingFrame(session);
        DataType result = FunctionBody.check(
                new Routine(name.parts(), function, new SessionCatalog(session, frame), frame.settings()));
        if (frame.reached().contains(noted(name))) {
            throw analysis("CYCLIC_FUNCTION_REFERENCE", "The function " + name.quoted() + " would call itself.");
        }
        Set<QualifiedName> temporaries = Views.temporariesOf(name, "function", frame);
        boolean readsData = frame.read().stream().anyMatch(each -> isData(each, session));
        if (readsData && Boolean.FALSE.equals(function.readsData())) {
            throw analysis(
                    "INVALID_SQL_FUNCTION_DATA_ACCESS",
                    "The function reads a table or a view, so it cannot be CONTAINS SQL. Write READS SQL DATA.");
        }
        return new DefinedFunction(
                name,
                function.completed(result, readsData || Boolean.TRUE.equals(function.readsData())),
                Views.keptSettings(frame.settings()),
                temporaries);
    }

    /// Unlike a view, and as in Spark, a function looks names up in the database of its caller.
    static Routine open(DefinedFunction function, SessionCatalog session, @Nullable ViewFrame outer) {
        if (outer != null) {
            outer.note(noted(function.name()));
        }
        SessionCatalog inside = Views.inside(
                function.name(),
                session.databaseName(List.of()),
                function.settings(),
                function.temporaries(),
                session,
                outer);
        return new Routine(function.name().parts(), function.function(), inside, inside.settings());
    }

    /// The name under which a frame notes a function.
    static QualifiedName noted(QualifiedName function) {
        return new QualifiedName(function.database(), function.name() + MARK);
    }

    private static boolean isData(QualifiedName read, SessionCatalog session) {
        if (!read.name().endsWith(MARK)) {
            return !read.database().equals(QualifiedName.VARIABLES);
        }
        String name = read.name().substring(0, read.name().length() - MARK.length());
        return session.findFunction(new QualifiedName(read.database(), name).parts())
                .map(called -> Boolean.TRUE.equals(called.function().readsData()))
                .orElse(false);
    }
}
