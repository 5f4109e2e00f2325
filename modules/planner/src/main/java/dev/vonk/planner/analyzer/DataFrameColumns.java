package dev.vonk.planner.analyzer;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.plan.expression.Column;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Follows a column such as `df.x`, which names its DataFrame by plan id, up to the operator that uses it.
final class DataFrameColumns {
    /// @param direct whether the DataFrame is itself an input of the operator, which settles a self-join in its
    ///     favour
    private record Found(Column column, List<String> members, boolean direct) {}

    private DataFrameColumns() {}

    /// The column that `name` has become in `inputs`, if it came that far. With one input, a column that was
    /// dropped on the way is returned too: it is for the caller to see whether it can be had.
    static @Nullable Reference find(List<Resolved> inputs, Expr.Name name, Identifiers identifiers) {
        Found found = among(inputs, name, identifiers, true);
        return found == null ? null : new Reference(Attribute.of(found.column()), found.members());
    }

    /// The occurrences of a DataFrame in `inputs`.
    static List<Resolved> occurrences(List<Resolved> inputs, long planId) {
        List<Resolved> found = new ArrayList<>();
        for (Resolved input : inputs) {
            found.addAll(isDataFrame(input, planId) ? List.of(input) : occurrences(input.inputs(), planId));
        }
        return found;
    }

    static VonkException foreign(String column) {
        return VonkException.analysis(
                "CANNOT_RESOLVE_DATAFRAME_COLUMN",
                "The column " + column + " belongs to a DataFrame that this one was not made from.");
    }

    static VonkException ambiguous(String column) {
        return VonkException.analysis(
                "AMBIGUOUS_COLUMN_REFERENCE",
                "The column " + column + " belongs to a DataFrame that is on both sides of a join. Name the sides "
                        + "with df.alias(\"a\"), and write col(\"a.name\").");
    }

    private static @Nullable Found among(
            List<Resolved> inputs, Expr.Name name, Identifiers identifiers, boolean direct) {
        Found best = null;
        for (Resolved input : inputs) {
            Found found = within(input, name, identifiers, direct);
            if (found == null || (inputs.size() > 1 && input.scope().holding(found.column()) == null)) {
                continue;
            }
            if (best != null && best.direct() == found.direct()) {
                throw ambiguous(Names.quote(name.parts()));
            }
            best = best == null || found.direct() ? found : best;
        }
        return best;
    }

    private static @Nullable Found within(Resolved relation, Expr.Name name, Identifiers identifiers, boolean direct) {
        if (isDataFrame(relation, requireNonNull(name.planId()))) {
            Reference reference = relation.scope().find(name.parts(), identifiers);
            return reference == null ? null : new Found(reference.attribute().column(), reference.members(), direct);
        }
        Found below = among(relation.inputs(), name, identifiers, false);
        return below == null
                ? null
                : new Found(relation.successors().getOrDefault(below.column(), below.column()), below.members(), false);
    }

    private static boolean isDataFrame(Resolved relation, long planId) {
        return relation.planId() != null && relation.planId() == planId;
    }
}
