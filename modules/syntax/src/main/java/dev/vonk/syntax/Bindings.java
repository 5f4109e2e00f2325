package dev.vonk.syntax;

import dev.vonk.data.error.VonkException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// What SQL text leaves open: the values of its parameter markers, and the names that its IDENTIFIER clauses spell.
///
/// @param identifiers works out the text that the argument of an IDENTIFIER clause stands for
public record Bindings(Map<String, Value> named, List<Value> positional, Function<Expr, String> identifiers) {
    public static final Bindings NONE = new Bindings(Map.of(), List.of(), _ -> {
        throw VonkException.unsupported("an IDENTIFIER clause with anything but string literals in this place");
    });

    /// @param sql an expression for the value, which takes the marker's place in the text that a view, a function
    ///     or a column's default keeps
    public record Value(Expr.Literal literal, String sql) {}
}
