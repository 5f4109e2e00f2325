package dev.vonk.planner.physical;

import dev.vonk.data.Settings;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan.FilterLink;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import dev.vonk.plan.physical.PhysicalPlan.NullAware;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.Replanner;
import dev.vonk.planner.physical.Demand.Offer;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Plans a join: its keys, its build side, how the sides meet, and the runtime filters that it makes and passes on.
final class JoinPlanner {
    private static final List<DataType> BY_WIDTH =
            List.of(SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT, SimpleType.LONG);

    private static final int MOST_CHEAP_FILTER_KEYS = 1 << 20;

    private final PhysicalPlanner planner;
    private final Estimator estimator;
    private final Set<Integer> appliedFilters;
    private final JoinStrategies strategies;
    private final JoinReplanner replanner;

    private int nextFilter;

    private record Key(Expression left, Expression right, boolean nullSafe, Expression equality) {
        Expression of(boolean leftSide) {
            return leftSide ? left : right;
        }
    }

    /// A join's condition, taken apart. `onPairs` is the comparison of an IN subquery, unless it became the key.
    private record Condition(
            List<Key> keys,
            List<Expression> residual,
            @Nullable Expression onPairs) {
        Condition withoutKeys() {
            List<Expression> terms =
                    new ArrayList<>(keys.stream().map(Key::equality).toList());
            terms.addAll(residual);
            return new Condition(List.of(), terms, onPairs);
        }
    }

    JoinPlanner(PhysicalPlanner planner, Estimator estimator, Set<Integer> appliedFilters, Settings settings) {
        this.planner = planner;
        this.estimator = estimator;
        this.appliedFilters = appliedFilters;
        strategies = new JoinStrategies(estimator, settings);
        replanner = new JoinReplanner(planner, estimator, settings);
    }

    /// The filter of such a side would be too large for the processor's cache, and reject little.
    private boolean buildsMostRows(Join join, boolean buildsLeft) {
        return estimator.rows(side(join, buildsLeft))
                > Math.max(MOST_CHEAP_FILTER_KEYS, estimator.rows(side(join, !buildsLeft)) / 2);
    }

    Replanner replanner() {
        return replanner;
    }

    Planned plan(Join join, Demand demand) {
        Condition written = takeApart(join);
        JoinStrategies.Choice choice = strategies.choose(join, !written.keys.isEmpty());
        JoinStrategy strategy = choice.strategy();
        boolean buildsLeft = choice.buildsLeft();
        Condition condition = strategy == JoinStrategy.CARTESIAN ? written.withoutKeys() : written;
        List<Key> keys = condition.keys;
        List<Expression> onPairs = new ArrayList<>(condition.residual);
        Optional.ofNullable(condition.onPairs).ifPresent(onPairs::add);
        Demand ofPairs = demand.plus(onPairs);

        List<FilterLink> made = new ArrayList<>();
        List<Offer> probeOffers = passOn(join, keys, ofPairs.filters(), !buildsLeft);
        boolean selective =
                isFiltered(side(join, buildsLeft)) || !ofPairs.filters().isEmpty();
        // A shared table has its filters for little, but a partitioned side must be read again for them.
        if (Optimization.RUNTIME_FILTERS.applies()
                && (selective || (strategy.isBroadcast() && !buildsMostRows(join, buildsLeft)))
                && !HashJoin.keepsUnmatched(join.kind(), !buildsLeft)) {
            for (int i = 0; i < keys.size(); i++) {
                Optional<Offer> offer = Offer.of(nextFilter, keys.get(i).of(!buildsLeft), selective);
                if (offer.isPresent() && !keys.get(i).nullSafe) {
                    probeOffers.add(offer.get());
                    made.add(new FilterLink(nextFilter++, i));
                }
            }
        }
        Planned build = planSide(join, buildsLeft, keys, ofPairs, passOn(join, keys, ofPairs.filters(), buildsLeft));
        Planned probe = planSide(join, !buildsLeft, keys, ofPairs, probeOffers);
        made.removeIf(link -> !appliedFilters.contains(link.filter()));

        List<JoinKey> positions = new ArrayList<>();
        for (Key key : keys) {
            positions.add(
                    new JoinKey(probe.position(key.of(!buildsLeft)), build.position(key.of(buildsLeft)), key.nullSafe));
        }
        LogicalPlan buildSide = side(join, buildsLeft);
        LogicalPlan probeSide = side(join, !buildsLeft);
        if (strategy.isBroadcast()) {
            build = exchanged(build, buildSide, new Partitioning.Broadcast(), demand);
        } else if (strategy == JoinStrategy.CARTESIAN) {
            build = exchanged(build, buildSide, new Partitioning.AsIs(), demand);
            probe = exchanged(probe, probeSide, new Partitioning.AsIs(), demand);
        } else {
            int reducers = reducers(buildSide, probeSide);
            build = exchanged(
                    build,
                    buildSide,
                    new Partitioning.Hash(positions.stream().map(JoinKey::build).toList(), reducers),
                    demand);
            probe = exchanged(
                    probe,
                    probeSide,
                    new Partitioning.Hash(positions.stream().map(JoinKey::probe).toList(), reducers),
                    demand);
        }

        List<Expression> layout = new ArrayList<>(probe.layout());
        layout.addAll(build.layout());
        Optional.ofNullable(join.mark()).ifPresent(layout::add);
        List<Column> output =
                join.output().stream().filter(demand.columns()::contains).toList();
        HashJoin planned = new HashJoin(
                strategy,
                join.kind(),
                buildsLeft,
                probe.plan(),
                build.plan(),
                positions,
                condition.residual.isEmpty() ? null : Expressions.and(Planned.bind(condition.residual, layout)),
                nullAware(join, condition, layout),
                made,
                output.stream().map(layout::indexOf).toList(),
                output.stream().map(Column::type).toList());
        Planned result = new Planned(planned, output, probe.single() && !planned.emitsBuildRowsLast());
        replanner.remember(
                planned, new JoinReplanner.Origin(join, demand, choice.broadcastLimit(), result, build, probe));
        return result;
    }

    /// A finished stage that is partitioned as wanted needs no exchange.
    private static Planned exchanged(Planned planned, LogicalPlan side, Partitioning wanted, Demand demand) {
        FinishedStage stage = FinishedStage.in(side);
        return stage != null
                        && planned.plan() instanceof ShuffleRead
                        && stage.side().read().partitioning().equals(wanted)
                ? planned.under(stage.side().read())
                : planned.exchanged(wanted, demand.ordered());
    }

    private int reducers(LogicalPlan build, LogicalPlan probe) {
        for (LogicalPlan side : List.of(probe, build)) {
            FinishedStage stage = FinishedStage.in(side);
            if (stage != null && stage.side().read().partitioning() instanceof Partitioning.Hash hash) {
                return hash.reducers();
            }
        }
        return planner.reducersFor(estimator.rows(build));
    }

    private static @Nullable NullAware nullAware(Join join, Condition condition, List<Expression> layout) {
        if (condition.onPairs != null) {
            return new NullAware.OnPairs(
                    Planned.bind(List.of(condition.onPairs), layout).getFirst());
        }
        return join.nullAware() == null ? null : new NullAware.OnKey();
    }

    private Planned planSide(Join join, boolean left, List<Key> keys, Demand ofPairs, List<Offer> offers) {
        List<Expression> ownKeys = keys.stream().map(key -> key.of(left)).toList();
        Demand demand = new Demand(ofPairs.columns(), ofPairs.ordered(), offers).plus(ownKeys);
        return planner.plan(side(join, left), demand).keeping(ofPairs.columns(), ownKeys);
    }

    static LogicalPlan side(Join join, boolean left) {
        return left ? join.left() : join.right();
    }

    /// The filters from above that one side may apply. A row that fails one, or that only matches rows that fail
    /// one, makes no output that would pass it: where the join pads instead, the null fails the filter too.
    private static List<Offer> passOn(Join join, List<Key> keys, List<Offer> offers, boolean toLeft) {
        List<Column> own = side(join, toLeft).output();
        List<Offer> passed = new ArrayList<>();
        for (Offer offer : offers) {
            if (own.contains(offer.column())) {
                passed.add(offer);
            } else if (join.nullAware() == null && Optimization.PASS_RUNTIME_FILTERS_ACROSS_KEYS.applies()) {
                keys.stream()
                        .filter(key -> columnBehind(key.of(!toLeft)).equals(Optional.of(offer.column())))
                        .flatMap(key -> columnBehind(key.of(toLeft)).stream())
                        .forEach(twin -> passed.add(offer.on(twin)));
            }
        }
        return passed;
    }

    /// The column whose vectors `value` would repeat bit for bit: itself, or the integer that it widens.
    static Optional<Column> columnBehind(Expression value) {
        if (value instanceof Call call && call.function().equals(Call.CAST)) {
            int from = BY_WIDTH.indexOf(call.argument(0).type());
            return from >= 0 && from <= BY_WIDTH.indexOf(call.type())
                    ? columnBehind(call.argument(0))
                    : Optional.empty();
        }
        return value instanceof Column column ? Optional.of(column) : Optional.empty();
    }

    /// Whether the plan is likely to lack many of the keys that its tables hold.
    private boolean isFiltered(LogicalPlan plan) {
        return plan instanceof LogicalPlan.Filter
                || plan instanceof LogicalPlan.Limit
                || estimator.rows(plan) < JoinStrategies.SMALL
                || FinishedStage.in(plan) != null
                || Plans.inputs(plan).stream().anyMatch(this::isFiltered);
    }

    private static Condition takeApart(Join join) {
        Set<Column> left = new HashSet<>(join.left().output());
        List<Key> keys = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Expression term : Expressions.conjuncts(join.condition())) {
            asKey(term, left).ifPresentOrElse(keys::add, () -> residual.add(term));
        }
        Expression comparison = join.nullAware();
        if (comparison != null && keys.isEmpty() && residual.isEmpty()) {
            asKey(comparison, left).ifPresent(keys::add);
            return new Condition(keys, residual, keys.isEmpty() ? comparison : null);
        }
        return new Condition(keys, residual, comparison);
    }

    private static Optional<Key> asKey(Expression term, Set<Column> left) {
        if (!(term instanceof Call call)
                || !(call.function().equals(Call.EQUAL) || call.function().equals(Call.EQUAL_NULL_SAFE))
                || Expressions.isVolatile(term)) {
            return Optional.empty();
        }
        for (int first = 0; first < 2; first++) {
            Set<Column> one = Expressions.columns(call.argument(first));
            Set<Column> other = Expressions.columns(call.argument(1 - first));
            if (left.containsAll(one) && Collections.disjoint(left, other)) {
                return Optional.of(new Key(
                        call.argument(first),
                        call.argument(1 - first),
                        call.function().equals(Call.EQUAL_NULL_SAFE),
                        term));
            }
        }
        return Optional.empty();
    }
}
