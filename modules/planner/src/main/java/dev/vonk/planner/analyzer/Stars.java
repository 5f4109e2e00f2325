package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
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

    static List<Item> expand(Expr.Star star, ExpressionResolver resolver) {
        try {
            List<Attribute> attributes = resolver.namespace().expand(star);
            if (attributes.isEmpty() && !star.qualifier().isEmpty()) {
                return members(star, resolver);
            }
            resolver.spell(star, () -> attributes.stream().map(Attribute::name).collect(joining(", ")));
            return attributes.stream()
                    .map(attribute -> new Item(attribute.name(), attribute.column(), attribute))
                    .toList();
        } catch (VonkException e) {
            throw e.at(star.origin());
        }
    }

    static VonkException misplaced() {
        return VonkException.analysis(
                "INVALID_USAGE_OF_STAR_OR_REGEX", "A star can only be a select item or a function's argument.");
    }

    private static List<Item> members(Expr.Star star, ExpressionResolver resolver) {
        String target = Identifiers.quote(star.qualifier());
        Reference reference = resolver.namespace().find(new Expr.Name(star.qualifier(), null, star.origin()));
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
        if (!(base.type() instanceof StructType struct)) {
            throw VonkException.analysis(
                    "CANNOT_RESOLVE_STAR_EXPAND",
                    "Only a struct can be expanded, and " + target + " is "
                            + base.type().sql() + ".");
        }
        resolver.spell(
                star,
                () -> struct.names().stream()
                        .map(name -> star.qualifier().getLast() + "." + name + " AS " + name)
                        .collect(joining(", ")));
        return struct.names().stream()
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
