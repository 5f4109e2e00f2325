package dev.vonk.planner.optimizer.subquery;

import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expression.SubqueryKind;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Joins subqueries to one input, one after another, and gives the expressions that stand for their results.
final class SubqueryJoins {
    private final LogicalPlan input;
    private final Rule removeNested;
    /// BETWEEN and its like use one subquery twice.
    private final IdentityHashMap<Subquery, Expression> results = new IdentityHashMap<>();

    private LogicalPlan plan;

    SubqueryJoins(LogicalPlan input, Rule removeNested) {
        this.input = input;
        this.removeNested = removeNested;
        this.plan = input;
    }

    /// The input with every join so far.
    LogicalPlan plan() {
        return plan;
    }

    /// Keeps the rows for which an EXISTS or IN subquery has the value `wanted`.
    void keepWhere(Subquery subquery, boolean wanted) {
        Match match = match(subquery, !wanted);
        plan = new Join(
                wanted ? JoinKind.SEMI : JoinKind.ANTI, plan, match.right, match.condition, null, match.nullAware);
    }

    Expression replaceIn(Expression expression) {
        return replace(expression, false);
    }

    /// `expression`, or its negation, with no subquery in it.
    ///
    /// Where standard SQL makes IN or NOT IN with a subquery null, Spark makes both false. One is then not the
    /// negation of the other, so NOT is first moved inwards as far as Spark moves it.
    private Expression replace(Expression expression, boolean negated) {
        if (!Expressions.hasSubquery(expression)) {
            return negated ? Predicates.not(expression) : expression;
        }
        Expression operand = Predicates.argumentOf(Call.NOT, expression);
        if (operand != null) {
            return replace(operand, !negated);
        }
        Predicates.Comparison test = Predicates.Comparison.withLiteral(expression);
        if (test != null
                && test.operator().equals(Call.EQUAL)
                && ((Literal) test.other()).value() instanceof Boolean truth) {
            return replace(test.value(), negated == truth);
        }
        return switch (expression) {
            case And(var terms) when negated -> new Or(Expressions.mapAll(terms, term -> replace(term, true)));
            case Or(var terms) when negated -> new And(Expressions.mapAll(terms, term -> replace(term, true)));
            case Subquery in
            when negated && in.kind() == SubqueryKind.IN ->
                new Expression.Coalesce(List.of(Predicates.not(mark(in, true)), Literal.FALSE));
            default -> {
                Expression replaced = expression instanceof Subquery subquery
                        ? resultOf(subquery)
                        : Expressions.mapChildren(expression, this::replaceIn);
                yield negated ? Predicates.not(replaced) : replaced;
            }
        };
    }

    private Expression resultOf(Subquery subquery) {
        Expression result = results.get(subquery);
        if (result == null) {
            result = subquery.kind() == SubqueryKind.SCALAR ? scalar(subquery) : mark(subquery, false);
            results.put(subquery, result);
        }
        return result;
    }

    private Column mark(Subquery subquery, boolean tellsNullFromFalse) {
        Match match = match(subquery, tellsNullFromFalse);
        Column mark = Column.fresh("exists", SimpleType.BOOLEAN, match.nullAware != null);
        plan = new Join(JoinKind.MARK, plan, match.right, match.condition, mark, match.nullAware);
        return mark;
    }

    private record Match(
            LogicalPlan right,
            Expression condition,
            @Nullable Expression nullAware) {}

    private Match match(Subquery subquery, boolean tellsNullFromFalse) {
        List<Expression> values = Expressions.mapAll(subquery.values(), value -> once(replaceIn(value)));
        LogicalPlan query = prepare(subquery);
        if (subquery.kind() == SubqueryKind.EXISTS) {
            Decorrelated right = Decorrelated.of(withSameEmptiness(query), input, false);
            return new Match(
                    right.conditions().isEmpty() ? new Limit(right.plan(), 0, 1) : right.plan(),
                    Expressions.and(right.conditions()),
                    null);
        }
        List<Column> candidates = query.output();
        Decorrelated right = Decorrelated.of(query, input, false);
        List<Expression> comparisons = new ArrayList<>();
        boolean mayBeNull = false;
        for (int i = 0; i < values.size(); i++) {
            comparisons.add(Predicates.compare(Call.EQUAL, values.get(i), candidates.get(i)));
            mayBeNull |= values.get(i).nullable() || candidates.get(i).nullable();
        }
        if (tellsNullFromFalse && mayBeNull) {
            return new Match(right.plan(), Expressions.and(right.conditions()), Expressions.and(comparisons));
        }
        comparisons.addAll(right.conditions());
        return new Match(right.plan(), Expressions.and(comparisons), null);
    }

    /// A join may evaluate its condition many times for a row, so a volatile value is computed before it.
    private Expression once(Expression value) {
        if (!Expressions.isVolatile(value)) {
            return value;
        }
        List<Assignment> computed = new ArrayList<>();
        Column column = Projections.asColumn(value, computed);
        plan = Projections.extend(plan, computed);
        return column;
    }

    private Expression scalar(Subquery subquery) {
        LogicalPlan query = prepare(subquery);
        Column value = query.output().getFirst();
        if (Decorrelated.outerColumns(query, input).isEmpty()) {
            // Checked on its own, the subquery is a relation of one row, which can be joined wherever it is needed.
            LogicalPlan row = PlanProperties.hasAtMostOneRow(query)
                    ? query
                    : new Join(JoinKind.SINGLE, Scan.of(MemoryTable.ONE_ROW), query, Literal.TRUE);
            plan = new Join(JoinKind.SINGLE, plan, row, Literal.TRUE);
            return value.asNullable();
        }
        ScalarAggregate aggregate = ScalarAggregate.of(query);
        if (aggregate == null
                || Decorrelated.outerColumns(aggregate.aggregate(), input).isEmpty()) {
            Decorrelated right = Decorrelated.of(query, input, false);
            plan = new Join(JoinKind.SINGLE, plan, right.plan(), Expressions.and(right.conditions()));
            return value.asNullable();
        }
        Decorrelated groups = Decorrelated.of(aggregate.aggregate(), input, true);
        EmptyGroups padded = EmptyGroups.of(groups.plan(), aggregate.aggregate().measures());
        plan = new Join(JoinKind.LEFT, plan, padded.groups(), Expressions.and(groups.conditions()));
        return Expressions.substitute(aggregate.value(), padded.measures());
    }

    /// The subquery's plan with ids of its own, no subqueries inside it, and no sort at the top.
    private LogicalPlan prepare(Subquery subquery) {
        return removeNested.apply(withoutOrder(new FreshColumns().copy(subquery.query())));
    }

    private static LogicalPlan withoutOrder(LogicalPlan query) {
        return switch (query) {
            case Sort sort -> withoutOrder(sort.input());
            case Project _, Filter _
            when !PlanProperties.isVolatile(query) -> Plans.mapInputs(query, SubqueryJoins::withoutOrder);
            default -> query;
        };
    }

    /// Leaves out what cannot change whether there is a row.
    private static LogicalPlan withSameEmptiness(LogicalPlan query) {
        return switch (query) {
            case Project _, Sort _ -> withSameEmptiness(Plans.inputs(query).getFirst());
            case Limit(var input, long offset, long count) when offset == 0 && count > 0 -> withSameEmptiness(input);
            case Aggregate(var input, var keys, var _) ->
                keys.isEmpty() ? Scan.of(MemoryTable.ONE_ROW) : withSameEmptiness(input);
            default -> query;
        };
    }
}
