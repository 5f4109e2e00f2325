package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;

/// The places where an expression can stand, with Spark's condition for an aggregate that is out of place in each.
enum Clause {
    SELECT("the select list", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
    WHERE("WHERE", "INVALID_WHERE_CONDITION"),
    ON("a join's condition", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
    GROUP_BY("GROUP BY", "GROUP_BY_AGGREGATE"),
    HAVING("HAVING", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
    ORDER_BY("the ORDER BY of a query that does not aggregate", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
    LIMIT("LIMIT or OFFSET", "INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE"),
    VALUES("VALUES", "INVALID_INLINE_TABLE.CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE"),
    PARTITIONING("the keys to partition by", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
    TABLE_ARGUMENT("a table function's argument", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
    ROW_CHANGE("a DELETE, an UPDATE or a MERGE", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
    FUNCTION_BODY("a function's definition", "USER_DEFINED_FUNCTIONS.CANNOT_CONTAIN_COMPLEX_FUNCTIONS"),
    AGGREGATE_ARGUMENT("the argument of another", "NESTED_AGGREGATE_FUNCTION"),
    AGGREGATE_FILTER("the FILTER of another", "INVALID_AGGREGATE_FILTER.CONTAINS_AGGREGATE");

    private final String description;
    private final String aggregateCondition;

    Clause(String description, String aggregateCondition) {
        this.description = description;
        this.aggregateCondition = aggregateCondition;
    }

    boolean isInAggregate() {
        return this == AGGREGATE_ARGUMENT || this == AGGREGATE_FILTER;
    }

    VonkException misplacedWindow() {
        String condition =
                this == AGGREGATE_FILTER ? "INVALID_AGGREGATE_FILTER.WINDOW_FUNCTION" : "UNSUPPORTED_EXPR_FOR_OPERATOR";
        return VonkException.analysis(
                condition,
                "A window function cannot be in " + (this == AGGREGATE_ARGUMENT ? "an aggregate" : description)
                        + ". Compute it in a subquery first.");
    }

    VonkException misplacedAggregate() {
        return VonkException.analysis(aggregateCondition, "An aggregate function cannot be in " + description + ".");
    }
}
