package dev.vonk.engine.catalog;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.DataType;
import dev.vonk.engine.catalog.Entry.ViewText;
import dev.vonk.formats.file.Schemas;
import dev.vonk.functions.Functions;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.analyzer.Analyzer;
import dev.vonk.planner.analyzer.DefaultCollation;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.SchemaBinding;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Views that SQL defines. They keep their text, and are analysed whenever they are read, as if in the session that
/// made them.
public final class Views {
    private static final int DEEPEST = 100;
    private static final List<Setting<?>> ALWAYS_KEPT = List.of(Setting.RUNTIME, Setting.ANSI, Setting.TIME_ZONE);
    private static final Set<String> NEVER_KEPT = Set.of(Setting.SHUFFLE_PARTITIONS.key(), Setting.WAREHOUSE.key());

    /// A view's query, as it is analysed today.
    public record Definition(ViewText text, LogicalPlan plan) {}

    private Views() {}

    /// Analyses the query of a view that is about to be called `name`.
    public static Definition define(
            QualifiedName name,
            String sql,
            Relation query,
            SchemaBinding binding,
            DefaultCollation collation,
            SessionCatalog session) {
        Settings settings = session.settings();
        ViewFrame frame = definingFrame(session).withCollation(collation);
        LogicalPlan plan = new Analyzer(new SessionCatalog(session, frame)).analyze(query, settings);
        if (frame.reached().contains(session.identity(name))) {
            throw analysis("RECURSIVE_VIEW", "The view " + name.quoted() + " would read itself.");
        }
        Set<QualifiedName> temporary = temporariesOf(name, "view", frame);
        return new Definition(
                new ViewText(
                        sql,
                        frame.database(),
                        keptSettings(settings),
                        binding,
                        plan.schema().names(),
                        temporary),
                plan);
    }

    static ViewFrame definingFrame(SessionCatalog session) {
        return new ViewFrame(
                session.currentDatabase(),
                session.settings(),
                DefaultCollation.NONE,
                null,
                0,
                new HashSet<>(),
                new HashSet<>());
    }

    /// The temporary views, functions and variables that a definition has read. A stored one may have none.
    static Set<QualifiedName> temporariesOf(QualifiedName name, String kind, ViewFrame frame) {
        Set<QualifiedName> temporary =
                frame.read().stream().filter(QualifiedName::isTemporary).collect(Collectors.toSet());
        if (!name.isTemporary() && !temporary.isEmpty()) {
            throw analysis(
                    "INVALID_TEMP_OBJ_REFERENCE",
                    "The " + kind + " " + name.quoted() + " would outlive "
                            + temporary.iterator().next()
                            + ", which it reads and which ends with the session. Make both temporary, or neither.");
        }
        return temporary;
    }

    static Map<String, String> keptSettings(Settings settings) {
        Map<String, String> kept = new HashMap<>(settings.values());
        kept.keySet().removeIf(key -> !isKept(key));
        ALWAYS_KEPT.forEach(setting ->
                kept.put(setting.key(), settings.lookUp(setting.key()).orElseThrow()));
        return kept;
    }

    /// The catalog as a view or a function sees it.
    static SessionCatalog inside(
            QualifiedName name,
            String database,
            Map<String, String> kept,
            Set<QualifiedName> temporaries,
            SessionCatalog session,
            @Nullable ViewFrame outer) {
        int depth = outer == null ? 1 : outer.depth() + 1;
        if (depth > DEEPEST) {
            throw analysis(
                    "VIEW_EXCEED_MAX_NESTED_DEPTH",
                    "Views and functions are nested more than " + DEEPEST + " deep at " + name.quoted() + ".");
        }
        Map<String, String> values = new HashMap<>(session.settings().values());
        values.keySet().removeIf(Views::isKept);
        values.putAll(kept);
        return new SessionCatalog(
                session,
                new ViewFrame(
                        database,
                        new Settings(values),
                        DefaultCollation.NONE,
                        temporaries,
                        depth,
                        new HashSet<>(),
                        outer == null ? new HashSet<>() : outer.reached()));
    }

    /// The columns of a table or a view. Those of a view that evolves are what its query gives now.
    public static List<ColumnDefinition> currentColumns(Entry entry, SessionCatalog session) {
        if (!(entry.body() instanceof ViewText text) || text.binding().compareTo(SchemaBinding.TYPE_EVOLUTION) < 0) {
            return entry.columns();
        }
        Map<String, String> comments = new HashMap<>();
        entry.columns().stream()
                .filter(column -> column.comment() != null)
                .forEach(column -> comments.put(column.name(), column.comment()));
        return StoredTables.columns(read(entry, text, session, null)).stream()
                .map(column -> new ColumnDefinition(
                        column.name(), column.type(), comments.getOrDefault(column.name(), column.comment()), null))
                .toList();
    }

    static LogicalPlan read(Entry view, ViewText text, SessionCatalog session, @Nullable ViewFrame outer) {
        SessionCatalog inside =
                inside(view.name(), text.database(), text.settings(), text.temporaryViews(), session, outer);
        Settings settings = inside.settings();
        LogicalPlan plan = new Analyzer(inside.withCollation(Entry.collation(view.properties())))
                .analyze((Relation) SqlParser.under(settings, () -> SqlParser.statement(text.sql())), settings);
        if (text.binding() == SchemaBinding.EVOLUTION) {
            return plan;
        }
        List<Assignment> columns = new ArrayList<>();
        for (Column source : sources(view, text, plan.output(), inside)) {
            ColumnDefinition column = view.columns().get(columns.size());
            Expression value = adapt(source, column, text.binding(), settings);
            Column shown = Column.fresh(column.name(), value);
            columns.add(new Assignment(
                    shown.withMetadata(
                            shown.field().withComment(column.comment()).metadata()),
                    value));
        }
        return new Project(plan, columns);
    }

    private static boolean isKept(String key) {
        return (key.startsWith("spark.sql.") || key.equals(Setting.RUNTIME.key()))
                && !NEVER_KEPT.contains(key)
                && Setting.named(key).isPresent();
    }

    /// The query's columns for the view's. They go by name, since `*` may have come to mean more of them.
    private static List<Column> sources(Entry view, ViewText text, List<Column> output, SessionCatalog catalog) {
        List<String> wanted = text.queryColumns().stream().map(catalog::key).toList();
        List<String> found =
                output.stream().map(column -> catalog.key(column.name())).toList();
        if (wanted.equals(found)) {
            return output;
        }
        List<Column> sources = new ArrayList<>();
        for (String name : wanted) {
            List<Column> called = IntStream.range(0, found.size())
                    .filter(i -> found.get(i).equals(name))
                    .mapToObj(output::get)
                    .toList();
            if (called.size() == Collections.frequency(wanted, name)) {
                sources.add(called.get(Collections.frequency(wanted.subList(0, sources.size()), name)));
            } else if (name.contains("(")
                    && found.size() == wanted.size()
                    && !wanted.contains(found.get(sources.size()))) {
                // A name that was made from an expression, such as rand(seed), need not come out the same twice.
                sources.add(output.get(sources.size()));
            } else {
                throw analysis(
                        "INCOMPATIBLE_VIEW_SCHEMA_CHANGE",
                        "The query of the view " + view.name().quoted() + " now has " + called.size()
                                + " columns called " + quote(name) + ". Create the view again.");
            }
        }
        return sources;
    }

    private static Expression adapt(Column source, ColumnDefinition column, SchemaBinding binding, Settings settings) {
        DataType type = Schemas.nullableType(column.type().type());
        if (binding == SchemaBinding.TYPE_EVOLUTION
                || Schemas.nullableType(source.type()).equals(type)) {
            return source;
        } else if (binding == SchemaBinding.BINDING && !StoreAssignment.isLossless(source.type(), type)) {
            throw analysis(
                    "CANNOT_UP_CAST_DATATYPE",
                    "The view's column " + quote(column.name()) + " is " + type.sql() + ", and cannot hold the "
                            + source.type().sql() + " that its query now gives.");
        }
        return Functions.cast(source, type, new Mode(true, settings.get(Setting.TIME_ZONE)));
    }
}
