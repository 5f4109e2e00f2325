package dev.vonk.functions.eval;

import dev.vonk.data.Bytes;
import dev.vonk.functions.declare.Registry;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.loop.LoopListing;
import dev.vonk.functions.loop.LoopShape;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Coalesce;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/// What an operator's expressions do to a batch, as Java for people to read: a step for each vector that is made and
/// each narrowing of the rows, and then the generated loops that those steps run.
public final class ExpressionListing {
    private static final String ALL_ROWS = "rows";

    private final StringBuilder steps = new StringBuilder();
    private final Map<LoopShape, String> loops = new LinkedHashMap<>();
    /// By expression and rows.
    private final Map<List<Object>, String> computed = new HashMap<>();
    private int variables;

    private ExpressionListing() {}

    /// The expressions refer to [Column]s. The listing is empty if they only pass columns and constants on.
    public static String of(List<Expression> conditions, List<Expression> values) {
        ExpressionListing listing = new ExpressionListing();
        String rows = listing.select(conditions, ALL_ROWS);
        values.forEach(value -> listing.value(value, rows));
        if (listing.steps.isEmpty()) {
            return "";
        }
        StringBuilder text =
                new StringBuilder("void push(Batch batch, Selection " + ALL_ROWS + ") {\n" + listing.steps + "}\n");
        listing.loops.forEach((shape, name) -> text.append('\n').append(LoopListing.of(name, shape)));
        return text.toString();
    }

    private String select(List<Expression> conditions, String rows) {
        String left = rows;
        for (Expression condition : conditions) {
            left = select(condition, left);
        }
        return left;
    }

    private String select(Expression condition, String rows) {
        return switch (condition) {
            case And and -> select(and.terms(), rows);
            case Or or -> {
                String kept = select(or.terms().getFirst(), rows);
                for (Expression term : or.terms().subList(1, or.terms().size())) {
                    kept = selection(kept + ".plus(" + select(term, selection(rows + ".minus(" + kept + ")")) + ")");
                }
                yield kept;
            }
            case Call call when !call.function().equals(Call.LET) -> selection(call(call, rows, true));
            default -> selection("whereTrue(" + rows + ", " + value(condition, rows) + ")");
        };
    }

    private String value(Expression expression, String rows) {
        if (expression instanceof Column column) {
            return column.name().replaceAll("\\W", "_") + "_" + column.id();
        } else if (expression instanceof Literal literal) {
            return literal.value() instanceof Bytes text
                    ? '"'
                            + text.toString()
                                    .replace("\\", "\\\\")
                                    .replace("\"", "\\\"")
                                    .replace("\n", "\\n")
                            + '"'
                    : String.valueOf(literal.value());
        }
        List<Object> key = List.of(expression, rows);
        String known = computed.get(key);
        if (known == null || Expressions.isVolatile(expression)) {
            known = step("Vector", "v", compute(expression, rows));
            computed.put(key, known);
        }
        return known;
    }

    private String compute(Expression expression, String rows) {
        return switch (expression) {
            case Call call when !call.function().equals(Call.LET) -> call(call, rows, false);
            case Lambda lambda -> "eachElement(" + value(lambda.body(), "elements") + ")";
            case InList in
            when ConstantSet.suits(in) ->
                "setOf" + in.items().size() + "Constants.contains(" + rows + ", " + value(in.value(), rows) + ")";
            case Case choice -> {
                List<String> parts = new ArrayList<>();
                String left = rows;
                for (var branch : choice.branches()) {
                    String taken = select(branch.condition(), left);
                    parts.addAll(List.of(taken, value(branch.result(), taken)));
                    left = selection(left + ".minus(" + taken + ")");
                }
                parts.addAll(List.of(left, value(choice.otherwise(), left)));
                yield "merge(" + String.join(", ", parts) + ")";
            }
            case And and -> untilDecided("and", and.terms(), "whereNotFalse", rows);
            case Or or -> untilDecided("or", or.terms(), "whereNotTrue", rows);
            case Coalesce coalesce -> untilDecided("coalesce", coalesce.values(), "whereNull", rows);
            default ->
                (expression instanceof InList ? "in" : Call.LET) + arguments(Expressions.children(expression), rows);
        };
    }

    /// Each term sees only the rows that those before it left open.
    private String untilDecided(String function, List<Expression> terms, String undecided, String rows) {
        List<String> parts = new ArrayList<>();
        String left = rows;
        for (Expression term : terms) {
            left = parts.isEmpty() ? left : selection(undecided + "(" + left + ", " + parts.getLast() + ")");
            parts.add(value(term, left));
        }
        return function + "(" + String.join(", ", parts) + ")";
    }

    private String call(Call call, String rows, boolean selects) {
        String arguments = arguments(call.arguments(), rows);
        Optional<LoopShape> shape = call.code() == null
                ? LoopListing.shapeOf(Registry.kernel(new Site(call, 0)), selects)
                : Optional.empty();
        if (shape.isEmpty()) {
            return "kernel(\"" + call.function() + "\")." + (selects ? "select" : "apply") + arguments;
        }
        String loop =
                loops.computeIfAbsent(shape.get(), found -> found.method().getName() + "Loop" + (loops.size() + 1));
        return selects && !shape.get().selects()
                ? "whereTrue(" + rows + ", " + loop + arguments + ")"
                : loop + arguments;
    }

    private String arguments(List<Expression> arguments, String rows) {
        StringJoiner text = new StringJoiner(", ", "(", ")").add(rows);
        arguments.forEach(argument -> text.add(value(argument, rows)));
        return text.toString();
    }

    private String selection(String code) {
        return step("Selection", "rows", code);
    }

    private String step(String type, String prefix, String code) {
        variables++;
        steps.append("    " + type + " " + prefix + variables + " = " + code + ";\n");
        return prefix + variables;
    }
}
