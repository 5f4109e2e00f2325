package dev.vonk.engine;

import dev.vonk.data.Limits;
import dev.vonk.data.Settings;
import dev.vonk.data.UserCode;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.catalog.Variables;
import dev.vonk.engine.events.CachedData;
import dev.vonk.engine.frame.Checkpoints;
import dev.vonk.engine.frame.HeldRows;
import dev.vonk.engine.frame.PlanCache;
import dev.vonk.engine.procedural.Parameters;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.engine.scheduler.Profiler;
import dev.vonk.engine.scheduler.RunningQuery;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.planner.analyzer.Analyzer;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.Unparsed;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One user's settings and temporary views. Every interface (Connect, the command line, the Java API) works through
/// this, from any thread.
public final class Session implements AutoCloseable {
    private final Engine engine;
    private final PlanCache cache = new PlanCache();
    private final Checkpoints checkpoints = new Checkpoints();
    private final SessionCatalog catalog;
    private final Analyzer analyzer;
    private final Settings initialSettings;
    private Settings settings;
    private volatile @Nullable RddContext rdds;
    private volatile @Nullable Profiler lastQuery;
    private volatile @Nullable Parsed lastParsed;

    private record Parsed(List<Object> inputs, Relation query) {}

    Session(Engine engine, Settings settings) {
        this.engine = engine;
        this.initialSettings = settings;
        this.settings = settings;
        catalog = new SessionCatalog(this::settings, engine.globalViews);
        analyzer = new Analyzer(catalog);
    }

    public synchronized Settings settings() {
        return settings;
    }

    public synchronized void set(String key, String value) {
        Settings changed = settings.with(key, value);
        if (!changed.runtime().equals(settings.runtime())) {
            throw VonkException.analysis(
                    "CANNOT_MODIFY_STATIC_CONFIG",
                    "This session keeps runtime " + settings.runtime().name()
                            + ". Choose another for the next with --runtime, or with 'vonk runtime use'.");
        }
        settings = changed;
    }

    /// Goes back to the value that the session started with.
    public synchronized void unset(String key) {
        String initial = initialSettings.values().get(settings.runtime().engineName(key));
        settings = initial == null ? settings.without(key) : settings.with(key, initial);
    }

    /// Parses a statement that has no parameter markers.
    public Statement parse(String sql) {
        return parse(Unparsed.of(sql), Map.of(), List.of());
    }

    /// Parses a statement with literals for its `:name` or `?` markers. This session's variables serve its
    /// IDENTIFIER clauses.
    public Statement parse(Unparsed sql, Map<String, Expr> named, List<Expr> positional) {
        return withRoom(() -> new Parameters(catalog).parse(sql, named, positional));
    }

    /// Parses what a Connect client gave `spark.sql`. The client sends a query's text `again` with every action,
    /// and that gets the same tree as before, if no other was parsed in between.
    public Statement parse(String sql, Map<String, Expr> named, List<Expr> positional, boolean again) {
        List<Object> inputs = List.of(sql, named, positional, settings());
        Parsed last = lastParsed;
        if (again && last != null && last.inputs.equals(inputs)) {
            return last.query;
        }
        Statement statement = parse(Unparsed.of(sql), named, positional);
        lastParsed = statement instanceof Relation query ? new Parsed(inputs, query) : null;
        return statement;
    }

    /// Runs a command at once and returns its rows as a local relation. A query is only checked, and returned as
    /// it is. So is one that EXECUTE IMMEDIATE is given.
    public Relation run(Statement statement, Job job) {
        job.state.checkCancelled();
        return switch (statement) {
            case Relation query -> {
                var _ = analyze(query);
                yield query;
            }
            case Command command -> new Commands(this, job).carryOut(command);
        };
    }

    public StructType schema(Relation relation) {
        return withRoom(() -> analyzer.schema(relation, settings()));
    }

    public Result execute(Relation relation, Job job) {
        return execute(analyze(relation), job);
    }

    /// All rows, boxed as [dev.vonk.data.Values] describes.
    public List<List<@Nullable Object>> collect(Relation relation, Job job) {
        try (Result result = execute(relation, job)) {
            return result.collect();
        }
    }

    /// Computes the rows now, and returns their id among [#checkpoints].
    public String checkpoint(Relation relation, Job job) {
        return checkpoint(analyze(relation), job);
    }

    public String checkpoint(LogicalPlan plan, Job job) {
        return checkpoints.add(HeldRows.of(execute(plan, job), engine.newStore(settings())));
    }

    HeldRows hold(LogicalPlan plan, Job job) {
        return hold(plan(plan, job), plan.schema(), job, Backend.Keeping.EXACT);
    }

    private HeldRows hold(PhysicalQuery query, StructType schema, Job job, Backend.Keeping keeping) {
        QueryResult result = start(query, schema, job, keeping);
        return HeldRows.of(result, engine.newStore(settings()), result.query::takeKept);
    }

    RowScope scope(Relation target, List<Relation.Cte> ctes) {
        return analyzer.scope(target, ctes, settings());
    }

    public Checkpoints checkpoints() {
        return checkpoints;
    }

    public void registerFunction(String name, UserCode code) {
        catalog.register(name, code);
        namesChanged();
    }

    public synchronized RddContext rdds() {
        if (rdds == null) {
            rdds = engine.newRdds(this);
        }
        return rdds;
    }

    public PlanCache cache() {
        return cache;
    }

    List<CachedData> cached() {
        RddContext opened = rdds;
        return Stream.concat(cache.report().stream(), opened == null ? Stream.of() : opened.cached().stream())
                .toList();
    }

    /// Makes a failed action known to the engine's listener, unless one of its queries has done so.
    public void reportFailure(Job job, Throwable failure) {
        job.state.reportFailure(engine.events(), settings(), failure);
    }

    /// Frees the cached and checkpointed rows.
    @Override
    public void close() {
        cache.close();
        checkpoints.close();
        if (rdds != null) {
            rdds.close();
        }
    }

    /// The text of `df.show`. A `truncate` of 0 cuts no cell short.
    public String show(Relation relation, int rows, int truncate, boolean vertical, Job job) {
        return Show.of(this, analyze(relation), rows, truncate, vertical, job);
    }

    /// The same rows as an HTML table, for notebooks.
    public String html(Relation relation, int rows, int truncate, Job job) {
        return Show.html(this, analyze(relation), rows, truncate, job);
    }

    /// Only the mode ANALYZE runs the statement.
    public String explain(Statement statement, ExplainMode mode, Job job) {
        Supplier<String> text = () -> new Explanation(this, statement).text(mode, job);
        return mode == ExplainMode.ANALYZE ? text.get() : withRoom(text);
    }

    /// How the query that this session started last has run. It is complete once the result is read or closed.
    public QueryProfile lastProfile() {
        return Objects.requireNonNull(lastQuery, "no query has run").profile();
    }

    public SessionCatalog catalog() {
        return catalog;
    }

    /// Drops a temporary view, and returns whether there was one.
    public boolean dropView(String name, boolean global) {
        boolean dropped = catalog.dropTemporary(new QualifiedName(global ? QualifiedName.GLOBAL_VIEWS : "", name));
        namesChanged();
        return dropped;
    }

    void namesChanged() {
        lastParsed = null;
        analyzer.invalidate();
    }

    void filesChanged() {
        analyzer.invalidate();
    }

    public LogicalPlan analyze(Relation relation) {
        return withRoom(() -> StoredTables.padComparisons(analyzer.analyze(relation, settings())));
    }

    /// Runs the plan's recursive CTEs and what is to be cached under `job`, and plans the rest.
    PhysicalQuery plan(LogicalPlan plan, Job job) {
        return withRoom(() -> planUncached(
                cache.use(
                        plan,
                        missing -> hold(planUncached(missing, job), missing.schema(), job, Backend.Keeping.REPEATABLE)),
                job));
    }

    /// An embedder's thread has a stack too small for deep queries. `work`, which must be safe to repeat, moves to
    /// one of ours if it runs out.
    private <T> T withRoom(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError | VonkException failure) {
            if (!VonkException.from(failure).condition().equals(Limits.TOO_COMPLEX)) {
                throw failure;
            }
            Variables block = Variables.local().orElse(null);
            return engine.threads.onLargeStack(() -> SqlParser.under(settings(), () -> Variables.within(block, work)));
        }
    }

    private PhysicalQuery planUncached(LogicalPlan plan, Job job) {
        Planning planning = new Planning(settings());
        Function<LogicalPlan, PhysicalQuery> planner = ready -> planning.physical(planning.optimize(ready));
        try (Recursions recursions = new Recursions(
                round -> start(planner.apply(round), round.schema(), job), () -> engine.newStore(settings()))) {
            PhysicalQuery query = planner.apply(recursions.run(plan));
            recursions.handOver(HeldRows.readBy(query));
            return query;
        }
    }

    Result execute(LogicalPlan plan, Job job) {
        return start(plan(plan, job), plan.schema(), job);
    }

    Result start(PhysicalQuery query, StructType schema, Job job) {
        return start(query, schema, job, Backend.Keeping.NONE);
    }

    private QueryResult start(PhysicalQuery query, StructType schema, Job job, Backend.Keeping keeping) {
        RunningQuery running = engine.start(query, settings(), job, keeping);
        lastQuery = running.profiler();
        job.started(running.profiler());
        return new QueryResult(schema, running);
    }

    private record QueryResult(StructType schema, RunningQuery query) implements Result {
        @Override
        public @Nullable Batch next() {
            return query.next();
        }

        @Override
        public int partition() {
            return query.partition();
        }

        @Override
        public QueryProfile profile() {
            return query.profiler().profile();
        }

        @Override
        public void close() {
            query.close();
        }
    }
}
