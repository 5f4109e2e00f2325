package dev.vonk.planner.optimizer.filter;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Moves each conjunct of a filter or a join condition as far down as its columns allow, since a row that will be
/// dropped need not be made.
///
/// Conjuncts that meet keep their order, the lower filter's first, so one that can fail stays behind its guards. Like
/// Spark, this does move such a conjunct into one side of a join. Nothing passes a limit or a volatile expression.
public final class PushDownFilters implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return push(plan, List.of());
    }

    /// The rows of `plan` that meet `conjuncts`, none of which is volatile.
    private LogicalPlan push(LogicalPlan plan, List<Expression> conjuncts) {
        return switch (plan) {
            case Filter filter -> pushFilter(filter, conjuncts);
            case Join join when !PlanProperties.isVolatile(join) -> pushIntoJoin(join, conjuncts);
            case LogicalPlan _ when conjuncts.isEmpty() || PlanProperties.isVolatile(plan) -> stop(plan, conjuncts);
            case Hinted _ -> Plans.mapInputs(plan, input -> push(input, conjuncts));
            case Sort _, Repartition _, Coalesce _
            when Optimization.PUSH_FILTERS_BELOW_SHUFFLES.applies() ->
                Plans.mapInputs(plan, input -> push(input, conjuncts));
            case Project project
            when Optimization.PUSH_FILTERS_BELOW_PROJECTIONS.applies() -> {
                Map<Column, Expression> definitions = Projections.definitions(project);
                yield pushThrough(
                        plan,
                        conjuncts,
                        conjunct ->
                                readsPython(conjunct, definitions) ? null : Projections.inline(conjunct, definitions));
            }
            // A condition on the keys keeps or drops whole groups. With no keys there is a row even for no input.
            case Aggregate(var _, var keys, var _)
            when !keys.isEmpty() && Optimization.PUSH_FILTERS_BELOW_AGGREGATES.applies() ->
                pushOnKeys(plan, keys, conjuncts);
            case Generate generate
            when Optimization.PUSH_FILTERS_BELOW_GENERATORS.applies() -> pushBelow(generate, conjuncts);
            case Window window
            when Optimization.PUSH_FILTERS_BELOW_WINDOWS.applies() -> pushOnKeys(plan, window.partitionBy(), conjuncts);
            case Expand expand
            when Optimization.PUSH_FILTERS_BELOW_EXPANSIONS.applies() ->
                pushThrough(
                        plan,
                        conjuncts,
                        each -> Collections.disjoint(expand.added(), Expressions.columns(each)) ? each : null);
            case Union union
            when Optimization.PUSH_FILTERS_INTO_UNIONS.applies() ->
                Plans.mapInputs(plan, input -> push(input, forBranch(union, input, conjuncts)));
            default -> stop(plan, conjuncts);
        };
    }

    /// Below the projection, such a conjunct would call the function a second time.
    private static boolean readsPython(Expression conjunct, Map<Column, Expression> definitions) {
        return Expressions.columns(conjunct).stream()
                .anyMatch(column -> PythonCall.isIn(definitions.getOrDefault(column, column)));
    }

    private LogicalPlan pushOnKeys(LogicalPlan plan, List<? extends Expression> keys, List<Expression> conjuncts) {
        Set<Expression> exact = new HashSet<>(keys);
        exact.removeIf(key -> !Predicates.equalMeansIdentical(key.type()));
        return pushThrough(plan, conjuncts, each -> exact.containsAll(Expressions.columns(each)) ? each : null);
    }

    /// A generator drops the rows that have no elements, and a conjunct that can fail must not see those.
    /// A Python table function may remember the rows that it has seen.
    private LogicalPlan pushBelow(Generate generate, List<Expression> conjuncts) {
        return pushThrough(
                generate,
                conjuncts,
                each -> Collections.disjoint(Expressions.columns(each), generate.columns())
                                && !PythonCall.isIn(generate.rows())
                                && (generate.outer() || Predicates.isHarmless(each))
                        ? each
                        : null);
    }

    private LogicalPlan stop(LogicalPlan plan, List<Expression> conjuncts) {
        return Predicates.filter(Plans.mapInputs(plan, this::apply), conjuncts);
    }

    private LogicalPlan pushFilter(Filter filter, List<Expression> conjuncts) {
        List<Expression> own = new ArrayList<>(Expressions.conjuncts(filter.condition()));
        if (!Expressions.isVolatile(filter.condition())) {
            own.addAll(conjuncts);
            return push(filter.input(), own);
        }
        if (!(filter.input() instanceof Join)) {
            return stop(filter, conjuncts);
        }
        // A join needs its keys, and its rows come in no order that a seeded function could rely on.
        Map<Boolean, List<Expression>> byVolatility =
                own.stream().collect(Collectors.partitioningBy(Expressions::isVolatile));
        LogicalPlan joined = push(filter.input(), byVolatility.getOrDefault(false, List.of()));
        return Predicates.filter(Predicates.filter(joined, byVolatility.getOrDefault(true, List.of())), conjuncts);
    }

    /// `translate` gives a conjunct in terms of the node's input, or null if it cannot pass.
    private LogicalPlan pushThrough(
            LogicalPlan node, List<Expression> conjuncts, Function<Expression, @Nullable Expression> translate) {
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            Expression translated = translate.apply(conjunct);
            if (translated == null || (!above.isEmpty() && Expressions.canFail(translated))) {
                above.add(conjunct);
            } else if (translated == conjunct) {
                below.add(conjunct);
            } else {
                below.addAll(Expressions.conjuncts(SimplifyExpressions.simplify(translated)));
            }
        }
        return Predicates.filter(Plans.mapInputs(node, input -> push(input, below)), above);
    }

    private static List<Expression> forBranch(Union union, LogicalPlan branch, List<Expression> conjuncts) {
        List<Column> columns = branch.output();
        Map<Column, Column> renamed = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            renamed.put(union.output().get(i), columns.get(i));
        }
        return Expressions.mapAll(conjuncts, conjunct -> Expressions.substitute(conjunct, renamed));
    }

    private LogicalPlan pushIntoJoin(Join join, List<Expression> conjuncts) {
        JoinKind kind = join.kind();
        Side left = new Side(join.left());
        Side right = new Side(join.right());
        List<Expression> own = new ArrayList<>(Expressions.conjuncts(join.condition()));
        List<Expression> above = List.of();
        if (kind == JoinKind.INNER && Optimization.FILTERS_TO_JOIN_CONDITIONS.applies()) {
            own.addAll(conjuncts);
        } else {
            // A side that is padded with nulls must keep its rows, or padded ones would take their place.
            above = distribute(
                    conjuncts, left, !kind.padsLeft(), right, kind == JoinKind.RIGHT || kind == JoinKind.INNER);
        }
        // A row that can match nothing may go, unless the join preserves its side.
        boolean dropsLeft = kind == JoinKind.INNER || kind == JoinKind.SEMI || kind == JoinKind.RIGHT;
        boolean dropsRight = !kind.padsLeft();
        List<Expression> condition = Predicates.withoutRepeats(distribute(own, left, dropsLeft, right, dropsRight));
        List<Expression> forLeft = dropsLeft
                ? InferFiltersAcrossEqualities.infer(condition, right.filtered(), left.filtered())
                : List.of();
        List<Expression> forRight = dropsRight
                ? InferFiltersAcrossEqualities.infer(condition, left.filtered(), right.filtered())
                : List.of();
        if ((!forLeft.isEmpty() || !forRight.isEmpty()) && Optimization.INFER_FILTERS_ACROSS_EQUALITIES.applies()) {
            left.conjuncts.addAll(forLeft);
            right.conjuncts.addAll(forRight);
        }
        return Predicates.filter(
                join.with(
                        push(left.plan, left.conjuncts), push(right.plan, right.conjuncts), Expressions.and(condition)),
                above);
    }

    /// Hands each conjunct, or else what it implies, to a side that is open to it. Returns those that no side
    /// took.
    private static List<Expression> distribute(
            List<Expression> conjuncts, Side left, boolean leftOpen, Side right, boolean rightOpen) {
        List<Expression> kept = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            Set<Column> columns = Expressions.columns(conjunct);
            // A one-row side may be a scalar subquery, which Spark evaluates in its place among the conjuncts.
            boolean guarded = !kept.isEmpty()
                    && Expressions.canFail(conjunct)
                    && (PlanProperties.hasAtMostOneRow(left.plan) || PlanProperties.hasAtMostOneRow(right.plan));
            if (!guarded
                    && leftOpen
                    && left.columns.containsAll(columns)
                    && Optimization.PUSH_FILTERS_INTO_JOIN_SIDES.applies()) {
                left.conjuncts.add(conjunct);
            } else if (!guarded
                    && rightOpen
                    && right.columns.containsAll(columns)
                    && Optimization.PUSH_FILTERS_INTO_JOIN_SIDES.applies()) {
                right.conjuncts.add(conjunct);
            } else {
                kept.add(conjunct);
                boolean derives =
                        conjunct instanceof Expression.Or && Optimization.DERIVE_FILTERS_FROM_DISJUNCTIONS.applies();
                if (derives && leftOpen) {
                    left.conjuncts.addAll(DeriveFiltersFromDisjunctions.derive(conjunct, left.columns));
                }
                if (derives && rightOpen) {
                    right.conjuncts.addAll(DeriveFiltersFromDisjunctions.derive(conjunct, right.columns));
                }
            }
        }
        return kept;
    }

    /// An input of a join, and the conjuncts that are on their way into it.
    private static final class Side {
        final LogicalPlan plan;
        final Set<Column> columns;
        final List<Expression> conjuncts = new ArrayList<>();

        Side(LogicalPlan plan) {
            this.plan = plan;
            this.columns = new HashSet<>(plan.output());
        }

        LogicalPlan filtered() {
            return new Filter(plan, Expressions.and(conjuncts));
        }
    }
}
