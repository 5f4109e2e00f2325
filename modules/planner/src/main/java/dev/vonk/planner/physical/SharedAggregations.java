package dev.vonk.planner.physical;

import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/// The aggregations that a query has more than once, as when it reads a CTE twice. Each is planned once, with no
/// runtime filter from outside, so that all its occurrences are one exchange, which the scheduler runs once.
final class SharedAggregations {
    private static final class Shared {
        int occurrences;
        Optional<Planned> planned = Optional.empty();
    }

    private final IdentityHashMap<LogicalPlan, Shared> byOccurrence = new IdentityHashMap<>();

    SharedAggregations(LogicalPlan query) {
        Map<List<Integer>, Integer> shapes = new HashMap<>();
        countShapes(query, shapes);
        if (shapes.values().stream().anyMatch(count -> count > 1)) {
            collect(query, shapes, new HashMap<>());
        }
    }

    boolean isRepeated(Aggregate aggregate) {
        Shared shared = byOccurrence.get(aggregate);
        return shared != null && shared.occurrences > 1;
    }

    Planned plan(Aggregate aggregate, Supplier<Planned> planner) {
        Shared shared = Objects.requireNonNull(byOccurrence.get(aggregate));
        Planned first = shared.planned.orElseGet(planner);
        shared.planned = Optional.of(first);
        return new Planned(first.plan(), aggregate.output(), first.single());
    }

    /// Spares most queries the copies that it takes to compare subplans.
    private static void countShapes(LogicalPlan plan, Map<List<Integer>, Integer> shapes) {
        if (plan instanceof Aggregate aggregate) {
            shapes.merge(shape(aggregate), 1, Integer::sum);
        }
        Plans.inputs(plan).forEach(input -> countShapes(input, shapes));
    }

    private static List<Integer> shape(Aggregate aggregate) {
        return List.of(aggregate.keys().size(), aggregate.measures().size());
    }

    private void collect(LogicalPlan plan, Map<List<Integer>, Integer> shapes, Map<LogicalPlan, Shared> byForm) {
        if (plan instanceof Aggregate aggregate
                && shapes.getOrDefault(shape(aggregate), 0) > 1
                && !PlanProperties.containsVolatile(plan)) {
            Shared shared = byForm.computeIfAbsent(FreshColumns.canonical(plan), _ -> new Shared());
            byOccurrence.put(plan, shared);
            if (++shared.occurrences > 1) {
                return;
            }
        }
        Plans.inputs(plan).forEach(input -> collect(input, shapes, byForm));
    }
}
