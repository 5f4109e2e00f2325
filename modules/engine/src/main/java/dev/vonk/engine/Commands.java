package dev.vonk.engine;

import static dev.vonk.engine.command.Answers.NO_ROWS;
import static dev.vonk.engine.command.Answers.row;
import static dev.vonk.engine.command.Answers.table;
import static dev.vonk.engine.command.Answers.text;

import dev.vonk.data.Bytes;
import dev.vonk.data.Credentials;
import dev.vonk.data.Setting;
import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.command.CatalogCommands;
import dev.vonk.engine.command.JdbcCommands;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.DeltaWrite;
import dev.vonk.engine.delta.rows.RowCommands;
import dev.vonk.engine.frame.HeldRows;
import dev.vonk.engine.frame.PlanCache;
import dev.vonk.engine.procedural.ProceduralCommands;
import dev.vonk.engine.procedural.ProceduralContext;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.Destination;
import dev.vonk.formats.file.FileWrite;
import dev.vonk.formats.file.Locations;
import dev.vonk.formats.file.WriteMode;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.table.TableWrite;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.Inspection;
import dev.vonk.syntax.CatalogCommand.NameRows;
import dev.vonk.syntax.CatalogCommand.ViewScope;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.ProceduralCommand;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Carries out commands.
record Commands(Session session, Job job) implements ProceduralContext {
    Relation carryOut(Command command) {
        switch (command) {
            case Command.OnCatalog(CatalogCommand onCatalog, Origin origin) -> {
                return onCatalog(onCatalog, origin);
            }
            case Command.CreateTemporaryView(String name, Relation query, boolean replace) ->
                run(new NameRows(List.of(name), ViewScope.SESSION, replace, query).command());
            case Command.Cache cache -> cache(cache);
            case Command.Uncache(var name, boolean ifExists) -> {
                if (!ifExists || session.catalog().relation(name).isPresent()) {
                    session.cache().remove(session.analyze(new Relation.Named(name, null)));
                }
            }
            case Command.AddJars add -> SessionJars.add(add.locations(), session);
            case Command.ClearCache _ -> session.cache().close();
            case Command.Procedural(ProceduralCommand procedural, Origin origin) -> {
                try {
                    return ProceduralCommands.run(procedural, this);
                } catch (VonkException e) {
                    throw e.at(origin);
                }
            }
            case Command.OnRows onRows -> {
                return RowCommands.run(onRows, this);
            }
            case Command.Write write -> write(write);
            case Command.Reset(String key) ->
                (key == null ? session.settings().values().keySet() : Set.of(key)).forEach(session::unset);
            case Command.Set set -> {
                return set(set.key(), set.value());
            }
            case Command.Explain(Statement statement, ExplainMode mode) -> {
                return table(
                        List.of(text("plan")),
                        new Explanation(session, statement)
                                .rows(mode, job).stream().map(line -> row(line)));
            }
        }
        return NO_ROWS;
    }

    private Relation onCatalog(CatalogCommand command, @Nullable Origin origin) {
        try {
            return CatalogCommands.run(command, this);
        } catch (VonkException e) {
            throw e.at(origin);
        } finally {
            if (!(command instanceof Inspection)) {
                session.namesChanged();
            }
        }
    }

    private void cache(Command.Cache cache) {
        if (cache.query() != null) {
            run(new NameRows(cache.name(), ViewScope.SESSION, false, cache.query()).command());
        }
        LogicalPlan plan = session.analyze(new Relation.Named(cache.name(), null));
        session.cache().add(plan, PlanCache.Level.DEFAULT);
        if (!cache.lazy()) {
            var _ = session.plan(plan, job);
        }
    }

    private Relation set(@Nullable String key, @Nullable String value) {
        if (key != null && value != null) {
            if (catalog().findVariable(List.of(key.split("\\.", -1))).isPresent()) {
                throw VonkException.analysis(
                        "UNSUPPORTED_FEATURE.SET_VARIABLE_USING_SET", key + " is a variable. Change it with SET VAR.");
            }
            session.set(key, value);
        }
        Stream<String> keys =
                key == null ? session.settings().values().keySet().stream().sorted() : Stream.of(key);
        return table(
                List.of(text("key"), text("value")),
                keys.map(each -> row(
                        each,
                        session.settings()
                                .lookUp(each)
                                .map(found -> Credentials.shown(each, found))
                                .orElse("<undefined>"))));
    }

    private void write(Command.Write command) {
        String format =
                Objects.requireNonNullElse(command.format(), session.settings().get(Setting.DEFAULT_FORMAT));
        if (DeltaTables.isDelta(format)) {
            DeltaWrite.save(command, this);
            return;
        }
        LogicalPlan plan = session.analyze(command.input());
        if (JdbcOptions.isJdbc(command.format())) {
            if (!command.partitionBy().isEmpty()) {
                throw VonkException.unsupported("partitionBy for a table of a database");
            }
            new JdbcCommands(this).save(plan, command.options(), command.mode());
            return;
        }
        WriteMode mode = WriteMode.valueOf(command.mode().name());
        Location path = Location.of(command.path(), command.options(), session.settings());
        if (mode == WriteMode.IGNORE && Locations.exists(path)) {
            return;
        } else if (mode == WriteMode.ERROR_IF_EXISTS && Locations.exists(path)) {
            throw FileWrite.exists(path);
        }
        TableWrite write = Formats.write(
                format,
                new Destination(command.path(), mode, command.partitionBy(), false),
                plan.schema(),
                command.options(),
                session.settings());
        write(write, plan, write::commit);
    }

    @Override
    public List<Bytes> fill(TableWrite.Target target, LogicalPlan plan) {
        PhysicalQuery rows = session.plan(plan, job);
        PhysicalQuery query = rows.withRoot(new PhysicalPlan.Write(
                Copies.inFewTasks(rows, session.settings()), Plans.isSorted(plan) ? target.keepingOrder() : target));
        try (Result result =
                session.start(query, new StructType(List.of(new Field("report", SimpleType.BINARY, false))), job)) {
            return result.collect().stream()
                    .map(report -> (Bytes) Objects.requireNonNull(report.getFirst()))
                    .toList();
        }
    }

    @Override
    public void run(Command command) {
        var _ = session.run(command, job);
    }

    @Override
    public Relation answer(Statement statement) {
        return session.run(statement, job);
    }

    @Override
    public Result execute(LogicalPlan plan) {
        return session.execute(plan, job);
    }

    @Override
    public HeldRows hold(LogicalPlan plan) {
        return session.hold(plan, job);
    }

    @Override
    public RowScope scope(Relation target, List<Relation.Cte> ctes) {
        return session.scope(target, ctes);
    }

    @Override
    public boolean isCached(LogicalPlan plan) {
        return !session.cache().level(plan).equals(PlanCache.Level.NONE);
    }

    @Override
    public void checkCancelled() {
        job.state.checkCancelled();
    }

    @Override
    public void namesChanged() {
        session.namesChanged();
    }

    @Override
    public SessionCatalog catalog() {
        return session.catalog();
    }

    @Override
    public LogicalPlan analyze(Relation query) {
        return session.analyze(query);
    }

    @Override
    public void filesChanged() {
        session.filesChanged();
    }
}
