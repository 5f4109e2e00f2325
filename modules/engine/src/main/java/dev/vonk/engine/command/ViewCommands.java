package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Analyzed;
import dev.vonk.engine.catalog.Entry.Body;
import dev.vonk.engine.catalog.Entry.FileView;
import dev.vonk.engine.catalog.Entry.ViewText;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.catalog.Views;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.functions.nested.Generators;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Alteration.SetQuery;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.CreateView;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.NameRows;
import dev.vonk.syntax.CatalogCommand.SchemaBinding;
import dev.vonk.syntax.CatalogCommand.ViewColumn;
import dev.vonk.syntax.CatalogCommand.ViewScope;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Makes views.
record ViewCommands(CommandContext context) {
    private static final String CASTS =
            "(tiny|small|big)?int|float|double|decimal|boolean|string|binary|date|timestamp";

    void create(CreateView create) {
        SessionCatalog catalog = context.catalog();
        QualifiedName name = name(create.name(), create.scope());
        Entry view = define(name, create);
        if (name.isTemporary()) {
            catalog.putTemporary(view, create.mode() == SaveMode.OVERWRITE);
            return;
        }
        Metastore metastore = catalog.metastore();
        metastore.exclusively(() -> {
            Entry existing =
                    metastore.entry(Entries.newName(name.parts(), catalog)).orElse(null);
            if (existing != null && create.mode() != SaveMode.IGNORE) {
                var _ = Entries.expect(existing, Kind.VIEW);
            }
            if (existing == null || create.mode() == SaveMode.OVERWRITE) {
                metastore.commit(new SaveEntry(view));
            } else if (create.mode() != SaveMode.IGNORE) {
                throw Entries.exists(name);
            }
        });
    }

    void name(NameRows rows) {
        QualifiedName name = name(rows.name(), rows.scope());
        LogicalPlan plan = context.analyze(rows.rows());
        Body body = rows.rows() instanceof Relation.Read files
                        && files.format() != null
                        && (!files.paths().isEmpty() || JdbcOptions.isJdbc(files.format()))
                ? new FileView(new Relation.Read(files.format(), files.paths(), files.options(), plan.schema()))
                : new Analyzed(plan);
        context.catalog()
                .putTemporary(
                        new Entry(name, StoredTables.columns(plan), null, Map.of(), Instant.now(), body),
                        rows.replace());
    }

    /// ALTER VIEW ... AS keeps all but the query and the columns.
    Entry withQuery(Entry view, SetQuery query) {
        SchemaBinding binding = view.body() instanceof ViewText text ? text.binding() : SchemaBinding.COMPENSATION;
        return define(
                view.name(),
                new CreateView(
                        view.name().parts(),
                        ViewScope.PERSISTENT,
                        SaveMode.OVERWRITE,
                        List.of(),
                        view.comment(),
                        view.properties(),
                        binding,
                        query.sql(),
                        query.query()));
    }

    private QualifiedName name(List<String> name, ViewScope scope) {
        if (scope == ViewScope.PERSISTENT) {
            return Entries.newName(name, context.catalog());
        } else if (name.size() > 1) {
            throw analysis(
                    "TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS",
                    "A temporary view's name has one part, unlike " + quote(name) + ".");
        }
        return new QualifiedName(scope == ViewScope.GLOBAL ? QualifiedName.GLOBAL_VIEWS : "", name.getFirst());
    }

    private Entry define(QualifiedName name, CreateView create) {
        List<ViewColumn> given = create.columns();
        // Columns that the user named cannot follow the query's names, only its types.
        SchemaBinding binding = create.binding() == SchemaBinding.EVOLUTION && !given.isEmpty()
                ? SchemaBinding.TYPE_EVOLUTION
                : create.binding();
        Views.Definition definition = Views.define(
                name,
                create.sql(),
                create.query(),
                name.isTemporary() ? SchemaBinding.BINDING : binding,
                Entry.collation(create.properties()),
                context.catalog());
        List<ColumnDefinition> columns = new ArrayList<>(StoredTables.columns(definition.plan()));
        if (!given.isEmpty() && given.size() != columns.size()) {
            throw analysis(
                    "CREATE_VIEW_COLUMN_ARITY_MISMATCH." + (columns.size() > given.size() ? "TOO_MANY" : "NOT_ENOUGH")
                            + "_DATA_COLUMNS",
                    "The view names " + given.size() + " columns, and its query gives " + columns.size() + ".");
        } else if (given.isEmpty() && !name.isTemporary() && !namesItsColumns(create.query())) {
            throw analysis(
                    "CREATE_PERMANENT_VIEW_WITHOUT_ALIAS",
                    "Each column of a stored view needs a name. Add AS, or a list of names after the view's own.");
        }
        for (int i = 0; i < given.size(); i++) {
            columns.set(
                    i,
                    new ColumnDefinition(
                            given.get(i).name(),
                            columns.get(i).type(),
                            given.get(i).comment(),
                            null));
        }
        Entries.requireDistinct(Entries.names(columns), context.catalog());
        return new Entry(name, columns, create.comment(), create.properties(), Instant.now(), definition.text());
    }

    private static boolean namesItsColumns(Relation query) {
        return switch (query) {
            case Relation.Select select -> select.items().stream().allMatch(ViewCommands::hasName);
            case Relation.With with -> namesItsColumns(with.body());
            case Relation.Limit limit -> namesItsColumns(limit.input());
            case Relation.Offset offset -> namesItsColumns(offset.input());
            case Relation.Sort sort -> namesItsColumns(sort.input());
            case Relation.SetOperation operation -> namesItsColumns(operation.left());
            default -> true;
        };
    }

    private static boolean hasName(Expr item) {
        return switch (item) {
            case Expr.Cast cast -> cast.value() instanceof Expr.Name;
            case Expr.Call call
            when call.name().matches(CASTS) -> call.arguments().getFirst() instanceof Expr.Name;
            case Expr.Call call -> Generators.exists(call.name());
            case Expr.Case _, Expr.ScalarSubquery _, Expr.Exists _, Expr.InSubquery _ -> false;
            default -> true;
        };
    }
}
