package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Drops every column that nothing above reads, down to the fields of scans, and narrows the input of each node that
/// copies rows. A join that keeps each left row exactly once, and whose own columns nobody reads, goes too.
public final class PruneColumns implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return exactly(plan, plan.output());
    }

    private LogicalPlan exactly(LogicalPlan plan, List<Column> columns) {
        return Projections.select(prune(plan, new HashSet<>(columns)), columns);
    }

    /// A plan with those of `plan`'s columns that are `needed`, and no others.
    private LogicalPlan narrow(LogicalPlan plan, Set<Column> needed) {
        LogicalPlan pruned = prune(plan, needed);
        List<Column> output = pruned.output();
        return needed.containsAll(output)
                ? pruned
                : Project.of(pruned, output.stream().filter(needed::contains).toList());
    }

    /// A plan with those of `plan`'s columns that are `needed`, and perhaps others, in any order.
    private LogicalPlan prune(LogicalPlan plan, Set<Column> needed) {
        return switch (plan) {
            case Scan(var table, var fields, var output) -> {
                List<Integer> kept = positions(output, needed);
                yield kept.size() == fields.size() ? plan : new Scan(table, pick(fields, kept), pick(output, kept));
            }
            case Project(var input, var assignments) -> {
                Project kept = new Project(
                        input,
                        assignments.stream()
                                .filter(each -> needed.contains(each.column()))
                                .toList());
                Set<Column> read = HashSet.newHashSet(kept.assignments().size());
                kept.assignments().forEach(each -> Expressions.collectColumns(each.value(), read));
                LogicalPlan pruned = prune(input, read);
                yield Projections.onlySelects(kept) ? pruned : new Project(pruned, kept.assignments());
            }
            case Aggregate(var input, var keys, var measures) -> {
                List<Measure> kept = measures.stream()
                        .filter(each -> needed.contains(each.column()))
                        .toList();
                yield keys.isEmpty() && kept.isEmpty()
                        ? Scan.of(MemoryTable.ONE_ROW)
                        : new Aggregate(prune(input, plusRead(Set.of(), new Aggregate(input, keys, kept))), keys, kept);
            }
            case Window window -> {
                Window kept = window.with(
                        window.input(),
                        window.measures().stream()
                                .filter(each -> needed.contains(each.column()))
                                .toList());
                Window computed = kept.measures().isEmpty() ? window : kept;
                yield kept.measures().isEmpty() && Optimization.REMOVE_UNUSED_WINDOWS.applies()
                        ? prune(window.input(), needed)
                        : computed.with(prune(window.input(), plusRead(needed, computed)), computed.measures());
            }
            case Expand(var input, var added, var variants) -> {
                List<Integer> kept = positions(added, needed);
                Expand narrow = new Expand(
                        input,
                        pick(added, kept),
                        variants.stream().map(values -> pick(values, kept)).toList());
                yield Plans.mapInputs(narrow, _ -> prune(input, plusRead(needed, narrow)));
            }
            case Union(var inputs, var output) -> {
                List<Integer> kept = positions(output, needed);
                yield new Union(
                        inputs.stream()
                                .map(input -> exactly(input, pick(input.output(), kept)))
                                .toList(),
                        pick(output, kept));
            }
            case Join join
            when addsNothing(join, needed) && Optimization.REMOVE_UNUSED_JOINS.applies() -> prune(join.left(), needed);
            case Generate generate -> generate.with(prune(generate.input(), plusRead(needed, plan)), generate.rows());
            case Filter _, Limit _, Coalesce _, Hinted _ ->
                Plans.mapInputs(plan, input -> prune(input, plusRead(needed, plan)));
            default -> {
                Set<Column> read = plusRead(needed, plan);
                yield Plans.mapInputs(plan, input -> narrow(input, read));
            }
        };
    }

    private static boolean addsNothing(Join join, Set<Column> needed) {
        return switch (join.kind()) {
            case MARK -> !needed.contains(join.mark());
            case SINGLE -> Collections.disjoint(needed, join.right().output());
            case LEFT -> Collections.disjoint(needed, join.right().output()) && PlanProperties.matchesAtMostOnce(join);
            default -> false;
        };
    }

    private static Set<Column> plusRead(Set<Column> needed, LogicalPlan node) {
        Set<Column> all = new HashSet<>(needed);
        Plans.expressions(node).forEach(expression -> Expressions.collectColumns(expression, all));
        return all;
    }

    private static List<Integer> positions(List<Column> columns, Set<Column> needed) {
        return IntStream.range(0, columns.size())
                .filter(i -> needed.contains(columns.get(i)))
                .boxed()
                .toList();
    }

    private static <T> List<T> pick(List<T> items, List<Integer> positions) {
        return positions.stream().map(items::get).toList();
    }
}
