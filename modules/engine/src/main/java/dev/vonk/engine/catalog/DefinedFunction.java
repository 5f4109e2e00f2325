package dev.vonk.engine.catalog;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.TypeJson;
import dev.vonk.syntax.SqlFunction;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// A SQL function, with the settings that it was made with, under which it is analysed at each use.
///
/// @param name has no database if the function is temporary
/// @param temporaries the temporary views, functions and variables that its names meant
public record DefinedFunction(
        QualifiedName name, SqlFunction function, Map<String, String> settings, Set<QualifiedName> temporaries) {

    private static final Path NO_PATHS = Path.of("");

    /// Every later release must read these keys.
    public StoredFunction stored() {
        Document document = Document.empty(NO_PATHS)
                .put("kind", function.returnsTable() ? "SQL_TABLE" : "SQL_SCALAR")
                .putEach(
                        "parameter",
                        function.parameters(),
                        (item, parameter) -> item.put("name", parameter.name())
                                .put("type", TypeJson.print(parameter.type()))
                                .put("default", parameter.defaultValue())
                                .put("comment", parameter.comment()))
                .put("result", TypeJson.print(Objects.requireNonNull(function.result())))
                .put("sql", function.body())
                .put("comment", function.comment())
                .put("readsData", function.readsData())
                .putMap("setting", settings);
        Map<String, String> definition = new HashMap<>();
        document.values().forEach((key, value) -> definition.put(key.toString(), value.toString()));
        return new StoredFunction(name, definition);
    }

    static DefinedFunction of(StoredFunction stored) {
        Document document = Document.empty(NO_PATHS);
        stored.definition().forEach(document.values()::setProperty);
        try {
            SqlFunction function = new SqlFunction(
                    document.each(
                            "parameter",
                            item -> new SqlFunction.Parameter(
                                    item.text("name"),
                                    TypeJson.parse(item.text("type")),
                                    item.find("default"),
                                    item.find("comment"))),
                    switch (document.text("kind")) {
                        case "SQL_TABLE" -> true;
                        case "SQL_SCALAR" -> false;
                        default -> throw new IllegalArgumentException("its kind is unknown");
                    },
                    TypeJson.parse(document.text("result")),
                    document.text("sql"),
                    document.find("comment"),
                    Boolean.parseBoolean(document.text("readsData")));
            return new DefinedFunction(stored.name(), function, document.map("setting"), Set.of());
        } catch (IllegalArgumentException e) {
            throw VonkException.analysis(
                    "FAILED_TO_LOAD_ROUTINE",
                    "The stored function " + stored.name().quoted() + " cannot be read: " + e.getMessage()
                            + ". Create it again.");
        }
    }
}
