package dev.vonk.planner.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReorderJoinsTest {
    /// The joins alone, as `kind(left, right)`.
    private static String order(LogicalPlan plan) {
        String inputs = Plans.inputs(plan).stream().map(ReorderJoinsTest::order).collect(Collectors.joining(", "));
        return switch (plan) {
            case Scan scan -> scan.table().name();
            case Join join -> (join.condition().equals(Literal.TRUE) ? "CROSS" : join.kind()) + "(" + inputs + ")";
            default -> inputs;
        };
    }

    private static String order(String query) {
        return order(Shop.optimize(query));
    }

    @Test
    void buildsSmallFilteredSidesAndStreamsTheLargestTable() {
        assertThat(
                        order(
                                "SELECT amount FROM lines, customers, orders WHERE line_order = order_id AND buyer = customer_id AND city = 1"))
                .isEqualTo("INNER(lines, INNER(orders, customers))");
    }

    @Test
    void joinsOnEqualitiesThatAreOnlyImplied() {
        assertThat(
                        order(
                                "SELECT amount FROM items, lines, stock WHERE item_id = line_item AND line_item = stock_item AND line_store = stock_store AND colour = 1"))
                .isEqualTo("INNER(lines, INNER(stock, items))");
    }

    @Test
    void makesACrossProductOnlyWhereItMust() {
        assertThat(order("SELECT amount FROM items, orders, lines WHERE line_order = order_id AND line_item = item_id"))
                .doesNotContain("CROSS");
        assertThat(order("SELECT a FROM t, u, v WHERE a = p")).isEqualTo("CROSS(u, INNER(t, v))");
    }

    @Test
    void pushesASelectiveSemiJoinToTheTableThatItFilters() {
        assertThat(
                        order(
                                "SELECT amount FROM lines, orders WHERE line_order = order_id AND buyer IN (SELECT customer_id FROM customers WHERE city = 1)"))
                .isEqualTo("INNER(lines, SEMI(orders, customers))");
    }

    @Test
    void leavesCostlyAntiAndLeftJoinsAboveSelectiveOnes() {
        assertThat(
                        order(
                                "SELECT amount FROM lines, items WHERE line_item = item_id AND colour = 1 AND NOT EXISTS (SELECT 1 FROM orders WHERE order_id = line_order)"))
                .isEqualTo("ANTI(INNER(lines, items), orders)");
        assertThat(
                        order(
                                "SELECT day FROM lines LEFT JOIN orders ON order_id = line_order JOIN items ON line_item = item_id WHERE colour = 1"))
                .isEqualTo("LEFT(INNER(lines, items), orders)");
    }

    @Test
    void aConditionThatCanFailWaitsForTheJoinsWrittenBeforeIt() {
        String shape = Shop.shape(
                Shop.optimize(
                        "SELECT amount FROM lines JOIN orders ON line_order = order_id JOIN items ON line_item = item_id AND colour % amount = 1 WHERE colour = 1"));
        assertThat(shape).startsWith("Join INNER ((order_id = line_order) AND ((colour % amount) = 1))");
    }

    @Test
    void ordersManyRelationsGreedily() {
        String tables = IntStream.range(0, 70).mapToObj(i -> "items i" + i).collect(Collectors.joining(", "));
        String keys = IntStream.range(1, 70)
                .mapToObj(i -> "i" + i + ".item_id = i" + (i - 1) + ".colour")
                .collect(Collectors.joining(" AND "));
        assertThat(order("SELECT i0.colour FROM " + tables + " WHERE " + keys).split("INNER", -1))
                .hasSize(70);
    }
}
