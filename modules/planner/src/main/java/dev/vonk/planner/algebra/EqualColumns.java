package dev.vonk.planner.algebra;

import dev.vonk.plan.expression.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Columns gathered into classes whose members are all equal.
public final class EqualColumns {
    private final Map<Column, List<Column>> classes = new LinkedHashMap<>();

    public void add(Predicates.ColumnEquality equality) {
        List<Column> kept = classes.computeIfAbsent(equality.left(), column -> new ArrayList<>(List.of(column)));
        List<Column> absorbed = classOf(equality.right());
        if (kept != absorbed) {
            kept.addAll(absorbed);
            absorbed.forEach(column -> classes.put(column, kept));
        }
    }

    /// The columns that equal `column`, itself included.
    public List<Column> classOf(Column column) {
        return classes.getOrDefault(column, List.of(column));
    }

    public List<List<Column>> classes() {
        return classes.values().stream().distinct().toList();
    }
}
