package dev.vonk.planner.explain;

import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.functions.eval.ExpressionListing;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Union;
import dev.vonk.plan.physical.PhysicalPlan.Write;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.profile.Decision;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.plan.profile.StageProfile;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// A physical plan as a tree for people: as it was planned, or as it ran and with what each operator measured.
public final class PhysicalOutline {
    private final Map<Long, String> resultNames;
    private final Map<Integer, StageProfile> stages = new HashMap<>();
    private final Map<Exchange, List<Column>> shownExchanges = new HashMap<>();
    private final Set<Integer> shownStages = new HashSet<>();
    private final List<OperatorText> operators = new ArrayList<>();
    private final Set<Long> scanned = new HashSet<>();
    private List<Decision> decisions = List.of();
    private IntFunction<List<Outline>> belowTable = _ -> List.of();
    private long columns;

    private record Node(Outline outline, List<Column> output) {}

    private PhysicalOutline(Map<Long, String> resultNames) {
        this.resultNames = resultNames;
    }

    /// @param names those of the result's columns
    /// @param belowTable the plans that give a table its rows, as with a cached one
    public static Outline of(PhysicalQuery query, List<String> names, Function<Table, List<Outline>> belowTable) {
        return named(names, walk -> {
            walk.belowTable = table -> belowTable.apply(query.tables().get(table));
            return walk.planned(query);
        });
    }

    /// The last stage and those that it read. Any other stage, such as one that a new plan had no use for, hangs
    /// under the root.
    public static Outline of(QueryProfile profile, List<String> names) {
        return named(names, walk -> {
            profile.stages().forEach(stage -> walk.stages.put(stage.id(), stage));
            walk.decisions = profile.decisions();
            Node result = walk.stage(profile.stages().getLast());
            Outline root = result.outline;
            List<Outline> children = new ArrayList<>(root.children());
            for (StageProfile stage : profile.stages().reversed()) {
                if (!walk.shownStages.contains(stage.id())) {
                    children.add(Outline.of("OtherStage", "", List.of(walk.stage(stage).outline)));
                }
            }
            return new Node(
                    new Outline(root.name(), root.arguments(), root.details(), root.notes(), children), result.output);
        });
    }

    /// For each operator that evaluates something, from the leaves up: its line, and a listing of the code that it
    /// runs.
    public static List<String> listings(PhysicalQuery query) {
        PhysicalOutline walk = new PhysicalOutline(Map.of());
        var _ = walk.planned(query);
        List<String> listings = new ArrayList<>();
        for (OperatorText operator : walk.operators) {
            String code = ExpressionListing.of(operator.conditions, operator.values);
            if (!code.isEmpty()) {
                listings.add(operator.outline(List.of(), List.of()).text() + "\nGenerated code:\n" + code);
            }
        }
        return listings;
    }

    /// Which computed columns reach the result shows only at the root, so a second walk gives them their names.
    private static Outline named(List<String> names, Function<PhysicalOutline, Node> walk) {
        PhysicalOutline first = new PhysicalOutline(Map.of());
        List<Column> result = walk.apply(first).output;
        Map<Long, String> resultNames = new HashMap<>();
        for (int i = 0; i < Math.min(names.size(), result.size()); i++) {
            if (!first.scanned.contains(result.get(i).id())) {
                resultNames.putIfAbsent(result.get(i).id(), names.get(i));
            }
        }
        return walk.apply(new PhysicalOutline(resultNames)).outline;
    }

    private Node planned(PhysicalQuery query) {
        return node(query.root(), query.tables().stream().map(Table::describe).toList(), null);
    }

    private Node stage(StageProfile stage) {
        if (shownStages.add(stage.id()) && stage.root() instanceof Exchange exchange) {
            // An equal exchange that ran as a stage of its own is not a reuse.
            shownExchanges.remove(exchange);
        }
        return node(stage.root(), stage.tables(), stage);
    }

    private Node node(PhysicalPlan plan, List<TableDescription> tables, @Nullable StageProfile stage) {
        if (plan instanceof ShuffleRead read && stages.get(read.shuffle()) instanceof StageProfile writer) {
            return stage(writer);
        }
        if (plan instanceof Exchange exchange && shownExchanges.get(exchange) instanceof List<Column> shown) {
            List<Column> output = shown.stream()
                    .map(column -> newColumn(column.name(), column.type()))
                    .toList();
            output.forEach(column -> scanned.add(column.id()));
            String arguments = OperatorText.columns(output) + ", from " + OperatorText.columns(shown);
            return new Node(Outline.of("ReusedExchange", arguments, List.of()), output);
        }
        List<Node> inputs = new ArrayList<>();
        PhysicalPlans.inputs(plan).forEach(input -> inputs.add(node(input, tables, stage)));
        OperatorText text =
                new OperatorText(plan, inputs.stream().map(Node::output).toList(), tables, this::newColumn);
        operators.add(text);
        List<Outline> children = inputs.stream().map(Node::outline).toList();
        if (plan instanceof Scan scan) {
            text.output().forEach(column -> scanned.add(column.id()));
            children = belowTable.apply(scan.table());
        } else if (plan instanceof HashJoin join && !join.buildsLeft()) {
            children = children.reversed();
        } else if (plan instanceof Exchange exchange && !(exchange.partitioning() instanceof Partitioning.Broadcast)) {
            shownExchanges.put(exchange, text.output());
        }
        return new Node(text.outline(stage == null ? List.of() : notes(plan, stage), children), text.output());
    }

    @SuppressWarnings("ReferenceEquality") // The root is known by its place.
    private List<String> notes(PhysicalPlan plan, StageProfile stage) {
        List<String> notes = new ArrayList<>();
        if (plan == stage.root()) {
            notes.add("stage " + stage.id() + ", tasks: " + stage.tasks() + ", elapsed: "
                    + Amounts.time(stage.elapsedNanoseconds()));
            decisions.stream()
                    .filter(decision -> decision.stage() == stage.id())
                    .distinct()
                    .forEach(decision -> notes.add(decision.technique() + ": " + decision.detail()));
        }
        Map<Metric, Long> metrics = stage.metricsOf(plan);
        if (!(plan instanceof Exchange || plan instanceof Union || plan instanceof Write)) {
            metrics.putIfAbsent(Metric.ROWS, 0L);
        }
        if (!metrics.isEmpty()) {
            notes.add(Amounts.of(metrics));
        }
        return notes;
    }

    private Column newColumn(String name, DataType type) {
        columns++;
        return new Column(columns, resultNames.getOrDefault(columns, name), type, true, Field.NO_METADATA);
    }
}
