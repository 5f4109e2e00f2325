package dev.vonk.formats.jdbc;

import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.stream.Collectors;

/// A condition in the database's SQL.
///
/// @param values one for each `?`
/// @param exact whether it is true, false and null just where the expression that it came from is. If not, it is true
///     at least where that is.
record Condition(String sql, List<Literal> values, boolean exact) {
    static Condition of(String sql, Literal... values) {
        return new Condition(sql, List.of(values), true);
    }

    static Condition joined(String operator, List<Condition> terms) {
        return terms.size() == 1
                ? terms.getFirst()
                : new Condition(
                        terms.stream()
                                .map(term -> "(" + term.sql + ")")
                                .collect(Collectors.joining(" " + operator + " ")),
                        terms.stream().flatMap(term -> term.values.stream()).toList(),
                        terms.stream().allMatch(Condition::exact));
    }

    Condition loosely() {
        return new Condition(sql, values, false);
    }
}
