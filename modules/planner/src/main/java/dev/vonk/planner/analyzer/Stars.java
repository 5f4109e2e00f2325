package dev.vonk.planner.analyzer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.Setting;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Expr;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Expands `*`, `t.*` and `struct.*`.
final class Stars {
    /// @param attribute the input's column that this is, or null for a struct's member
    record Item(String name, Expression value, @Nullable Attribute attribute) {}

    private Stars() {}

    /// `expr` as a star, if it is one, or is a quoted name that the session takes as a regular expression.
    static Expr.@Nullable Star of(Expr expr, ExpressionResolver resolver) {
        if (expr instanceof Expr.Name name
                && name.origin() != null
                && (resolver.clause() == Clause.SELECT || resolver.clause().isInAggregate())
                && resolver.context().query().settings().get(Setting.REGEX_COLUMN_NAMES)
                && name.parts().getLast().chars().anyMatch(each -> each != '_' && !Character.isLetterOrDigit(each))) {
            return new Expr.Star(
                    name.parts().subList(0, name.parts().size() - 1),
                    null,
                    name.origin(),
                    List.of(),
                    name.parts().getLast());
        }
        return expr instanceof Expr.Star star ? star : null;
    }

    static boolean isStar(Expr expr, ExpressionResolver resolver) {
        return of(expr, resolver) != null;
    }

    static List<Item> expand(Expr written, ExpressionResolver resolver) {
        Expr.Star star = requireNonNull(of(written, resolver));
        try {
            List<Attribute> attributes = resolver.namespace().expand(star);
            List<Item> all = attributes.stream()
                    .map(attribute -> new Item(attribute.name(), attribute.column(), attribute))
                    .toList();
            boolean ofRelation = !all.isEmpty() || star.qualifier().isEmpty();
            List<Item> outer = ofRelation ? List.of() : ofOuterQuery(star, resolver);
            if (!ofRelation) {
                all = outer.isEmpty() ? members(star, resolver) : outer;
            }
            List<Item> items = StarFilters.apply(star, all, resolver.context());
            resolver.spell(
                    written,
                    () -> items.stream()
                            .map(item -> (ofRelation ? "" : star.qualifier().getLast() + "." + item.name() + " AS ")
                                    + item.name())
                            .collect(joining(", ")));
            return items;
        } catch (VonkException e) {
            throw e.at(star.origin());
        }
    }

    private static List<Item> ofOuterQuery(Expr.Star star, ExpressionResolver resolver) {
        Correlation outer = resolver.context().outer();
        return outer == null || resolver.namespace().find(new Expr.Name(star.qualifier(), null, null)) != null
                ? List.of()
                : outer.expand(star).stream()
                        .map(column -> new Item(column.name(), column, null))
                        .toList();
    }

    static VonkException misplaced() {
        return VonkException.analysis(
                "INVALID_USAGE_OF_STAR_OR_REGEX", "A star can only be a select item or a function's argument.");
    }

    private static List<Item> members(Expr.Star star, ExpressionResolver resolver) {
        String target = Names.quote(star.qualifier());
        Expr.Name struct = new Expr.Name(star.qualifier(), null, star.origin());
        Reference reference = resolver.namespace().find(struct);
        if (reference == null && resolver.context().outer() != null) {
            reference = resolver.context().outer().find(struct, false);
        }
        if (reference == null) {
            List<String> candidates = resolver.namespace().scope().visible().stream()
                    .flatMap(each -> Stream.concat(
                            each.qualifier().stream(),
                            Stream.of(each.name()).filter(_ -> each.column().type() instanceof StructType)))
                    .toList();
            throw VonkException.analysis(
                    "CANNOT_RESOLVE_STAR_EXPAND",
                    "There is no relation or struct " + target + " here to expand."
                            + Suggestions.didYouMean(star.qualifier().getLast(), candidates));
        }
        Expression base = reference.read(resolver.context());
        if (!(base.type() instanceof StructType type)) {
            throw VonkException.analysis(
                    "CANNOT_RESOLVE_STAR_EXPAND",
                    "Only a struct can be expanded, and " + target + " is "
                            + base.type().sql() + ".");
        }
        return type.names().stream()
                .map(name -> new Item(
                        name,
                        Functions.extract(
                                base,
                                Constants.string(name),
                                true,
                                resolver.context().mode()),
                        null))
                .toList();
    }
}
