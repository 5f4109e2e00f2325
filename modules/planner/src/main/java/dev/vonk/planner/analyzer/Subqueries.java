package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.functions.collation.Precedence;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expression.SubqueryKind;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;

/// Queries inside expressions.
final class Subqueries {
    private Subqueries() {}

    static Expression scalar(Expr.ScalarSubquery subquery, ExpressionResolver resolver) {
        Resolved query = resolve(subquery, subquery.query(), "scalarsubquery", resolver);
        int width = query.scope().visible().size();
        if (width != 1) {
            throw VonkException.analysis(
                    "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN",
                    "A subquery that is used as a value must have one column, and this one has " + width + ".");
        }
        return new Subquery(SubqueryKind.SCALAR, query.plan(), List.of());
    }

    static Expression exists(Expr.Exists exists, ExpressionResolver resolver) {
        return new Subquery(
                SubqueryKind.EXISTS,
                resolve(exists, exists.query(), "exists", resolver).plan(),
                List.of());
    }

    static Expression in(Expr.InSubquery in, ExpressionResolver resolver) {
        Mode mode = resolver.context().mode();
        List<Expression> values = in.values().stream().map(resolver::resolve).toList();
        Resolved query = resolve(in, in.query(), "listquery", resolver);
        List<Column> columns = query.scope().columns();
        if (values.size() != columns.size()) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH",
                    "IN has " + values.size() + " values on its left, and " + columns.size()
                            + " columns in its subquery.");
        }
        List<DataType> types = new ArrayList<>();
        List<Expression> widened = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            List<Expression> collated = Precedence.unify(List.of(values.get(i), columns.get(i)), mode);
            DataType left = collated.getFirst().type();
            DataType right = collated.getLast().type();
            DataType common = Coercion.commonType(List.of(left, right), mode)
                    .orElseThrow(() -> VonkException.analysis(
                            "DATATYPE_MISMATCH.IN_SUBQUERY_DATA_TYPE_MISMATCH",
                            "IN cannot compare " + left.sql() + " with its subquery's " + right.sql() + "."));
            Ordering.requireOrderable(common);
            types.add(common);
            widened.add(Functions.cast(values.get(i), common, mode));
        }
        Subquery test = new Subquery(
                SubqueryKind.IN, SetOperations.widen(query, types, mode).plan(), List.copyOf(widened));
        return values.size() == 1 ? withSparksNulls(test, resolver) : test;
    }

    /// Without ANSI, Spark takes NULL to be in no list for certain, not even an empty one. For a subquery that
    /// shows only where it does not become a join.
    private static Expression withSparksNulls(Subquery test, ExpressionResolver resolver) {
        Settings settings = resolver.context().query().settings();
        boolean legacy = resolver.context().mode().has(Mode.Option.NULL_IN_NOTHING_IS_NULL);
        Expression value = test.values().getFirst();
        Literal unknown = new Literal(SimpleType.BOOLEAN, null);
        if (legacy && SimplifyExpressions.simplify(value) instanceof Literal literal && literal.value() == null) {
            return unknown;
        }
        if (resolver.clause() != Clause.ON
                || settings.get(Setting.IN_SUBQUERIES_JOIN_IN_CONDITIONS)
                || !Plans.outerColumns(test.query()).isEmpty()) {
            return test;
        }
        List<When> branches = new ArrayList<>();
        if (legacy) {
            branches.add(new When(Functions.bind(Call.IS_NULL, List.of(value), Mode.NEUTRAL), unknown));
        }
        branches.add(new When(test, Literal.TRUE));
        branches.add(new When(Predicates.not(test), Literal.FALSE));
        return new Case(List.copyOf(branches), unknown);
    }

    /// Before 3.5, Spark forgot the constant keys of a correlated aggregation, and so made a row of no input.
    private static LogicalPlan withoutConstantKeys(LogicalPlan node) {
        if (!(node instanceof Aggregate(Project input, var keys, var measures))
                || keys.isEmpty()
                || Plans.outerColumns(input).isEmpty()) {
            return node;
        }
        List<Assignment> constants = input.assignments().stream()
                .filter(each -> keys.contains(each.column()) && each.value() instanceof Literal)
                .toList();
        return constants.size() < keys.size()
                ? node
                : Projections.select(
                        Projections.extend(new Aggregate(input, List.of(), measures), constants), node.output());
    }

    /// Spark names a subquery after the outer columns that it uses, as it meets them from the top of the plan
    /// down.
    private static List<Column> fromTheTop(LogicalPlan plan, List<Column> used) {
        List<Column> met = new ArrayList<>();
        collect(plan, used, met);
        return met.size() == used.size() ? met : used;
    }

    private static void collect(LogicalPlan plan, List<Column> used, List<Column> met) {
        for (Expression expression : Plans.expressions(plan)) {
            var _ = Expressions.transformUp(expression, node -> {
                if (node instanceof Column column && used.contains(column)) {
                    met.add(column);
                }
                return node;
            });
        }
        Plans.inputs(plan).forEach(input -> collect(input, used, met));
    }

    /// Before 4.0, Spark made no row of a correlated aggregation that had no input.
    private static LogicalPlan withoutEmptyGroup(LogicalPlan node) {
        if (!(node instanceof Aggregate(var input, var keys, var measures))
                || !keys.isEmpty()
                || Plans.outerColumns(input).isEmpty()) {
            return node;
        }
        Assignment key = new Assignment(Column.fresh("key", Literal.TRUE), Literal.TRUE);
        return Project.of(
                new Aggregate(Projections.extend(input, List.of(key)), List.of(key.column()), measures), node.output());
    }

    private static Resolved resolve(Expr expr, Relation query, String label, ExpressionResolver resolver) {
        Correlation correlation = new Correlation(resolver);
        Resolved resolved = resolver.namespace()
                .subqueries()
                .resolve(
                        expr,
                        resolver.clause(),
                        () -> resolver.context().within(correlation).resolve(query));
        if (!(expr instanceof Expr.ScalarSubquery)
                && resolver.context().query().settings().get(Setting.EXISTS_DROPS_EMPTY_GROUPS)) {
            resolved = resolved.then(Plans.transformUp(resolved.plan(), Subqueries::withoutEmptyGroup));
        }
        if (expr instanceof Expr.ScalarSubquery
                && resolver.context().query().settings().get(Setting.CONSTANT_KEYS_KEEP_EMPTY_GROUP)) {
            resolved = resolved.then(Plans.transformUp(resolved.plan(), Subqueries::withoutConstantKeys));
        }
        LogicalPlan plan = resolved.plan();
        resolver.spell(
                expr,
                () -> fromTheTop(plan, correlation.used()).stream()
                        .map(Column::name)
                        .collect(joining(", ", label + "(", ")")));
        return resolved;
    }
}
