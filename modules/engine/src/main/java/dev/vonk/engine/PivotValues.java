package dev.vonk.engine;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;

/// Finds the values for a `pivot` that lists none.
public final class PivotValues {
    private PivotValues() {}

    /// The distinct values of `column`, in order.
    public static List<Expr> of(Session session, Relation input, Expr column, Job job) {
        int most = session.settings().get(Setting.PIVOT_VALUES);
        Relation distinct = new Relation.Deduplicate(
                new Relation.Project(input, List.of(new Expr.Alias(column, "value"))), List.of());
        Relation sorted = new Relation.Sort(
                distinct, List.of(new Expr.SortKey(new Expr.Name(List.of("value"), null, null), true, true)), true);
        List<Expr> values = new ArrayList<>();
        try (Result result =
                session.execute(new Relation.Limit(sorted, new Expr.Literal(SimpleType.INT, most + 1L)), job)) {
            DataType type = result.schema().types().getFirst();
            result.collect().forEach(row -> values.add(new Expr.Literal(type, row.getFirst())));
        }
        if (values.size() > most) {
            throw VonkException.analysis(
                    "_LEGACY_ERROR_TEMP_1324",
                    "The pivot column has more than " + most + " values. If that is meant, raise "
                            + Setting.PIVOT_VALUES.key() + ".");
        }
        return List.copyOf(values);
    }
}
