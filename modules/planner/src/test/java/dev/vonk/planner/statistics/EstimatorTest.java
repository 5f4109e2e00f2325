package dev.vonk.planner.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.planner.optimizer.Shop;
import org.junit.jupiter.api.Test;

class EstimatorTest {
    private static void assertRows(String query, double expected) {
        assertThat(new Estimator().rows(Shop.optimize(query))).as(query).isCloseTo(expected, withinPercentage(10));
    }

    @Test
    void takesBothBoundsOfARangeTogether() {
        assertRows("SELECT * FROM orders WHERE day >= 500 AND day < 510", 10_000);
        assertRows("SELECT * FROM orders WHERE day IN (1, 2, 5000)", 2_000);
        assertRows("SELECT * FROM orders WHERE day > 5000", 1);
    }

    @Test
    void aForeignKeyJoinKeepsTheReferringRowsThoughItsKeysHaveGaps() {
        assertRows("SELECT * FROM lines, orders WHERE line_order = order_id", 4_000_000);
        assertRows("SELECT * FROM lines, orders WHERE line_order = order_id AND day <= 100", 400_000);
    }

    @Test
    void aDimensionMayCoverMoreThanTheFactsUse() {
        assertRows("SELECT * FROM orders, days WHERE day = day_id", 1_000_000);
        assertRows("SELECT * FROM orders, days WHERE day = day_id AND month = 7", 31_000);
    }

    @Test
    void aCompositeKeyHasNoMoreValuesThanItsSmallerTableHasRows() {
        assertRows("SELECT * FROM lines, stock WHERE line_item = stock_item AND line_store = stock_store", 4_000_000);
    }

    @Test
    void aRedundantEqualityCountsOnce() {
        LogicalPlan asWritten = Shop.analyze(
                "SELECT * FROM items JOIN stock ON item_id = stock_item JOIN lines ON line_item = item_id AND line_item = stock_item");
        assertThat(new Estimator().rows(asWritten)).isCloseTo(16_000_000, withinPercentage(10));
    }

    @Test
    void estimatesSemiJoinsGroupsAndLimits() {
        assertRows("SELECT * FROM orders WHERE buyer IN (SELECT customer_id FROM customers WHERE city = 1)", 20_000);
        assertRows("SELECT day, count(*) FROM orders GROUP BY day", 1_000);
        assertRows("SELECT day FROM orders UNION ALL (SELECT city FROM customers LIMIT 7)", 1_000_000);
    }
}
