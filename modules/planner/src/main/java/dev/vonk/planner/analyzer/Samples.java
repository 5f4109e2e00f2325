package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.random.PoissonDraws;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.syntax.Relation;
import java.util.List;

/// TABLESAMPLE, `sample` and `randomSplit`. Spark's sampler draws the numbers that `rand` does, so a seed picks the
/// same rows here.
final class Samples {
    /// How far a fraction may lie outside its range through rounding.
    private static final double SLACK = 1e-6;

    private Samples() {}

    static Resolved resolve(Relation.Sample sample, Context context) {
        double fraction = sample.upper() - sample.lower();
        if (!(fraction >= -SLACK && (sample.withReplacement() || fraction <= 1 + SLACK))) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_FRACTION_OF_SAMPLE",
                    "A sample's fraction cannot be negative, nor above 1 without replacement, and this is " + fraction
                            + ".");
        }

        Resolved input = context.resolve(sample.input());
        List<Column> columns = input.scope().columns();
        LogicalPlan rows = sample.sorted()
                ? new Sort(
                        input.plan(),
                        columns.stream()
                                .filter(column -> !Types.holdsMap(column.type()))
                                .map(column -> new SortKey(column, true, true))
                                .toList(),
                        false)
                : input.plan();
        if (sample.withReplacement()) {
            Expression copies = Functions.bind(
                    "array_repeat",
                    List.of(Literal.TRUE, PoissonDraws.call(Math.max(0, fraction), sample.seed())),
                    context.mode());
            Expression each = Functions.bind("explode", List.of(copies), context.mode());
            return input.then(Project.of(
                    new Generate(rows, each, false, false, List.of(Column.fresh("copy", SimpleType.BOOLEAN, false))),
                    columns));
        }
        Expression random =
                Functions.bind("rand", List.of(new Literal(SimpleType.LONG, sample.seed())), context.mode());
        Column drawn = Column.fresh("drawn", random);
        List<Expression> within = List.of(
                Predicates.compare(Call.GREATER_OR_EQUAL, drawn, new Literal(SimpleType.DOUBLE, sample.lower())),
                Predicates.compare(Call.LESS, drawn, new Literal(SimpleType.DOUBLE, sample.upper())));
        return input.then(Project.of(
                Predicates.filter(Projections.extend(rows, List.of(new Assignment(drawn, random))), within), columns));
    }
}
