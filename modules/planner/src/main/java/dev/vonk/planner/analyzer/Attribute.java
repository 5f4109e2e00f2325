package dev.vonk.planner.analyzer;

import dev.vonk.plan.expression.Column;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A column as names see it.
///
/// @param identity the same for a column and its plain copies (`SELECT a, a`), between which a name need not choose
record Attribute(Column column, List<String> qualifier, long identity) {
    static Attribute of(Column column) {
        return new Attribute(column, List.of(), column.id());
    }

    String name() {
        return column.name();
    }

    List<String> fullName() {
        return Stream.concat(qualifier.stream(), Stream.of(name())).toList();
    }

    /// Known by the same names, but held in `other`.
    Attribute heldIn(Column other) {
        return new Attribute(other, qualifier, identity);
    }

    /// Whether `parts` is the qualifier, or its end: `t` stands for `db.t`.
    boolean isQualifiedBy(List<String> parts, Identifiers identifiers) {
        int skipped = qualifier.size() - parts.size();
        return skipped >= 0
                && IntStream.range(0, parts.size())
                        .allMatch(i -> identifiers.same(parts.get(i), qualifier.get(skipped + i)));
    }
}
