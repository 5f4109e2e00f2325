package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expression.SubqueryKind;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/// The correlated subqueries that Spark refuses.
final class SubqueryRules {
    static final String CATEGORY = "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.";

    private SubqueryRules() {}

    static void checkSortKey(Expression key) {
        if (Expressions.contains(
                key, part -> part instanceof Subquery subquery && subquery.kind() != SubqueryKind.SCALAR)) {
            throw VonkException.analysis(
                    CATEGORY + "UNSUPPORTED_IN_EXISTS_SUBQUERY",
                    "IN and EXISTS subqueries cannot be sort keys. Select one under an alias, and sort by that.");
        }
        if (Expressions.contains(
                key,
                part -> part instanceof Subquery subquery
                        && !Plans.outerColumns(subquery.query()).isEmpty())) {
            throw VonkException.analysis(
                    CATEGORY + "UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY",
                    "A correlated subquery cannot be a sort key. Select it under an alias, and sort by that.");
        }
    }

    /// `read` are the columns that an aggregation and its select list use.
    static void checkAggregation(Set<Column> read, Context context) {
        if (context.outer() != null
                && !Collections.disjoint(read, context.outer().used())) {
            throw VonkException.analysis(
                    CATEGORY + "CORRELATED_REFERENCE",
                    "A subquery that aggregates can use the outer query's columns only in WHERE and HAVING.");
        }
    }

    static void checkJoin(JoinKind kind, LogicalPlan left, LogicalPlan right, Context context) {
        if (context.outer() == null) {
            return;
        }
        List<Column> outer = context.outer().used();
        if ((kind.padsLeft() && !Collections.disjoint(Plans.outerColumns(left), outer))
                || (kind != JoinKind.INNER
                        && kind != JoinKind.RIGHT
                        && !Collections.disjoint(Plans.outerColumns(right), outer))) {
            throw VonkException.analysis(
                    CATEGORY + "ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED",
                    "The side of a " + kind + " join that may have no match cannot use the outer query's columns.");
        }
    }

    static void checkLateral(LogicalPlan left, LogicalPlan right) {
        if (PlanProperties.containsVolatile(right) && !PlanProperties.hasAtMostOneRow(left)) {
            throw VonkException.analysis(
                    CATEGORY + "NON_DETERMINISTIC_LATERAL_SUBQUERIES",
                    "A LATERAL subquery that is joined to more than one row must be deterministic.");
        }
    }
}
