package dev.vonk.engine.adaptive;

import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.Replanner.FinishedSide;
import dev.vonk.plan.profile.Decision;
import java.util.IdentityHashMap;
import java.util.Optional;

/// What two plans of the same joins can differ in, each as text to compare. A new plan of the old shape is dropped,
/// since the old one has its tables built already.
///
/// @param order which relations are joined with which
/// @param strategies the same, with how each join runs
/// @param sides the same again, with the side that each join builds
public record JoinShape(String order, String strategies, String sides) {
    public static JoinShape of(PhysicalPlan plan, IdentityHashMap<PhysicalPlan, FinishedSide> finished) {
        FinishedSide done = finished.get(plan);
        return switch (done != null ? done.read() : plan) {
            case ShuffleRead read -> leaf("stage " + read.shuffle());
            case Scan scan ->
                leaf("table " + scan.table() + scan.fields() + scan.filters().hashCode());
            case HashJoin join -> joined(join.strategy(), of(join.build(), finished), of(join.probe(), finished));
            default ->
                PhysicalPlans.inputs(plan).stream()
                        .map(input -> of(input, finished))
                        .reduce((one, other) -> new JoinShape(
                                one.order + other.order, one.strategies + other.strategies, one.sides + other.sides))
                        .orElse(leaf(""));
        };
    }

    /// The decision to take a plan of the shape `next` instead, unless it is this one.
    public Optional<Decision> changeTo(JoinShape next, int stage, Surprise why) {
        if (!order.equals(next.order)) {
            return Optional.of(new Decision(stage, "ReorderRemainingJoins", why.reason()));
        }
        if (!strategies.equals(next.strategies)) {
            return Optional.of(new Decision(stage, "ChangeJoinStrategy", why.reason()));
        }
        return equals(next) ? Optional.empty() : Optional.of(new Decision(stage, "ChangeBuildSide", why.reason()));
    }

    private static JoinShape leaf(String name) {
        return new JoinShape(name, name, name);
    }

    private static JoinShape joined(JoinStrategy strategy, JoinShape build, JoinShape probe) {
        return new JoinShape(
                eitherWay(build.order, probe.order),
                strategy + eitherWay(build.strategies, probe.strategies),
                "(" + build.sides + "," + probe.sides + ")");
    }

    private static String eitherWay(String one, String other) {
        return "(" + (one.compareTo(other) < 0 ? one + "," + other : other + "," + one) + ")";
    }
}
