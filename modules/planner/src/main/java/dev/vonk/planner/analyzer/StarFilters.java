package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// Narrows what a star stands for, by a regular expression or by EXCEPT.
final class StarFilters {
    private StarFilters() {}

    static List<Stars.Item> apply(Expr.Star star, List<Stars.Item> items, Context context) {
        if (star.pattern() != null) {
            Pattern pattern = compile(star.pattern(), context);
            return items.stream()
                    .filter(item -> pattern.matcher(item.name()).matches())
                    .toList();
        }
        return star.except().isEmpty() ? items : except(items, star.except(), context);
    }

    /// `items` without the columns, or the members of structs, that `names` mean.
    static List<Stars.Item> except(List<Stars.Item> items, List<Expr.Name> names, Context context) {
        List<Attribute> attributes = items.stream()
                .map(item -> item.attribute() != null
                        ? item.attribute()
                        : Attribute.of(Column.fresh(item.name(), item.value())))
                .toList();
        Scope scope = new Scope(attributes, List.of());
        Map<Long, List<List<String>>> paths = new HashMap<>();
        for (Expr.Name name : names) {
            Reference found = scope.find(name.parts(), context.identifiers());
            if (found == null) {
                throw VonkException.analysis(
                                "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                                "There is no column " + Names.quote(name.parts()) + " to leave out."
                                        + Suggestions.didYouMean(name.parts().getLast(), scope.names()))
                        .at(name.origin());
            }
            var _ = found.read(context);
            paths.computeIfAbsent(found.attribute().identity(), _ -> new ArrayList<>())
                    .add(found.members());
        }
        List<Stars.Item> kept = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Stars.Item item = items.get(i);
            Expression rest = without(
                    item.name(),
                    item.value(),
                    paths.getOrDefault(attributes.get(i).identity(), List.of()),
                    context);
            if (rest != null) {
                kept.add(rest.equals(item.value()) ? item : new Stars.Item(item.name(), rest, null));
            }
        }
        return kept;
    }

    /// What is left of `value` without the members at the end of `paths`. An empty path takes it all, and gives
    /// null.
    private static @Nullable Expression without(
            String name, Expression value, List<List<String>> paths, Context context) {
        if (paths.isEmpty()) {
            return value;
        }
        if (paths.stream().anyMatch(List::isEmpty)) {
            if (paths.size() > 1) {
                throw VonkException.analysis(
                        "EXCEPT_OVERLAPPING_COLUMNS", Names.quote(name) + ", or a part of it, is left out twice.");
            }
            return null;
        }
        if (!(value.type() instanceof StructType struct)) {
            throw VonkException.analysis(
                    "EXCEPT_NESTED_COLUMN_INVALID_TYPE",
                    "Only a struct's members can be left out, and " + Names.quote(name) + " is "
                            + value.type().sql() + ".");
        }
        List<Expression> members = new ArrayList<>();
        for (String member : struct.names()) {
            List<List<String>> inner = paths.stream()
                    .filter(path -> context.identifiers().same(path.getFirst(), member))
                    .map(path -> path.subList(1, path.size()))
                    .toList();
            Expression rest = without(
                    member, Functions.extract(value, Constants.string(member), true, context.mode()), inner, context);
            if (rest != null) {
                members.addAll(List.of(Constants.string(member), rest));
            }
        }
        return Functions.bind("named_struct", members, context.mode());
    }

    private static Pattern compile(String pattern, Context context) {
        try {
            return Pattern.compile(pattern, context.identifiers() == Identifiers.EXACT ? 0 : Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw VonkException.analysis(
                    "INVALID_PARAMETER_VALUE.PATTERN",
                    Names.quote(pattern) + " is no regular expression: " + e.getDescription() + ".");
        }
    }
}
