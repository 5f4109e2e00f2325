package dev.vonk.planner.physical;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.UserRows;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.ArrayList;
import java.util.List;

/// Plans the typed operations. Groups reach the user's code shuffled and sorted, so it can read each as a stream.
final class UserRowsPlanner {
    private UserRowsPlanner() {}

    static Planned plan(UserRows node, Demand demand, PhysicalPlanner planner) {
        boolean ordered = demand.ordered() || !node.code().rowByRow();
        Planned input = planner.plan(node.input(), Demand.of(Plans.expressions(node), ordered, List.of()));
        Expression key = node.key();
        if (key != null) {
            List<SortKey> order = new ArrayList<>(List.of(new SortKey(key, true, true)));
            order.addAll(node.orderBy());
            input = input.keeping(
                    Demand.of(node.rows(), true, List.of()).columns(),
                    order.stream().map(SortKey::value).toList());
            if (!input.single()) {
                input = input.exchanged(planner.byKeys(List.of(input.position(key)), node), true);
            }
            input = input.under(new PhysicalPlan.Sort(input.plan(), input.orderings(order), Limit.ALL));
        }
        return new Planned(
                new PhysicalPlan.UserRows(
                        input.plan(),
                        node.code(),
                        Planned.bind(node.rows(), input.layout()),
                        key == null ? null : input.position(key)),
                node.columns(),
                input.single());
    }
}
