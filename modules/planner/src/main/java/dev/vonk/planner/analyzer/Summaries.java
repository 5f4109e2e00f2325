package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.table.RangeTable;
import dev.vonk.syntax.FrameVerb;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// `df.summary` and `df.describe`: one aggregation, whose one row is then spread over a row for each statistic.
record Summaries(Resolved input, Context context) {
    private static final List<String> USUAL = List.of("count", "mean", "stddev", "min", "25%", "50%", "75%", "max");

    Resolved summarize(FrameVerb.Summarize summary) {
        List<String> statistics = summary.statistics().isEmpty() ? USUAL : summary.statistics();
        Aggregation aggregation = new Aggregation(input.scope());
        Scan numbers = Scan.of(new RangeTable(0, statistics.size(), 1, 1));
        Column number = numbers.output().getFirst();
        List<Assignment> output = new ArrayList<>(List.of(choose("summary", number, statistics, Constants::string)));
        List<Expression> columns = MissingValues.columns(input, summary.columns(), context);
        for (int i = 0; i < columns.size(); i++) {
            Expression column = columns.get(i);
            if (column.type().isNumeric() || column.type() instanceof StringType) {
                String name = column instanceof Column named
                        ? named.name()
                        : summary.columns().get(i);
                output.add(choose(name, number, statistics, statistic -> measure(statistic, column, aggregation)));
            }
        }
        LogicalPlan rows = new Join(JoinKind.INNER, numbers, aggregation.plan(input.plan()), Literal.TRUE);
        return Resolved.leaf(new Project(new Sort(rows, List.of(new SortKey(number, true, true)), true), output));
    }

    private Assignment choose(String name, Column number, List<String> statistics, Function<String, Expression> value) {
        List<Expression> branches = new ArrayList<>();
        for (int i = 0; i < statistics.size(); i++) {
            branches.add(Functions.bind("=", List.of(number, new Literal(SimpleType.LONG, (long) i)), context.mode()));
            branches.add(Functions.cast(value.apply(statistics.get(i)), StringType.STRING, context.mode()));
        }
        Expression chosen = Functions.bind("when", branches, context.mode());
        return new Assignment(Column.fresh(name, chosen), chosen);
    }

    /// Text that is no number is left out of the numeric statistics.
    private Expression measure(String statistic, Expression column, Aggregation aggregation) {
        Expression number =
                column.type().isNumeric() ? column : Functions.tryCast(column, SimpleType.DOUBLE, context.mode());
        String name = statistic.toLowerCase(Locale.ROOT);
        return aggregation.measure(
                switch (name) {
                    case "count", "min", "max", "approx_count_distinct" ->
                        Aggregates.bind(name, List.of(column), context.mode());
                    case "count_distinct" ->
                        Aggregates.bind("count", List.of(column), context.mode())
                                .with(true, null);
                    case "mean", "stddev" -> Aggregates.bind(name, List.of(number), context.mode());
                    default ->
                        Aggregates.bind(
                                "percentile_approx",
                                List.of(number, new Literal(SimpleType.DOUBLE, share(statistic))),
                                context.mode());
                });
    }

    private static double share(String percentile) {
        if (!percentile.matches("\\d+(\\.\\d+)?%")) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "UNRECOGNIZED_STATISTIC",
                    "'" + percentile + "' is neither a statistic nor a percentile such as 25%.");
        }
        return Double.parseDouble(percentile.replace("%", "")) / 100;
    }
}
