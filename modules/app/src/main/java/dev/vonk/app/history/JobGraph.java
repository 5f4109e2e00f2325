package dev.vonk.app.history;

import static java.util.stream.Collectors.joining;

import dev.vonk.app.history.JobRecord.Measure;
import dev.vonk.app.history.JobRecord.Operator;
import dev.vonk.engine.adaptive.CoalescePartitions;
import dev.vonk.engine.events.Event;
import dev.vonk.plan.profile.Decision;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.planner.explain.PlanGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The operators of one job in words: those of a query's plan, or the RDDs of its stages.
final class JobGraph {
    private static final int MOST_OPERATORS = 3000;
    private static final int LONGEST_NAME = 300;
    private static final int LONGEST_DETAIL = 1500;
    /// These say little of what a stage is for.
    private static final Set<String> PLUMBING = Set.of("Project", "Filter", "Exchange", "BroadcastExchange");
    private static final Pattern RDD = Pattern.compile("(?s)(.*RDD\\[\\d+]) from (\\S+)( at .*)?");

    private final Redaction redaction;
    /// The operator that ends each stage so far, by its RDD.
    private final Map<Integer, Integer> stageOutputs = new HashMap<>();
    private List<Operator> operators = new ArrayList<>();
    private List<Operator> planned = List.of();
    private List<Decision> decisions = List.of();

    JobGraph(Redaction redaction) {
        this.redaction = redaction;
    }

    void addStage(int stage, List<Event.RddNode> rdds) {
        if (rdds.isEmpty() || operators.size() >= MOST_OPERATORS) {
            return;
        }
        Map<Integer, Integer> inStage = new HashMap<>();
        for (Event.RddNode rdd : rdds) {
            List<Integer> inputs = rdd.inputs().stream()
                    .map(input -> rdd.shuffled() ? outputOf(input) : inStage.get(input))
                    .filter(Objects::nonNull)
                    .toList();
            String text = redaction.of(rdd.name(), LONGEST_NAME);
            Matcher parts = RDD.matcher(text);
            boolean plain = parts.matches();
            inStage.put(
                    rdd.id(),
                    add(
                            stage,
                            plain ? parts.group(2) : "RDD",
                            plain ? parts.group(1) + Objects.requireNonNullElse(parts.group(3), "") : text,
                            rdd.persisted() ? List.of("Storage: persisted") : List.of(),
                            inputs));
        }
        stageOutputs.put(rdds.getLast().id(), operators.size() - 1);
    }

    private Integer outputOf(int rdd) {
        return stageOutputs.computeIfAbsent(
                rdd,
                _ -> add(
                        PlanGraph.NO_STAGE,
                        "Skipped stage",
                        "RDD[" + rdd + "], not computed again",
                        List.of(),
                        List.of()));
    }

    private int add(int stage, String name, String subject, List<String> details, List<Integer> inputs) {
        operators.add(new Operator(operators.size(), stage, name, subject, details, List.of(), inputs));
        return operators.size() - 1;
    }

    /// @param complete whether the query has run to its end
    void update(Event.Query query, boolean complete) {
        QueryProfile profile = query.profile().get();
        operators = inWords(PlanGraph.of(profile));
        decisions = profile.decisions().stream()
                .distinct()
                .map(each -> new Decision(each.stage(), each.technique(), redaction.of(each.detail(), LONGEST_DETAIL)))
                .toList();
        // Reading partitions together leaves the operators as they were.
        if (complete && decisions.stream().allMatch(each -> each.technique().equals(CoalescePartitions.NAME))) {
            planned = List.of();
        } else if (planned.isEmpty() && !profile.stages().isEmpty()) {
            planned = inWords(PlanGraph.planned(
                    query.planned(), profile.stages().getLast().tables()));
        }
    }

    private List<Operator> inWords(List<PlanGraph.Node> nodes) {
        List<Operator> result = new ArrayList<>();
        for (PlanGraph.Node node : nodes.subList(0, Math.min(nodes.size(), MOST_OPERATORS))) {
            List<String> details = new ArrayList<>();
            node.details().forEach(detail -> details.add(redaction.of(detail, LONGEST_DETAIL)));
            List<Measure> metrics = new ArrayList<>();
            node.metrics().forEach((metric, value) -> metrics.add(new Measure(metric.name(), metric.unit(), value)));
            result.add(new Operator(
                    node.id(),
                    node.stage(),
                    node.name(),
                    redaction.of(node.table(), LONGEST_NAME),
                    details,
                    metrics,
                    node.inputs()));
        }
        return result;
    }

    List<Operator> operators() {
        return List.copyOf(operators);
    }

    List<Operator> planned() {
        return planned;
    }

    List<Decision> decisions() {
        return decisions;
    }

    /// The tables that a query reads, or the last RDD.
    String subject(boolean query) {
        if (!query) {
            return operators.isEmpty()
                    ? ""
                    : operators.getLast().name() + ", " + operators.getLast().subject();
        }
        return Redaction.shortened(
                (planned.isEmpty() ? operators : planned)
                        .stream()
                                .filter(operator -> operator.inputs().isEmpty())
                                .map(operator -> operator.subject().isEmpty()
                                                || operator.subject().startsWith("(")
                                        ? (operator.name() + " " + operator.subject()).strip()
                                        : operator.subject())
                                .distinct()
                                .collect(joining(", ")),
                LONGEST_NAME);
    }

    /// Of a stage with these operators.
    static String stageName(List<Operator> operators) {
        String name = operators.stream()
                .map(Operator::name)
                .filter(each -> !PLUMBING.contains(each))
                .distinct()
                .collect(joining(" → "));
        return Redaction.shortened(
                name.isEmpty() && !operators.isEmpty() ? operators.getLast().name() : name, LONGEST_NAME);
    }

    List<Integer> stagesReadBy(int stage, List<Operator> itsOperators) {
        return itsOperators.stream()
                .flatMap(operator -> operator.inputs().stream())
                .map(input -> operators.get(input).stage())
                .filter(other -> other != stage && other != PlanGraph.NO_STAGE)
                .distinct()
                .toList();
    }
}
