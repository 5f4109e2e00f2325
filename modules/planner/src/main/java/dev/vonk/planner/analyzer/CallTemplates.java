package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Origin;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TimeType;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The templates of `column-names.txt`, by which [ColumnNames] writes the calls that are not `name(arguments)`.
final class CallTemplates {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$([1-9*+])");
    private static final Map<String, String> TEMPLATES = Resources.lines("column-names.txt").stream()
            .map(line -> line.split(" +", 2))
            .collect(Collectors.toUnmodifiableMap(entry -> entry[0], entry -> entry[1]));

    private CallTemplates() {}

    /// @param resolved what each argument turned out to be, where that is known
    static @Nullable String find(Expr.Call call, Map<Expr, Expression> resolved) {
        String name = call.name();
        List<String> keys = new ArrayList<>();
        if (call.arguments().size() == 2) {
            keys.add(name + "(" + kind(resolved.get(call.arguments().getFirst())) + ","
                    + kind(resolved.get(call.arguments().getLast())) + ")");
        }
        if (isOperator(call)) {
            keys.add(name + "/operator");
        }
        keys.addAll(List.of(name + "/" + call.arguments().size(), name));
        return keys.stream()
                .flatMap(key -> Stream.ofNullable(TEMPLATES.get(key)))
                .findFirst()
                .orElse(null);
    }

    static String fill(String template, List<String> arguments) {
        // An argument can be very long, and a matcher would look at each of its characters.
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (Matcher match = PLACEHOLDER.matcher(template); match.find(); done = match.end()) {
            text.append(template, done, match.start())
                    .append(
                            switch (match.group(1)) {
                                case "*" -> String.join(", ", arguments);
                                case "+" -> String.join(", ", arguments.subList(1, arguments.size()));
                                case String position ->
                                    arguments.get(Math.min(Integer.parseInt(position), arguments.size()) - 1);
                            });
        }
        return text.append(template, done, template.length()).toString();
    }

    /// Whether the SQL text has something else than the function's name: `-a`, and not `negative(a)`.
    static boolean isOperator(Expr.Call call) {
        Origin origin = call.origin();
        return origin != null
                && !origin.sql()
                        .regionMatches(
                                true,
                                origin.start(),
                                call.name(),
                                0,
                                call.name().length());
    }

    private static String kind(@Nullable Expression value) {
        return switch (value == null ? SimpleType.NULL : value.type()) {
            case SimpleType.DATE -> "date";
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> "timestamp";
            case SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT -> "int";
            case TimeType _ -> "time";
            case SimpleType.CALENDAR_INTERVAL -> "calendar";
            case SimpleType.NULL -> "null";
            case StringType _ -> "string";
            case SimpleType.BINARY -> "binary";
            case IntervalType interval when interval.countsMonths() -> "months";
            case IntervalType interval -> interval.end() == IntervalType.Unit.DAY ? "days" : "seconds";
            default -> "other";
        };
    }
}
