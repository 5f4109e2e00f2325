package dev.vonk.engine;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.command.CatalogCommands;
import dev.vonk.engine.frame.CachedPlan;
import dev.vonk.engine.scheduler.Profiler;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.plan.table.RecursiveTable;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.explain.Amounts;
import dev.vonk.planner.explain.LogicalPlanText;
import dev.vonk.planner.explain.Outline;
import dev.vonk.planner.explain.PhysicalOutline;
import dev.vonk.planner.explain.SyntaxOutline;
import dev.vonk.planner.statistics.Estimator;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/// The text of EXPLAIN, with Spark's section headers. Only the mode ANALYZE runs anything.
final class Explanation {
    private static final String ADAPTIVE_PLAN = "AdaptiveSparkPlan";
    private static final int MOST_QUERIES_SHOWN = 10;

    private final Session session;
    private final Statement statement;
    private final Planning planning;
    private final IdentityHashMap<Relation, LogicalPlan> analyzed = new IdentityHashMap<>();
    private final IdentityHashMap<LogicalPlan, LogicalPlan> optimized = new IdentityHashMap<>();

    Explanation(Session session, Statement statement) {
        this.session = session;
        this.statement = statement;
        this.planning = new Planning(session.settings());
    }

    String text(ExplainMode mode, Job job) {
        return switch (mode) {
            case SIMPLE -> section("Physical Plan", physical().text());
            case FORMATTED -> section("Physical Plan", physical().formatted());
            case EXTENDED ->
                parsedSection() + analyzedSection() + optimizedSection(_ -> "") + text(ExplainMode.SIMPLE, job);
            case COST -> optimizedSection(LogicalPlanText.statistics(new Estimator())) + text(ExplainMode.SIMPLE, job);
            case CODEGEN -> code();
            case ANALYZE -> measured(job);
        };
    }

    /// The rows of the SQL statement, which in Spark tells of a fault in what it explains and does not fail.
    List<String> rows(ExplainMode mode, Job job) {
        try {
            return List.of(text(mode, job));
        } catch (VonkException fault) {
            if (mode == ExplainMode.ANALYZE) {
                throw fault;
            }
            String message = String.valueOf(fault.getMessage());
            return mode == ExplainMode.EXTENDED
                    ? List.of(parsedSection() + section("Analyzed Logical Plan", message + "\n"))
                    : ("Error occurred during query planning: \n" + message)
                            .lines()
                            .toList();
        }
    }

    private String parsedSection() {
        return section("Parsed Logical Plan", outline(SyntaxOutline::of).text());
    }

    private String analyzedSection() {
        String columns = statement instanceof Relation query
                ? analyze(query).output().stream()
                        .map(column -> column.name() + ": " + column.type().simpleName())
                        .collect(joining(", ", "", "\n"))
                : "";
        return section(
                "Analyzed Logical Plan",
                columns
                        + outline(query -> LogicalPlanText.outline(analyze(query), _ -> ""))
                                .text());
    }

    private String optimizedSection(Function<LogicalPlan, String> note) {
        return section(
                "Optimized Logical Plan",
                outline(query -> LogicalPlanText.outline(optimize(analyze(query)), note))
                        .text());
    }

    private Outline physical() {
        Outline outline = outline(query -> physical(optimize(analyze(query))));
        return statement instanceof Command ? outline.renamed("Execute " + outline.name()) : outline;
    }

    private Outline physical(LogicalPlan plan) {
        PhysicalQuery query = planning.physical(plan);
        return adaptive(PhysicalOutline.of(query, plan.schema().names(), this::below), query.root(), false);
    }

    private List<Outline> below(Table table) {
        return switch (table) {
            case CachedPlan cached -> List.of(Outline.of("InMemoryRelation", "", List.of(physical(cached.plan()))));
            case RecursiveTable recursive ->
                List.of(physical(optimize(recursive.anchor())), physical(optimize(recursive.step())));
            default -> List.of();
        };
    }

    private Outline adaptive(Outline outline, PhysicalPlan root, boolean isFinal) {
        boolean hasStages = PhysicalPlans.nodes(root).stream()
                .anyMatch(node -> node instanceof PhysicalPlan.Exchange || node instanceof PhysicalPlan.ShuffleRead);
        return hasStages && planning.settings().get(Setting.ADAPTIVE)
                ? Outline.of(ADAPTIVE_PLAN, "isFinalPlan=" + isFinal, List.of(outline))
                : outline;
    }

    private String code() {
        List<String> listings = new ArrayList<>();
        var _ = outline(query -> {
            listings.addAll(PhysicalOutline.listings(planning.physical(optimize(analyze(query)))));
            return SyntaxOutline.of(query);
        });
        StringBuilder text = new StringBuilder("Found " + listings.size() + " WholeStageCodegen subtrees.\n");
        for (int i = 0; i < listings.size(); i++) {
            text.append(section("Subtree " + (i + 1) + " / " + listings.size(), listings.get(i)));
        }
        return text.toString();
    }

    /// Runs the statement and drops its rows. Caches, recursions and commands may run further queries.
    private String measured(Job job) {
        Deque<Profiler> queries = new ArrayDeque<>();
        job.onQuery(query -> {
            queries.add(query);
            if (queries.size() > MOST_QUERIES_SHOWN) {
                queries.removeFirst();
            }
        });
        long start = System.nanoTime();
        List<String> names = List.of();
        try {
            Relation answer = session.run(statement, job);
            if (!(answer instanceof Relation.Local) || statement instanceof Relation) {
                try (Result result = session.execute(answer, job)) {
                    names = result.schema().names();
                    while (result.next() != null) {
                        job.state.checkCancelled();
                    }
                }
            }
        } finally {
            job.onQuery(_ -> {});
        }
        String total = "Total time: " + Amounts.time(System.nanoTime() - start) + "\n";
        List<Outline> plans = new ArrayList<>();
        StringBuilder decisions = new StringBuilder();
        Set<String> techniques = new TreeSet<>();
        for (Profiler query : queries) {
            QueryProfile profile = query.profile();
            if (!profile.stages().isEmpty()) {
                Outline plan = PhysicalOutline.of(profile, query.equals(queries.getLast()) ? names : List.of());
                plans.add(adaptive(plan, profile.stages().getLast().root(), true));
            }
            profile.techniques().keySet().forEach(each -> techniques.add(each.ruleName()));
            profile.decisions().stream()
                    .distinct()
                    .forEach(decision -> decisions.append("After stage " + decision.stage() + ", "
                            + decision.technique() + ": " + decision.detail() + "\n"));
        }
        StringBuilder text = new StringBuilder();
        if (statement instanceof Command command) {
            Outline parsed = SyntaxOutline.of(command, SyntaxOutline::of);
            text.append(section(
                    "Physical Plan",
                    Outline.of("Execute " + parsed.name(), parsed.arguments().strip(), plans)
                            .text()));
        } else {
            text.append(section("Physical Plan", plans.removeLast().text()));
            plans.forEach(plan -> text.append(section("Earlier Query", plan.text())));
        }
        return text
                + (decisions.isEmpty() ? "" : section("Adaptive Decisions", decisions.toString()))
                + (techniques.isEmpty() ? "" : section("Techniques Used", String.join(", ", techniques) + "\n"))
                + total;
    }

    private Outline outline(Function<Relation, Outline> ofQuery) {
        return switch (statement) {
            case Relation query -> ofQuery.apply(query);
            case Command command -> SyntaxOutline.of(command, ofQuery);
        };
    }

    private LogicalPlan analyze(Relation query) {
        return analyzed.computeIfAbsent(
                query,
                _ -> statement instanceof Command.OnCatalog(CatalogCommand.Insert insert, var _)
                                && insert.query().equals(query)
                        ? CatalogCommands.rowsOf(insert, new Commands(session, new Job()))
                        : session.analyze(query));
    }

    private LogicalPlan optimize(LogicalPlan plan) {
        return optimized.computeIfAbsent(
                plan, _ -> planning.optimize(session.cache().preview(plan, planning::optimize)));
    }

    private static String section(String title, String body) {
        return "== " + title + " ==\n" + body + "\n";
    }
}
