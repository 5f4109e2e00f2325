package dev.vonk.planner.optimizer.subquery;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.JoinKind;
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
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.LogicalPlan.WindowMeasure;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Decorrelates a subquery of any shape by running it once for all the distinct values of its outer columns, the
/// domain (Neumann and Kemper, "Unnesting Arbitrary Queries"). The domain is joined in at the lowest nodes that need
/// it, its columns are carried to the top, and every node on the way keeps the rows of different values apart.
final class DependentJoin {
    private final List<Column> outer;
    private final LogicalPlan domain;

    /// A plan, and its columns that say which outer values each row is for.
    private record Bound(LogicalPlan plan, List<Column> values) {}

    DependentJoin(LogicalPlan outerRows, Set<Column> used) {
        this.outer = outerRows.output().stream().filter(used::contains).toList();
        LogicalPlan source = repeatableSuperset(outerRows);
        if (PlanProperties.containsVolatile(source)) {
            throw VonkException.unsupported("this kind of correlated subquery over non-deterministic rows");
        }
        this.domain = new Aggregate(source, outer, List.of());
    }

    Decorrelated decorrelate(LogicalPlan query, boolean emptyGroupMayVanish) {
        Bound bound = emptyGroupMayVanish && query instanceof Aggregate aggregate ? group(aggregate) : bind(query);
        return new Decorrelated(bound.plan, same(outer, bound.values));
    }

    /// The domain is computed apart from the outer rows, so it leaves out what might pick other rows a second
    /// time. Values that no outer row has are never asked for.
    private LogicalPlan repeatableSuperset(LogicalPlan rows) {
        return switch (rows) {
            case Limit _, Sort _ -> repeatableSuperset(Plans.inputs(rows).getFirst());
            case Filter(var input, var condition) ->
                Predicates.filter(
                        repeatableSuperset(input),
                        Expressions.conjuncts(condition).stream()
                                .filter(each -> !Expressions.isVolatile(each))
                                .toList());
            case Project _, Join _
            when !PlanProperties.isVolatile(rows) && keepsRowsOfSuperset(rows) ->
                Plans.mapInputs(rows, this::repeatableSuperset);
            default -> rows;
        };
    }

    private static boolean keepsRowsOfSuperset(LogicalPlan node) {
        return !(node instanceof Join join) || join.kind() == JoinKind.INNER || join.kind() == JoinKind.SEMI;
    }

    private Bound freshDomain() {
        LogicalPlan copy = new FreshColumns().copy(domain);
        return new Bound(copy, copy.output());
    }

    private Bound bind(LogicalPlan plan) {
        if (!isCorrelated(plan)) {
            Bound values = freshDomain();
            return new Bound(new Join(JoinKind.INNER, plan, values.plan, Literal.TRUE), values.values);
        }
        return switch (plan) {
            case Aggregate aggregate -> aggregate.keys().isEmpty() ? withEmptyGroups(aggregate) : group(aggregate);
            case Join join -> bindJoin(join);
            case LogicalPlan.UserRows _ ->
                throw VonkException.unsupported("a typed operation over the rows of a correlated subquery");
            case LogicalPlan.Python _ ->
                throw VonkException.unsupported("a Python function over the rows of a correlated subquery");
            case Union union -> bindUnion(union);
            case Limit limit ->
                limit.offset() == 0 && limit.count() > 0 && PlanProperties.hasAtMostOneRow(limit.input())
                        ? bind(limit.input())
                        : bind(asNumbered(limit));
            case Window window -> {
                Bound input = bind(window.input());
                Window bound = (Window) over(window, input);
                List<Expression> keys = Stream.concat(bound.partitionBy().stream(), input.values.stream())
                        .toList();
                yield new Bound(new Window(input.plan, keys, bound.orderBy(), bound.measures()), input.values);
            }
            case Project project -> {
                Bound input = bind(project.input());
                yield new Bound(
                        Projections.passing(
                                (Project) over(project, input),
                                input.values.stream().map(Assignment::identity).toList()),
                        input.values);
            }
            case Scan _, Filter _, Generate _, Expand _, Sort _, Repartition _, Coalesce _, Hinted _ -> {
                Bound input = bind(Plans.inputs(plan).getFirst());
                yield new Bound(over(plan, input), input.values);
            }
        };
    }

    /// A limit counts the rows of each outer value apart, as a window does.
    private static LogicalPlan asNumbered(Limit limit) {
        if (limit.input() instanceof Project project) {
            return new Project(
                    asNumbered(new Limit(project.input(), limit.offset(), limit.count())), project.assignments());
        }
        Column number = Column.fresh("number", SimpleType.INT, false);
        List<WindowMeasure> numbering =
                List.of(new WindowMeasure(number, new WindowCall.Ranking(WindowCall.Rank.ROW_NUMBER, 1)));
        Window numbered = limit.input() instanceof Sort sort
                ? new Window(sort.input(), List.of(), sort.keys(), numbering)
                : new Window(limit.input(), List.of(), List.of(), numbering);
        long first = Math.min(limit.offset(), Integer.MAX_VALUE);
        long last = Math.min(first + Math.min(limit.count(), Integer.MAX_VALUE), Integer.MAX_VALUE);
        List<Expression> within = List.of(
                Predicates.compare(Call.GREATER, number, new Literal(SimpleType.INT, first)),
                Predicates.compare(Call.LESS_OR_EQUAL, number, new Literal(SimpleType.INT, last)));
        return Project.of(Predicates.filter(numbered, within), limit.output());
    }

    private Bound group(Aggregate aggregate) {
        Bound input = bind(aggregate.input());
        Aggregate bound = (Aggregate) over(aggregate, input);
        List<Column> keys = Stream.concat(bound.keys().stream(), input.values.stream())
                .distinct()
                .toList();
        return new Bound(new Aggregate(input.plan, keys, bound.measures()), input.values);
    }

    private Bound withEmptyGroups(Aggregate aggregate) {
        // The measures get new ids below the join, because above it they are computed.
        List<Measure> renamed = Expressions.mapAll(
                aggregate.measures(),
                each -> new Measure(Column.fresh(each.column().name(), each.column()), each.call()));
        Bound groups = group(new Aggregate(aggregate.input(), List.of(), renamed));
        EmptyGroups padded = EmptyGroups.of(groups.plan, renamed);
        Bound all = freshDomain();
        List<Assignment> assignments =
                new ArrayList<>(all.values.stream().map(Assignment::identity).toList());
        for (int i = 0; i < renamed.size(); i++) {
            assignments.add(new Assignment(
                    aggregate.measures().get(i).column(),
                    Expressions.substitute(renamed.get(i).column(), padded.measures())));
        }
        Join join =
                new Join(JoinKind.LEFT, all.plan, padded.groups(), Expressions.and(same(all.values, groups.values)));
        return new Bound(new Project(join, List.copyOf(assignments)), all.values);
    }

    private Bound bindJoin(Join join) {
        JoinKind kind = join.kind();
        if (!kind.padsLeft() && !isCorrelated(join.right())) {
            Bound left = bind(join.left());
            Join bound = (Join) substitute(join, left.values);
            return new Bound(bound.with(left.plan, join.right(), bound.condition()), left.values);
        }
        if ((kind == JoinKind.INNER || kind == JoinKind.RIGHT) && !isCorrelated(join.left())) {
            Bound right = bind(join.right());
            Join bound = (Join) substitute(join, right.values);
            return new Bound(bound.with(join.left(), right.plan, bound.condition()), right.values);
        }
        Bound left = bind(join.left());
        Bound right = bind(join.right());
        Join bound = (Join) substitute(join, left.values);
        List<Expression> condition = new ArrayList<>(same(left.values, right.values));
        condition.addAll(Expressions.conjuncts(bound.condition()));
        Join both = bound.with(left.plan, right.plan, Expressions.and(condition));
        if (kind != JoinKind.FULL) {
            return new Bound(both, kind == JoinKind.RIGHT ? right.values : left.values);
        }
        List<Assignment> either = new ArrayList<>();
        for (int i = 0; i < outer.size(); i++) {
            either.add(new Assignment(
                    Column.fresh(outer.get(i).name(), outer.get(i)),
                    new Expression.Coalesce(List.of(
                            left.values.get(i).asNullable(), right.values.get(i).asNullable()))));
        }
        return new Bound(
                Projections.extend(both, either),
                either.stream().map(Assignment::column).toList());
    }

    private Bound bindUnion(Union union) {
        List<LogicalPlan> branches = new ArrayList<>();
        for (LogicalPlan input : union.inputs()) {
            Bound branch = bind(input);
            branches.add(Project.of(
                    branch.plan,
                    Stream.concat(input.output().stream(), branch.values.stream())
                            .toList()));
        }
        List<Column> values = Expressions.mapAll(outer, column -> Column.fresh(column.name(), column));
        return new Bound(
                new Union(
                        List.copyOf(branches),
                        Stream.concat(union.output().stream(), values.stream()).toList()),
                values);
    }

    /// `node` reading `input`, whose columns take the place of the outer ones.
    private LogicalPlan over(LogicalPlan node, Bound input) {
        return Plans.mapInputs(substitute(node, input.values), _ -> input.plan);
    }

    private LogicalPlan substitute(LogicalPlan node, List<Column> values) {
        Map<Column, Column> replacements = new HashMap<>();
        for (int i = 0; i < outer.size(); i++) {
            replacements.put(outer.get(i), values.get(i));
        }
        return Plans.mapExpressions(node, expression -> Expressions.substitute(expression, replacements));
    }

    private boolean isCorrelated(LogicalPlan plan) {
        return !Collections.disjoint(Plans.outerColumns(plan), outer);
    }

    /// A null outer value is a value like any other here.
    private static List<Expression> same(List<Column> left, List<Column> right) {
        return IntStream.range(0, left.size())
                .mapToObj(i -> Predicates.compare(
                        left.get(i).nullable() ? Call.EQUAL_NULL_SAFE : Call.EQUAL, left.get(i), right.get(i)))
                .toList();
    }
}
