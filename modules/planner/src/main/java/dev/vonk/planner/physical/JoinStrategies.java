package dev.vonk.planner.physical;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.plan.logical.JoinHint;
import dev.vonk.plan.logical.JoinHint.Strategy;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.planner.statistics.Estimator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Chooses a join's strategy and build side. Hints come first, with Spark's precedence. Then comes a broadcast
/// threshold, if the user has set one, with Spark's choices. Left to itself, Vonk shares one table of the smaller
/// side, and on a cluster does so for as long as that moves fewer bytes.
final class JoinStrategies {
    /// So few rows that it costs nothing to build them.
    static final double SMALL = 10_000;
    /// A strategy that is forced on all joins must not make a query endless.
    private static final double MOST_FORCED_PAIRS = 1e6;

    /// How many times too low an estimate is feared to be, once another has proved wrong.
    private static final double DOUBT = 30;

    private final Estimator estimator;
    private final Settings settings;
    private final @Nullable Strategy forced;
    private final OptionalLong estimatedLimit;
    private final OptionalLong measuredLimit;

    /// @param broadcastLimit present if the sides' measured bytes may overturn the choice
    record Choice(JoinStrategy strategy, boolean buildsLeft, OptionalLong broadcastLimit) {
        static Choice settled(JoinStrategy strategy, boolean buildsLeft) {
            return new Choice(strategy, buildsLeft, OptionalLong.empty());
        }
    }

    JoinStrategies(Estimator estimator, Settings settings) {
        this.estimator = estimator;
        this.settings = settings;
        forced = Strategy.named(settings.get(Setting.JOIN_STRATEGY)).orElse(null);
        boolean explicit = settings.isExplicit(Setting.BROADCAST_BYTES);
        boolean asOnCluster = settings.get(Setting.EXCHANGES_ON_DISK);
        OptionalLong limit =
                explicit || asOnCluster ? OptionalLong.of(settings.get(Setting.BROADCAST_BYTES)) : OptionalLong.empty();
        estimatedLimit = asOnCluster && !explicit ? OptionalLong.of(-1) : limit;
        measuredLimit = settings.isExplicit(Setting.MEASURED_BROADCAST_BYTES)
                ? OptionalLong.of(settings.get(Setting.MEASURED_BROADCAST_BYTES))
                : limit;
    }

    Choice choose(Join join, boolean hasKeys) {
        JoinStrategy broadcast = hasKeys ? JoinStrategy.BROADCAST_HASH : JoinStrategy.BROADCAST_NESTED_LOOP;
        // IN must know whether any build row at all is null, so its table cannot be cut up.
        if (join.nullAware() != null) {
            return Choice.settled(broadcast, false);
        }
        boolean smallerIsLeft = prefersLeft(join);
        List<Boolean> sides = List.of(smallerIsLeft, !smallerIsLeft);
        JoinHint hint = join.hint().isEmpty() && canForce(join) ? new JoinHint(forced, forced) : join.hint();
        for (Strategy wanted : hint.isEmpty() ? new Strategy[0] : Strategy.values()) {
            for (boolean left : sides) {
                if (wanted == (left ? hint.left() : hint.right()) && canFollow(wanted, join, left, hasKeys)) {
                    return switch (wanted) {
                        case BROADCAST -> Choice.settled(broadcast, left);
                        case MERGE -> Choice.settled(JoinStrategy.SORT_MERGE, smallerIsLeft);
                        case SHUFFLE_HASH -> Choice.settled(JoinStrategy.SHUFFLED_HASH, left);
                        case SHUFFLE_REPLICATE_NL -> Choice.settled(JoinStrategy.CARTESIAN, smallerIsLeft);
                    };
                }
            }
        }
        boolean asSpark = settings.isExplicit(Setting.BROADCAST_BYTES);
        if (!hasKeys && !(asSpark && join.kind() == JoinKind.INNER)) {
            return Choice.settled(broadcast, smallerIsLeft);
        }
        for (boolean left : sides) {
            LogicalPlan side = JoinPlanner.side(join, left);
            OptionalLong limit = FinishedStage.in(side) != null ? measuredLimit : estimatedLimit;
            if (limit.isEmpty() && settings.get(Setting.EXECUTORS) > 1) {
                if (left == smallerIsLeft
                        && isShareable(side)
                        && bytes(side) <= worthSending(JoinPlanner.side(join, !left))) {
                    return new Choice(broadcast, left, OptionalLong.of(worthSending(JoinPlanner.side(join, !left))));
                }
                continue;
            }
            boolean fits = limit.isEmpty()
                    ? left == smallerIsLeft
                    : mayBroadcast(join.kind(), left) && bytes(side) <= limit.getAsLong();
            if (fits && isShareable(side)) {
                return new Choice(broadcast, left, measuredLimit);
            }
        }
        JoinStrategy partitioned = asSpark && settings.get(Setting.PREFERS_MERGE_JOIN)
                ? JoinStrategy.SORT_MERGE
                : JoinStrategy.SHUFFLED_HASH;
        OptionalLong limit = measuredLimit.isEmpty() && settings.get(Setting.EXECUTORS) > 1
                ? OptionalLong.of(worthSending(JoinPlanner.side(join, !smallerIsLeft)))
                : measuredLimit;
        return new Choice(hasKeys ? partitioned : JoinStrategy.CARTESIAN, smallerIsLeft, limit);
    }

    /// Up to what size a side is broadcast on a cluster. Every executor but one then fetches it needlessly, which
    /// must cost less than moving the other side.
    private long worthSending(LogicalPlan other) {
        double even = bytes(other) / (settings.get(Setting.EXECUTORS) - 1);
        return Math.min(
                settings.get(Setting.LARGEST_BROADCAST), Math.max(settings.get(Setting.BROADCAST_BYTES), (long) even));
    }

    private boolean canForce(Join join) {
        return forced != null
                && (forced != Strategy.SHUFFLE_REPLICATE_NL
                        || estimator.rows(join.left()) * estimator.rows(join.right()) <= MOST_FORCED_PAIRS);
    }

    /// A hint that cannot be followed is passed over, as in Spark.
    private static boolean canFollow(Strategy hint, Join join, boolean left, boolean hasKeys) {
        JoinKind kind = join.kind();
        return switch (hint) {
            case BROADCAST ->
                hasKeys
                        ? mayBroadcast(kind, left) && isShareable(JoinPlanner.side(join, left))
                        : !left || kind != JoinKind.SINGLE;
            case MERGE -> hasKeys;
            case SHUFFLE_HASH -> hasKeys && (!left || (kind.outputsRight() && kind != JoinKind.SINGLE));
            case SHUFFLE_REPLICATE_NL -> kind == JoinKind.INNER;
        };
    }

    /// Spark broadcasts only a side whose own rows the join need not account for.
    private static boolean mayBroadcast(JoinKind kind, boolean left) {
        return left ? kind == JoinKind.INNER || kind == JoinKind.RIGHT : !kind.padsLeft();
    }

    private static boolean isShareable(LogicalPlan side) {
        FinishedStage stage = FinishedStage.in(side);
        return stage == null || stage.side().shareable();
    }

    /// The smaller side, except that a small outer or semi join keeps the order of the side whose rows it
    /// preserves.
    private boolean prefersLeft(Join join) {
        if (join.kind() == JoinKind.SINGLE || !Optimization.BUILD_SMALLER_SIDE.applies()) {
            return false;
        }
        double left = rowsBeside(join.left(), join.right());
        double right = rowsBeside(join.right(), join.left());
        return switch (join.kind()) {
            case INNER -> left < right;
            case RIGHT -> left <= right || left < SMALL;
            default -> left < right && right >= SMALL;
        };
    }

    /// A side that has run and was to be built gives way only to one that is surely smaller, since what misled its
    /// estimate may well mislead the other's.
    private double rowsBeside(LogicalPlan side, LogicalPlan other) {
        FinishedStage stage = FinishedStage.in(other);
        boolean wasToBeBuilt = stage != null && stage.side().read().partitioning() instanceof Partitioning.Broadcast;
        return wasToBeBuilt ? Math.min(DOUBT * estimator.rows(side), mostRows(side)) : estimator.rows(side);
    }

    private double mostRows(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan _, LogicalPlan.Limit _ -> estimator.rows(plan);
            case LogicalPlan.Filter _, LogicalPlan.Project _, LogicalPlan.Aggregate _ ->
                mostRows(Plans.inputs(plan).getFirst());
            default -> Double.POSITIVE_INFINITY;
        };
    }

    private double bytes(LogicalPlan side) {
        FinishedStage stage = FinishedStage.in(side);
        return stage != null ? (double) stage.side().bytes() : estimator.bytes(side);
    }
}
