package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.planner.algebra.PlanProperties;

/// The correlated subqueries that Spark refuses.
final class SubqueryRules {
    static final String CATEGORY = "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.";

    private SubqueryRules() {}

    static void checkLateral(LogicalPlan left, LogicalPlan right) {
        if (PlanProperties.containsVolatile(right) && !PlanProperties.hasAtMostOneRow(left)) {
            throw VonkException.analysis(
                    CATEGORY + "NON_DETERMINISTIC_LATERAL_SUBQUERIES",
                    "A LATERAL subquery that is joined to more than one row must be deterministic.");
        }
    }
}
