package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.plan.expression.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The names of a relation's columns.
///
/// @param visible the relation's output, in order
/// @param hidden the keys that a USING join merged away. They are not in the output, and only a qualified name finds
///     them.
record Scope(List<Attribute> visible, List<Attribute> hidden) {
    static final Scope EMPTY = new Scope(List.of(), List.of());

    /// Catalog, database and table.
    private static final int LONGEST_QUALIFIER = 3;

    static Scope of(List<Column> columns) {
        return new Scope(columns.stream().map(Attribute::of).toList(), List.of());
    }

    List<Column> columns() {
        return visible.stream().map(Attribute::column).toList();
    }

    List<String> names() {
        return visible.stream().map(Attribute::name).toList();
    }

    Scope and(Scope other) {
        return new Scope(
                Stream.concat(visible.stream(), other.visible.stream()).toList(),
                Stream.concat(hidden.stream(), other.hidden.stream()).toList());
    }

    Scope map(UnaryOperator<Attribute> change) {
        return new Scope(
                visible.stream().map(change).toList(),
                hidden.stream().map(change).toList());
    }

    /// The visible names, for other columns. As in Spark, a name that did not have to choose between copies of a
    /// column still means the first, even if a union has given them different values.
    Scope movedTo(List<Column> columns) {
        Map<List<?>, Long> identities = new HashMap<>();
        List<Attribute> moved = new ArrayList<>();
        for (Attribute old : visible) {
            Column column = columns.get(moved.size());
            long identity = identities.computeIfAbsent(List.of(old.identity(), column.type()), _ -> column.id());
            moved.add(new Attribute(column, old.qualifier(), identity));
        }
        return new Scope(List.copyOf(moved), List.of());
    }

    Scope withoutHidden() {
        return new Scope(visible, List.of());
    }

    /// In `a.b.c`, as many parts as possible are the qualifier, and those after the column's name are members.
    @Nullable
    Reference find(List<String> parts, Identifiers identifiers) {
        Reference found = find(visible, parts, 0, identifiers);
        return found != null ? found : find(hidden, parts, 1, identifiers);
    }

    /// The attribute, visible or hidden, that holds `column`.
    @Nullable
    Attribute holding(Column column) {
        return Stream.concat(visible.stream(), hidden.stream())
                .filter(attribute -> attribute.column().equals(column))
                .findFirst()
                .orElse(null);
    }

    /// The visible attributes called `name`, which is taken as it is, dots and all.
    List<Attribute> called(String name, Identifiers identifiers) {
        return visible.stream()
                .filter(attribute -> identifiers.same(attribute.name(), name))
                .toList();
    }

    private static @Nullable Reference find(
            List<Attribute> attributes, List<String> parts, int shortestQualifier, Identifiers identifiers) {
        for (int position = Math.min(parts.size() - 1, LONGEST_QUALIFIER); position >= shortestQualifier; position--) {
            List<Attribute> matches = new ArrayList<>();
            for (Attribute attribute : attributes) {
                if (identifiers.same(attribute.name(), parts.get(position))
                        && attribute.isQualifiedBy(parts.subList(0, position), identifiers)) {
                    matches.add(attribute);
                }
            }
            if (!matches.isEmpty()) {
                return new Reference(onlyOne(matches, parts), parts.subList(position + 1, parts.size()));
            }
        }
        return null;
    }

    private static Attribute onlyOne(List<Attribute> matches, List<String> parts) {
        Attribute first = matches.getFirst();
        if (matches.stream().allMatch(match -> match.identity() == first.identity())) {
            return first;
        }
        throw VonkException.analysis(
                "AMBIGUOUS_REFERENCE",
                Names.quote(parts) + " could mean "
                        + matches.stream()
                                .map(match -> Names.quote(match.fullName()))
                                .collect(joining(" or "))
                        + ". Qualify it, or rename one of the columns.");
    }
}
