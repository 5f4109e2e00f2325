package dev.vonk.planner.statistics;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.Predicates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Estimates the sizes of plans from their tables' statistics, and remembers each answer. One serves one query.
public final class Estimator {
    /// A guess: no statistics tell how long arrays are.
    private static final int ROWS_PER_COLLECTION = 4;

    private static final int BYTES_PER_STRING = 20;

    /// People group in order to reduce, so where nothing was counted a group is taken to have this many rows or
    /// more.
    private static final double LEAST_GROUP_SIZE = 4;
    /// A condition on an aggregate mostly looks for the few groups that stand out.
    private static final double SHARE_OF_OUTSTANDING_GROUPS = 0.05;

    private final IdentityHashMap<LogicalPlan, Estimate> known = new IdentityHashMap<>();

    public double rows(LogicalPlan plan) {
        return estimate(plan).rows();
    }

    /// About what the rows take in memory.
    public double bytes(LogicalPlan plan) {
        return rows(plan)
                * plan.output().stream()
                        .mapToInt(column -> width(column.type()))
                        .sum();
    }

    private static int width(DataType type) {
        return switch (type) {
            case StructType struct ->
                struct.types().stream().mapToInt(Estimator::width).sum();
            case ArrayType array -> Long.BYTES + ROWS_PER_COLLECTION * width(array.element());
            case MapType map -> Long.BYTES + ROWS_PER_COLLECTION * (width(map.key()) + width(map.value()));
            default -> type.layout() == Layout.LONG ? Long.BYTES : BYTES_PER_STRING;
        };
    }

    public Estimate estimate(LogicalPlan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            estimate = derive(plan);
            known.put(plan, estimate);
        }
        return estimate;
    }

    /// Notes that `leaf` holds the result of `original`, which turned out to have `rows`.
    public void measured(LogicalPlan leaf, LogicalPlan original, long rows) {
        Estimate guess = estimate(original);
        Map<Column, ColumnEstimate> columns = guess.copyOfColumns();
        columns.replaceAll((_, column) -> column.grown(Math.max(1, rows / guess.rows())));
        known.put(leaf, new Estimate((double) rows, columns));
    }

    private Estimate derive(LogicalPlan plan) {
        return switch (plan) {
            case Scan scan -> scan(scan);
            case Filter filter -> filter(filter);
            case Project project -> project(project);
            case Aggregate aggregate -> aggregate(aggregate);
            case Join join ->
                join(join, estimate(join.left()), estimate(join.right())).result(join.kind());
            case Limit(var input, long offset, long count) ->
                estimate(input).withRows(Math.min(rows(input) - offset, (double) count));
            case Window window ->
                extended(
                        window.input(),
                        window.measures().stream().map(each -> each.column()).toList(),
                        1);
            case Generate generate -> extended(generate.input(), generate.columns(), ROWS_PER_COLLECTION);
            case LogicalPlan.Python python -> extended(python.input(), python.columns(), 1);
            case LogicalPlan.UserRows rows -> extended(rows.input(), rows.columns(), 1);
            case Expand expand ->
                extended(expand.input(), expand.added(), expand.variants().size());
            case Union union -> union(union);
            case Sort _, Repartition _, Coalesce _, Hinted _ ->
                estimate(Plans.inputs(plan).getFirst());
        };
    }

    /// `join` as it would be over inputs of other sizes.
    public static JoinEstimate join(Join join, Estimate left, Estimate right) {
        List<Expression> conjuncts = new ArrayList<>(Expressions.conjuncts(join.condition()));
        if (join.nullAware() != null) {
            conjuncts.addAll(Expressions.conjuncts(join.nullAware()));
        }
        return new JoinEstimate(left, right, conjuncts);
    }

    private static Estimate scan(Scan scan) {
        double rows = Math.max(1, (double) scan.table().estimatedRows());
        Map<Column, ColumnEstimate> columns = new HashMap<>();
        for (int i = 0; i < scan.fields().size(); i++) {
            Column column = scan.output().get(i);
            ColumnEstimate.Source table =
                    new ColumnEstimate.Source(scan.output().getFirst().id(), rows);
            columns.put(
                    column,
                    ColumnEstimate.of(
                            column, scan.table().statistics(scan.fields().get(i)), table));
        }
        return new Estimate(rows, columns);
    }

    private Estimate filter(Filter filter) {
        Estimate input = estimate(filter.input());
        List<Expression> conjuncts = Expressions.conjuncts(filter.condition());
        Estimate result = Selectivity.filter(input, conjuncts);
        // Only conditions on measures stay above an aggregation.
        return filter.input() instanceof Aggregate && conjuncts.stream().anyMatch(Estimator::isLowerBound)
                ? result.withRows(Math.min(result.rows(), input.rows() * SHARE_OF_OUTSTANDING_GROUPS))
                : result;
    }

    private static boolean isLowerBound(Expression conjunct) {
        Predicates.Comparison comparison = Predicates.Comparison.withLiteral(conjunct);
        return comparison != null
                && comparison.operator().startsWith(Call.GREATER)
                && ValueRange.position(((Literal) comparison.other()).value()) > 0;
    }

    private Estimate project(Project project) {
        Estimate input = estimate(project.input());
        Map<Column, ColumnEstimate> columns =
                HashMap.newHashMap(project.assignments().size());
        for (Assignment each : project.assignments()) {
            columns.put(
                    each.column(), ColumnEstimate.of(each.value(), each.column().id(), input));
        }
        return new Estimate(input.rows(), columns);
    }

    /// For a node that makes `copies` rows of each row of `source`, and adds columns of which nothing is known.
    private Estimate extended(LogicalPlan source, List<Column> added, double copies) {
        Estimate input = estimate(source);
        double rows = input.rows() * copies;
        Map<Column, ColumnEstimate> columns = new HashMap<>();
        source.output().forEach(column -> columns.put(column, input.column(column)));
        added.forEach(column -> columns.put(column, ColumnEstimate.unknown(column, rows)));
        return new Estimate(rows, columns);
    }

    private Estimate aggregate(Aggregate aggregate) {
        Estimate input = estimate(aggregate.input());
        Map<Column, ColumnEstimate> columns = new HashMap<>();
        Set<Long> seen = new HashSet<>();
        double groups = 1;
        double fewest = 1;
        for (Column key : aggregate.keys()) {
            ColumnEstimate column = input.column(key);
            columns.put(key, column);
            if (seen.add(column.identity())) {
                groups *= column.distinct();
                fewest = Math.max(fewest, column.counted() ? column.distinct() : 1);
            }
        }
        double rows = Math.max(fewest, Math.min(groups, input.rows() / LEAST_GROUP_SIZE));
        aggregate.measures().forEach(each -> columns.put(each.column(), ColumnEstimate.unknown(each.column(), rows)));
        return new Estimate(rows, columns);
    }

    /// The branches are taken to share their values, as the parts of one table do, so the largest speaks for all.
    private Estimate union(Union union) {
        LogicalPlan largest = Collections.max(union.inputs(), Comparator.comparingDouble(this::rows));
        double rows = union.inputs().stream().mapToDouble(this::rows).sum();
        List<Column> values = largest.output();
        Map<Column, ColumnEstimate> columns = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            Column column = union.output().get(i);
            ColumnEstimate value = estimate(largest).column(values.get(i));
            // A constant in each branch is a label that tells them apart.
            boolean label = value.domain() <= 1;
            double branches = union.inputs().size();
            columns.put(
                    column,
                    new ColumnEstimate(
                            column.id(),
                            label ? branches : value.distinct(),
                            label ? branches : value.domain(),
                            value.counted(),
                            value.nulls(),
                            label ? null : value.range(),
                            List.of()));
        }
        return new Estimate(rows, columns);
    }
}
