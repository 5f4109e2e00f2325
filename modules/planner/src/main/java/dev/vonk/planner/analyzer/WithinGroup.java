package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/// A call, parted from the keys of its WITHIN GROUP, which the syntax holds as trailing arguments.
record WithinGroup(Expr.Call call, List<Expr.SortKey> keys) {
    static WithinGroup of(Expr.Call call) {
        List<Expr> arguments = new ArrayList<>();
        List<Expr.SortKey> keys = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Expr.SortKey key = Expr.SortKey.ofArgument(argument);
            if (key == null) {
                arguments.add(argument);
            } else {
                keys.add(key);
            }
        }
        return new WithinGroup(
                keys.isEmpty()
                        ? call
                        : new Expr.Call(call.name(), arguments, call.distinct(), call.filter(), call.origin()),
                keys);
    }

    /// The form that Spark shows in a column's name, where `mode(x, true)` stands for a WITHIN GROUP too, and an
    /// ordered `string_agg` is a `listagg`.
    static WithinGroup asNamed(Expr.Call call) {
        if (call.name().equals("mode")
                && call.arguments().size() == 2
                && call.arguments().getLast() instanceof Expr.Literal(var _, Boolean flag)
                && flag) {
            Expr key = new Expr.SortKey(call.arguments().getFirst(), true, true).asArgument();
            return of(new Expr.Call(call.name(), List.of(key), call.distinct(), call.filter(), call.origin()));
        }
        if (call.name().equals("string_agg") && !of(call).keys.isEmpty()) {
            return of(new Expr.Call("listagg", call.arguments(), call.distinct(), call.filter(), call.origin()));
        }
        return of(call);
    }

    /// The clause as a part of a column's name.
    String text(ColumnNames names) {
        return keys.isEmpty()
                ? ""
                : keys.stream()
                        .map(key -> names.text(key.value()) + direction(key))
                        .collect(joining(", ", " WITHIN GROUP (ORDER BY ", ")"));
    }

    private String direction(Expr.SortKey key) {
        return switch (call.name()) {
            // Spark writes this one the wrong way round.
            case "mode" -> key.ascending() ? " DESC" : "";
            case "percentile_cont", "percentile_disc" -> key.ascending() ? "" : " DESC";
            default -> (key.ascending() ? " ASC" : " DESC") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
        };
    }
}
