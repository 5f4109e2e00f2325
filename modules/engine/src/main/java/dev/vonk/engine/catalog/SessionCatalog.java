package dev.vonk.engine.catalog;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static dev.vonk.engine.catalog.QualifiedName.CATALOG;
import static dev.vonk.engine.catalog.QualifiedName.GLOBAL_VIEWS;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.UserCode;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.catalog.Entry.Analyzed;
import dev.vonk.engine.catalog.Entry.FileView;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Entry.ViewText;
import dev.vonk.engine.delta.DeltaSource;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.Table;
import dev.vonk.planner.analyzer.Catalog;
import dev.vonk.planner.analyzer.DefaultCollation;
import dev.vonk.planner.analyzer.KeptViews;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What names mean in one session: its temporary views first, then the metastore, from its current database.
public final class SessionCatalog implements Catalog {
    private final Supplier<Settings> sessionSettings;
    private final TemporaryViews localViews;
    private final TemporaryViews globalViews;
    private final Map<String, UserCode> userFunctions;
    private final AtomicReference<String> currentDatabase;
    private final Map<String, DefinedFunction> temporaryFunctions;
    private final Variables variables;
    /// Set in the copy that serves the query of one view.
    private final @Nullable ViewFrame frame;

    public SessionCatalog(Supplier<Settings> settings, TemporaryViews globalViews) {
        this.sessionSettings = settings;
        this.localViews = new TemporaryViews();
        this.userFunctions = new ConcurrentHashMap<>();
        this.globalViews = globalViews;
        this.currentDatabase = new AtomicReference<>(QualifiedName.DEFAULT_DATABASE);
        this.temporaryFunctions = new ConcurrentHashMap<>();
        this.variables = Variables.ofSession();
        this.frame = null;
    }

    SessionCatalog(SessionCatalog session, ViewFrame frame) {
        this.sessionSettings = session.sessionSettings;
        this.localViews = session.localViews;
        this.userFunctions = session.userFunctions;
        this.globalViews = session.globalViews;
        this.currentDatabase = session.currentDatabase;
        this.temporaryFunctions = session.temporaryFunctions;
        this.variables = session.variables;
        this.frame = frame;
    }

    public void register(String name, UserCode code) {
        userFunctions.put(name.toLowerCase(Locale.ROOT), code);
        temporaryFunctions.remove(name.toLowerCase(Locale.ROOT));
    }

    @Override
    public @Nullable UserCode userFunction(String name) {
        return userFunctions.get(name);
    }

    /// Inside a view, those that it was made with.
    public Settings settings() {
        return frame == null ? sessionSettings.get() : frame.settings();
    }

    public Path warehouse() {
        Settings settings = sessionSettings.get();
        Location folder = Location.of(settings.get(Setting.WAREHOUSE), Map.of(), settings);
        if (!folder.isLocal()) {
            throw VonkException.unsupported("a remote warehouse folder (a database can have a remote LOCATION)");
        }
        return folder.localPath();
    }

    public Metastore metastore() {
        return new WarehouseMetastore(warehouse(), sessionSettings.get());
    }

    @Override
    public String currentDatabase() {
        return requireNonNull(currentDatabase.get());
    }

    @Override
    public DefaultCollation defaultCollation() {
        return frame == null ? DefaultCollation.NONE : frame.collation();
    }

    SessionCatalog withCollation(DefaultCollation collation) {
        return new SessionCatalog(this, requireNonNull(frame).withCollation(collation));
    }

    public void use(List<String> database) {
        currentDatabase.set(database(database).name());
    }

    /// Its name in the metastore, whether or not there is such a database. No name at all means the current one.
    public String databaseName(List<String> name) {
        List<String> parts =
                name.size() > 1 && name.getFirst().equalsIgnoreCase(CATALOG) ? name.subList(1, name.size()) : name;
        if (parts.size() > 1) {
            throw analysis(
                    "REQUIRES_SINGLE_PART_NAMESPACE",
                    quote(parts) + " names no database: the one catalog is " + CATALOG
                            + ", and its databases do not nest.");
        } else if (parts.isEmpty()) {
            return frame == null ? currentDatabase() : frame.database();
        }
        return parts.getFirst().toLowerCase(Locale.ROOT);
    }

    public Optional<Database> findDatabase(List<String> name) {
        boolean nested = name.size() > (name.isEmpty() || !name.getFirst().equalsIgnoreCase(CATALOG) ? 1 : 2);
        return nested ? Optional.empty() : metastore().database(databaseName(name));
    }

    public Database database(List<String> name) {
        return findDatabase(name).orElseThrow(() -> {
            List<String> wanted = name.isEmpty() ? List.of(databaseName(name)) : name;
            return analysis(
                    "SCHEMA_NOT_FOUND",
                    "There is no database " + quote(wanted) + "."
                            + Suggestions.didYouMean(
                                    wanted.getLast(), metastore().databaseNames()));
        });
    }

    /// Where in the metastore a table, a view or a function of this name would be.
    public QualifiedName qualify(List<String> name) {
        return new QualifiedName(
                databaseName(name.subList(0, name.size() - 1)), name.getLast().toLowerCase(Locale.ROOT));
    }

    public Optional<Entry> find(List<String> name) {
        boolean global = name.size() == 2 && name.getFirst().equalsIgnoreCase(GLOBAL_VIEWS);
        Optional<Entry> temporary = name.size() == 1 || global
                ? (global ? globalViews : localViews).find(key(name.getLast()))
                : Optional.empty();
        return temporary
                .filter(view -> frame == null || frame.sees(identity(view.name())))
                .or(() -> metastore().entry(qualify(name)));
    }

    /// Unlike [#find], this takes ``delta.`path` `` too, and describes a Delta table as its log does.
    public Entry entry(List<String> name) {
        Entry entry = require(name);
        return DeltaTables.isDelta(entry) ? DeltaTables.described(entry) : entry;
    }

    /// As [#locate], for an entry that must exist. Unlike [#entry], this opens no Delta table's log.
    public Entry require(List<String> name) {
        return locate(name).orElseThrow(() -> Catalog.notFound(name, relationNames()));
    }

    /// As [#find], and ``delta.`path` `` too.
    public Optional<Entry> locate(List<String> name) {
        return DeltaTables.atPath(name, settings()).or(() -> find(name));
    }

    /// The session's own, or the global ones.
    public List<Entry> temporaryViews(boolean global) {
        return (global ? globalViews : localViews).all();
    }

    /// The temporary views that `text` may name. Null if there are none.
    public @Nullable KeptViews keepViews(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        List<Entry> named = localViews.all().stream()
                .filter(view -> lower.contains(view.name().name().toLowerCase(Locale.ROOT)))
                .toList();
        return named.isEmpty()
                ? null
                : () -> {
                    Set<Entry> current = Collections.newSetFromMap(new IdentityHashMap<>());
                    current.addAll(localViews.all());
                    Map<String, Supplier<LogicalPlan>> gone = new HashMap<>();
                    named.stream()
                            .filter(view -> !current.contains(view))
                            .forEach(view -> gone.put(view.name().name(), () -> plan(view, Map.of(), null)));
                    return gone;
                };
    }

    public void putTemporary(Entry view, boolean replace) {
        holder(view.name()).put(key(view.name().name()), view, replace);
    }

    /// Returns whether there was such a view.
    public boolean dropTemporary(QualifiedName name) {
        return holder(name).remove(key(name.name()));
    }

    /// A form of a column's or a temporary view's name that is equal for names that are the same.
    public String key(String name) {
        return settings().get(Setting.CASE_SENSITIVE) ? name : name.toLowerCase(Locale.ROOT);
    }

    /// Those in SQL and those that were registered as code, in lower case.
    public Set<String> temporaryFunctionNames() {
        Set<String> names = new TreeSet<>(temporaryFunctions.keySet());
        names.addAll(userFunctions.keySet());
        return names;
    }

    public void putTemporary(DefinedFunction function) {
        temporaryFunctions.put(function.name().name(), function);
        userFunctions.remove(function.name().name());
    }

    /// Returns whether there was such a function.
    public boolean dropTemporaryFunction(String name) {
        return temporaryFunctions.remove(name) != null || userFunctions.remove(name) != null;
    }

    /// The catalog as a stored definition sees it: with nothing that ends with the session.
    SessionCatalog withoutTemporaries() {
        return new SessionCatalog(
                this,
                new ViewFrame(
                        databaseName(List.of()),
                        settings(),
                        DefaultCollation.NONE,
                        Set.of(),
                        0,
                        new HashSet<>(),
                        new HashSet<>()));
    }

    public Optional<DefinedFunction> findFunction(List<String> name) {
        return Optional.ofNullable(
                        name.size() == 1
                                ? temporaryFunctions.get(name.getFirst().toLowerCase(Locale.ROOT))
                                : null)
                .filter(function -> frame == null || frame.sees(DefinedFunctions.noted(function.name())))
                .or(() -> metastore().function(qualify(name)).map(DefinedFunction::of));
    }

    /// The session's own, and not those of a running script.
    public Variables variables() {
        return variables;
    }

    /// A script's variable comes before the session's. No view or function sees it, since it would outlive it.
    public Optional<Variables.Slot> findVariable(List<String> name) {
        String key = key(name.getLast());
        if (frame == null) {
            return Variables.local().flatMap(block -> block.find(name, key)).or(() -> variables.find(name, key));
        }
        QualifiedName noted = new QualifiedName(QualifiedName.VARIABLES, key);
        Optional<Variables.Slot> found = frame.sees(noted) ? variables.find(name, key) : Optional.empty();
        if (found.isPresent()) {
            frame.note(noted);
        }
        return found;
    }

    QualifiedName identity(QualifiedName name) {
        return new QualifiedName(name.database(), key(name.name()));
    }

    @Override
    public Optional<Source> relation(List<String> name) {
        return relation(name, Map.of(), null);
    }

    @Override
    public Optional<Source> relation(List<String> name, Map<String, String> options, @Nullable Expr time) {
        return locate(name).map(entry -> {
            if (frame != null) {
                frame.note(identity(entry.name()));
            }
            // Qualifiers keep the user's spelling, which counts if names are case-sensitive.
            List<String> whole = entry.name().parts();
            List<String> spelt = Stream.concat(whole.stream().limit(whole.size() - name.size()), name.stream())
                    .toList();
            return new Source(spelt, plan(entry, options, time));
        });
    }

    @Override
    public Optional<Routine> function(List<String> name) {
        return findFunction(name).map(function -> DefinedFunctions.open(function, this, frame));
    }

    @Override
    public Optional<Variable> variable(List<String> name) {
        return findVariable(name).map(slot -> new Variable(slot.name(), slot.value()));
    }

    @Override
    public List<String> relationNames() {
        return Stream.concat(
                        localViews.all().stream().map(view -> view.name().name()),
                        metastore().entryNames(databaseName(List.of())).stream())
                .toList();
    }

    @Override
    public boolean isFormat(String name) {
        return Formats.isKnown(name);
    }

    @Override
    public Table open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema) {
        if (JdbcOptions.isJdbc(format)) {
            return JdbcTables.open(options, schema, settings());
        }
        return DeltaTables.isDelta(format)
                ? DeltaTables.open(paths, options, schema, this)
                : Formats.open(format, paths, options, schema, settings());
    }

    private LogicalPlan plan(Entry entry, Map<String, String> options, @Nullable Expr time) {
        if (DeltaTables.isDelta(entry)) {
            Map<String, String> all = new HashMap<>(options);
            if (time != null) {
                all.put("timestampAsOf", DeltaTables.instant(time, this).toString());
            }
            Table table = DeltaTables.open(
                    DeltaTables.withAccess(entry, options, settings()).storage().location(), all, this);
            return Scan.of(
                    table instanceof DeltaSource source
                            ? source.with(entry.statistics().get(Counted.WHOLE_TABLE))
                            : table);
        } else if (time != null
                || new FileOptions(options, settings())
                        .get("versionAsOf", "timestampAsOf")
                        .isPresent()) {
            throw analysis(
                    "UNSUPPORTED_FEATURE.TIME_TRAVEL",
                    entry.name().quoted() + " is not a Delta table, so it has no older versions.");
        } else if (new FileOptions(options, settings()).flag(false, "readChangeFeed")) {
            throw analysis(
                    "DELTA_TABLE_ONLY_OPERATION",
                    entry.name().quoted() + " is not a Delta table, so it has no change data feed.");
        } else if (!options.isEmpty()) {
            throw VonkException.unsupported("options for reading a view, or a table of plain files, by its name");
        }
        return switch (entry.body()) {
            case Storage _ -> Scan.of(new StoredTable(entry, this));
            case ViewText view -> Views.read(entry, view, this, frame);
            case Analyzed(LogicalPlan plan) -> plan;
            case FileView(Relation.Read files) ->
                Scan.of(open(requireNonNull(files.format()), files.paths(), files.options(), files.schema()));
        };
    }

    private TemporaryViews holder(QualifiedName view) {
        return view.database().isEmpty() ? localViews : globalViews;
    }
}
