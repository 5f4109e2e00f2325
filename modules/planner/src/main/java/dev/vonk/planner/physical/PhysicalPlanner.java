package dev.vonk.planner.physical;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Placement;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.physical.Demand.Offer;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Chooses operators for an optimised plan, and puts an exchange wherever rows must meet. It works from the root down,
/// handing each node the [Demand] of the nodes above it.
public final class PhysicalPlanner {
    /// Many reducers keep each one's hash table in the cache, and the scheduler joins small ones again.
    private static final int FEWEST_REDUCERS = 256;
    private static final int REDUCERS_PER_SLOT = 16;
    private static final int MOST_REDUCERS = 4096;
    private static final int ROWS_PER_REDUCER = 1 << 17;
    /// On disk every block costs a read of its own.
    private static final int FEWEST_REDUCERS_ON_DISK = 5;
    /// Above this, sorting everything in parallel beats merging each partition's first rows in one task.
    private static final long LARGEST_TOP_K = 1 << 17;

    private static final int TINY = 2048;

    private final Settings settings;
    private final Estimator estimator = new Estimator();
    private final List<Table> tables = new ArrayList<>();
    private final Set<Integer> appliedFilters = new HashSet<>();
    private final JoinPlanner joins;
    private final SharedAggregations shared;
    private final ExpandPlanner expansions = new ExpandPlanner(this);

    private PhysicalPlanner(LogicalPlan query, Settings settings) {
        shared = new SharedAggregations(query);
        this.settings = settings;
        joins = new JoinPlanner(this, estimator, appliedFilters, settings);
    }

    public static PhysicalQuery plan(LogicalPlan plan, Settings settings) {
        PhysicalPlanner planner = new PhysicalPlanner(plan, settings);
        List<Column> output = plan.output();
        Planned planned = planner.plan(plan, Demand.of(output, true, List.of()));
        return new PhysicalQuery(
                planned.project(output, output).plan(), List.copyOf(planner.tables), planner.joins.replanner());
    }

    Planned plan(LogicalPlan plan, Demand demand) {
        return switch (plan) {
            case Scan scan -> scan(scan, List.of(), demand);
            case Filter(Scan scan, Expression condition)
            when Optimization.PUSH_FILTERS_INTO_SCANS.applies() -> scan(scan, Expressions.conjuncts(condition), demand);
            case Filter(LogicalPlan input, Expression condition) -> {
                Demand asked = demand.plus(List.of(condition));
                Planned below = input instanceof Window window
                        ? window(window, RankLimit.of(window, condition), asked)
                        : plan(input, asked);
                yield below.under(new PhysicalPlan.Filter(below.plan(), below.bind(condition)));
            }
            case Project project -> project(project, demand);
            case Aggregate aggregate
            when shared.isRepeated(aggregate) && Optimization.SHARE_AGGREGATIONS.applies() ->
                shared.plan(aggregate, () -> aggregate(aggregate, demand.exactly()));
            case Aggregate aggregate -> aggregate(aggregate, demand);
            case Window window -> window(window, null, demand);
            case Generate generate -> generate(generate, demand);
            case LogicalPlan.UserRows rows -> UserRowsPlanner.plan(rows, demand, this);
            case LogicalPlan.Python python -> PythonPlanner.plan(python, demand, this, settings);
            case Expand expand -> expansions.plan(expand, demand);
            case Join join -> joins.plan(join, demand);
            case LogicalPlan.Hinted hinted -> plan(hinted.input(), demand);
            case Sort sort -> sort(sort, Limit.ALL, demand);
            case Limit limit -> limit(limit, demand);
            case Union union -> union(union, demand);
            case Repartition repartition -> repartition(repartition, demand);
            case Coalesce coalesce -> coalesce(coalesce, demand);
        };
    }

    int reducersFor(double rows) {
        int fewest = settings.get(Setting.EXCHANGES_ON_DISK) ? FEWEST_REDUCERS_ON_DISK : FEWEST_REDUCERS;
        if (settings.get(Setting.EXECUTORS) > 1) {
            // Each block costs a little to write and to fetch, and each slot needs a few.
            fewest = Math.clamp(REDUCERS_PER_SLOT * (long) settings.get(Setting.PARALLELISM), 1, MOST_REDUCERS);
        }
        return Math.clamp((long) (rows / ROWS_PER_REDUCER), fewest, MOST_REDUCERS);
    }

    private Planned scan(Scan scan, List<Expression> conditions, Demand demand) {
        if (scan.table() instanceof FinishedStage stage) {
            Planned rows = new Planned(stage.read(), scan.output(), false);
            return conditions.isEmpty()
                    ? rows
                    : rows.under(new PhysicalPlan.Filter(rows.plan(), rows.bind(Expressions.and(conditions))));
        }
        Demand whole = demand.plus(conditions);
        List<Column> read = new ArrayList<>();
        List<Integer> fields = new ArrayList<>();
        for (int i = 0; i < scan.fields().size(); i++) {
            if (whole.columns().contains(scan.output().get(i))) {
                read.add(scan.output().get(i));
                fields.add(scan.fields().get(i));
            }
        }
        Set<PhysicalPlan.FilterLink> links = new LinkedHashSet<>();
        for (Offer offer : whole.filters()) {
            int position = read.indexOf(offer.column());
            if (position >= 0
                    && (scan.table().isPartitionedBy(fields.get(position))
                            ? settings.get(Setting.PRUNES_PARTITIONS_BY_JOINS)
                            : offer.key() == null)) {
                links.add(new PhysicalPlan.FilterLink(offer.filter(), position, offer.key()));
                appliedFilters.add(offer.filter());
            }
        }
        List<Column> output = read.stream().filter(demand.columns()::contains).toList();
        PhysicalPlan planned = new PhysicalPlan.Scan(
                numberOf(scan.table()),
                fields,
                read.stream().map(Column::type).toList(),
                Planned.bind(conditions, read),
                List.copyOf(links),
                output.stream().map(read::indexOf).toList());
        return new Planned(planned, output, false);
    }

    private int numberOf(Table table) {
        for (int number = 0; number < tables.size(); number++) {
            if (tables.get(number) == table) {
                return number;
            }
        }
        tables.add(table);
        return tables.size() - 1;
    }

    private Planned project(Project project, Demand demand) {
        List<Assignment> wanted = project.assignments().stream()
                .filter(each -> demand.columns().contains(each.column()))
                .toList();
        List<Offer> offers = new ArrayList<>();
        for (Offer offer : demand.filters()) {
            wanted.stream()
                    .filter(each -> each.column().equals(offer.column()))
                    .forEach(each -> offer.behind(each.value()).ifPresent(offers::add));
        }
        List<Expression> values = wanted.stream().map(Assignment::value).toList();
        return plan(project.input(), Demand.of(values, demand.ordered(), offers))
                .project(values, wanted.stream().map(Assignment::column).toList());
    }

    private Planned aggregate(Aggregate aggregate, Demand demand) {
        if (ExpandPlanner.canRollUp(aggregate) && Optimization.ROLL_UP_FINEST_GROUPS.applies()) {
            return expansions.rollUp(aggregate);
        }
        List<AggregateCall> calls =
                aggregate.measures().stream().map(Measure::call).toList();
        boolean ordered = calls.stream().anyMatch(AggregateCall::orderSensitive) || isTiny(aggregate);
        // A filter on a key drops whole groups. One that rejects little is not worth making this subplan differ from a
        // twin whose work it could share.
        List<Offer> offers = demand.filters().stream()
                .filter(offer -> offer.selective()
                        && aggregate.keys().contains(offer.column())
                        && Optimization.PASS_RUNTIME_FILTERS_BELOW_AGGREGATES.applies())
                .toList();
        Demand asked = Demand.of(Plans.expressions(aggregate), ordered, offers);
        Planned input = plan(aggregate.input(), asked);
        List<Column> output = aggregate.output();
        List<DataType> types = output.stream().map(Column::type).toList();
        // The states of `collect_list` are as large as its rows, so a first step would only copy them.
        boolean fromRows = input.single()
                || calls.stream()
                        .anyMatch(call -> call.distinct() || call.function().equals("collect_list"))
                || !Optimization.AGGREGATE_PARTIALLY.applies();
        Planned rows = fromRows ? input.keeping(asked.columns(), List.of()) : input;
        List<Integer> keys = aggregate.keys().stream().map(rows::position).toList();
        List<AggregateCall> bound =
                calls.stream().map(call -> call.mapExpressions(rows::bind)).toList();
        if (fromRows) {
            Planned met = rows.single() ? rows : rows.exchanged(byKeys(keys, aggregate), ordered);
            return new Planned(
                    new PhysicalPlan.Aggregate(met.plan(), PhysicalPlan.Step.COMPLETE, keys, bound, types),
                    output,
                    met.single());
        }
        List<DataType> stateTypes = new ArrayList<>(types.subList(0, keys.size()));
        bound.forEach(call -> stateTypes.addAll(Aggregates.accumulator(call).stateTypes()));
        List<Integer> leading = IntStream.range(0, keys.size()).boxed().toList();
        PhysicalPlan partial =
                new PhysicalPlan.Aggregate(rows.plan(), PhysicalPlan.Step.PARTIAL, keys, bound, stateTypes);
        PhysicalPlan states = new PhysicalPlan.Exchange(partial, byKeys(leading, aggregate), ordered);
        return new Planned(
                new PhysicalPlan.Aggregate(states, PhysicalPlan.Step.FINAL, leading, bound, types),
                output,
                keys.isEmpty());
    }

    /// So few rows are not worth spreading. Their groups then come out in the order in which they first appear,
    /// which is close to Spark's, and the same every time.
    private boolean isTiny(LogicalPlan plan) {
        return estimator.rows(plan) < TINY && Plans.inputs(plan).stream().allMatch(this::isTiny);
    }

    Partitioning byKeys(List<Integer> keys, LogicalPlan consumer) {
        return keys.isEmpty()
                        || (!settings.get(Setting.EXCHANGES_ON_DISK)
                                && isTiny(consumer)
                                && Optimization.KEEP_SMALL_INPUTS_TOGETHER.applies())
                ? new Partitioning.Single()
                : new Partitioning.Hash(keys, reducersFor(estimator.rows(consumer)));
    }

    /// The input stays ordered so that ties come out the same way every time.
    private Planned sort(Sort sort, long limit, Demand demand) {
        List<Expression> values = sort.keys().stream().map(SortKey::value).toList();
        Planned input = plan(sort.input(), new Demand(demand.columns(), true, demand.filters()).plus(values))
                .keeping(demand.columns(), values);
        List<Ordering> keys = input.orderings(sort.keys());
        Planned met;
        if (keys.isEmpty()) {
            return input;
        } else if (input.single() || !sort.global()) {
            met = input;
        } else if (limit == Limit.ALL) {
            met = input.exchanged(new Partitioning.Range(keys, 0, Partitioning.Sizing.EXACT), true);
        } else {
            met = input.under(new PhysicalPlan.Sort(input.plan(), keys, limit, true))
                    .exchanged(new Partitioning.Single(), true);
        }
        return met.under(new PhysicalPlan.Sort(met.plan(), keys, limit));
    }

    private Planned generate(Generate generate, Demand demand) {
        Planned input = plan(generate.input(), demand.plus(List.of(generate.rows())));
        List<Expression> layout = new ArrayList<>(input.layout());
        layout.removeIf(
                value -> !(value instanceof Column column && demand.columns().contains(column)));
        List<Integer> kept = layout.stream().map(input::position).toList();
        layout.addAll(generate.columns());
        List<DataType> types = layout.stream().map(Expression::type).toList();
        return new Planned(
                new PhysicalPlan.Generate(
                        input.plan(), kept, input.bind(generate.rows()), generate.numbered(), generate.outer(), types),
                layout,
                input.single());
    }

    /// A window above one with the same partition keys finds its rows together already.
    private Planned window(Window window, @Nullable RankLimit limit, Demand demand) {
        List<Offer> offers = demand.filters().stream()
                .filter(offer -> window.partitionBy().contains(offer.column()))
                .toList();
        Demand asked = new Demand(demand.columns(), true, offers).plus(Plans.expressions(window));
        List<Expression> keys = new ArrayList<>(window.partitionBy());
        window.orderBy().forEach(key -> keys.add(key.value()));
        Planned input = plan(window.input(), asked).keeping(asked.columns(), keys);
        List<Integer> partitionBy =
                window.partitionBy().stream().map(input::position).toList();
        boolean together = input.single()
                || (window.input() instanceof Window below
                        && Set.copyOf(below.partitionBy()).equals(Set.copyOf(window.partitionBy()))
                        && Optimization.SHARE_WINDOW_SHUFFLES.applies());
        Planned fewer = limit == null || isTiny(window) || !Optimization.WINDOW_GROUP_LIMIT.applies()
                ? input
                : input.under(new PhysicalPlan.WindowGroupLimit(
                        input.plan(), partitionBy, input.orderings(window.orderBy()), limit.kind(), limit.most()));
        Planned met = together ? fewer : fewer.exchanged(byKeys(partitionBy, window), true);
        List<Expression> layout = new ArrayList<>(input.layout());
        window.measures().forEach(measure -> layout.add(measure.column()));
        List<WindowCall> calls = window.measures().stream()
                .map(measure -> measure.call().mapExpressions(input::bind))
                .toList();
        return new Planned(
                new PhysicalPlan.Window(met.plan(), partitionBy, input.orderings(window.orderBy()), calls),
                layout,
                met.single());
    }

    private Planned limit(Limit limit, Demand demand) {
        long end = Limit.plus(limit.offset(), limit.count());
        Planned input = limit.input() instanceof Sort sort
                        && sort.global()
                        && end <= LARGEST_TOP_K
                        && Optimization.TOP_K.applies()
                ? sort(sort, end, demand.exactly())
                : plan(limit.input(), demand.exactly());
        if (!input.single()) {
            Planned narrow = input.keeping(demand.columns(), List.of());
            input = (Optimization.LIMIT_EACH_PARTITION.applies()
                            ? narrow.under(new PhysicalPlan.Limit(narrow.plan(), 0, end))
                            : narrow)
                    .exchanged(new Partitioning.Single(), true);
        }
        return input.under(new PhysicalPlan.Limit(input.plan(), limit.offset(), limit.count()));
    }

    private Planned union(Union union, Demand demand) {
        List<Column> output =
                union.output().stream().filter(demand.columns()::contains).toList();
        List<PhysicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : union.inputs()) {
            Map<Column, Column> own = new HashMap<>();
            Iterator<Column> columns = input.output().iterator();
            union.output().forEach(column -> own.put(column, columns.next()));
            List<Column> values = output.stream()
                    .map(column -> own.getOrDefault(column, column))
                    .toList();
            List<Offer> offers = demand.filters().stream()
                    .map(offer -> offer.on(own.getOrDefault(offer.column(), offer.column())))
                    .toList();
            Planned branch =
                    plan(input, Demand.of(values, demand.ordered(), offers)).project(values, output);
            // Random numbers depend on the partition's number, which Spark counts from 0 in each branch.
            boolean apart = !inputs.isEmpty() && PlanProperties.containsVolatile(input);
            inputs.add((apart ? branch.exchanged(new Partitioning.AsIs(), true) : branch).plan());
        }
        return new Planned(new PhysicalPlan.Union(inputs), output, false);
    }

    private Planned repartition(Repartition repartition, Demand demand) {
        Demand asked = demand.exactly().plus(repartition.keys());
        Planned input = plan(repartition.input(), asked).keeping(asked.columns(), List.of());
        int count = repartition.partitions();
        if (repartition.placement() instanceof Placement.Range(List<Ordering> order)) {
            Planned keyed = input.keeping(demand.columns(), repartition.keys());
            List<SortKey> keys = order.stream()
                    .map(key -> new SortKey(repartition.keys().get(key.position()), key.ascending(), key.nullsFirst()))
                    .toList();
            return keyed.exchanged(new Partitioning.Range(keyed.orderings(keys), count, repartition.sizing()), true);
        }
        if (repartition.keys().isEmpty()) {
            return input.exchanged(new Partitioning.RoundRobin(count, repartition.sizing()), true);
        }
        Expression hash = repartition.placement() instanceof Placement.Direct
                ? repartition.keys().getFirst()
                : Functions.bind("hash", repartition.keys(), Mode.NEUTRAL);
        Expression reducer = Functions.bind(
                "pmod", List.of(hash, new Expression.Literal(SimpleType.INT, (long) count)), Mode.NEUTRAL);
        return input.exchanged(new Partitioning.Computed(input.bind(reducer), count, repartition.sizing()), true);
    }

    private Planned coalesce(Coalesce coalesce, Demand demand) {
        Planned input = plan(coalesce.input(), demand.exactly());
        Planned separate = canJoinPartitions(input.plan()) ? input : input.exchanged(new Partitioning.AsIs(), true);
        return separate.under(new PhysicalPlan.Coalesce(separate.plan(), coalesce.partitions()));
    }

    /// Whether one task can run several partitions of this stage through the same operators, with the same result.
    private static boolean canJoinPartitions(PhysicalPlan plan) {
        return !PhysicalPlans.isVolatile(plan)
                && switch (plan) {
                    case PhysicalPlan.Scan _, PhysicalPlan.Exchange _ -> true;
                    case PhysicalPlan.Filter _,
                            PhysicalPlan.Project _,
                            PhysicalPlan.Aggregate _,
                            PhysicalPlan.Coalesce _ -> canJoinPartitions(((PhysicalPlan.Unary) plan).input());
                    default -> false;
                };
    }
}
