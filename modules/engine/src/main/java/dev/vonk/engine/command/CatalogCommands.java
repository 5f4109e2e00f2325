package dev.vonk.engine.command;

import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.delta.upkeep.Maintenance;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.Alter;
import dev.vonk.syntax.CatalogCommand.AlterDatabase;
import dev.vonk.syntax.CatalogCommand.Analyze;
import dev.vonk.syntax.CatalogCommand.AnalyzeDatabase;
import dev.vonk.syntax.CatalogCommand.CreateDatabase;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.CreateTableLike;
import dev.vonk.syntax.CatalogCommand.CreateView;
import dev.vonk.syntax.CatalogCommand.DescribeColumn;
import dev.vonk.syntax.CatalogCommand.DescribeDatabase;
import dev.vonk.syntax.CatalogCommand.DescribeFunction;
import dev.vonk.syntax.CatalogCommand.DescribeQuery;
import dev.vonk.syntax.CatalogCommand.DescribeTable;
import dev.vonk.syntax.CatalogCommand.Drop;
import dev.vonk.syntax.CatalogCommand.DropDatabase;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.Inserts;
import dev.vonk.syntax.CatalogCommand.Inspection;
import dev.vonk.syntax.CatalogCommand.NameRows;
import dev.vonk.syntax.CatalogCommand.Refresh;
import dev.vonk.syntax.CatalogCommand.ReplaceTable;
import dev.vonk.syntax.CatalogCommand.SetCatalog;
import dev.vonk.syntax.CatalogCommand.ShowCatalogs;
import dev.vonk.syntax.CatalogCommand.ShowColumns;
import dev.vonk.syntax.CatalogCommand.ShowCreateTable;
import dev.vonk.syntax.CatalogCommand.ShowCurrentDatabase;
import dev.vonk.syntax.CatalogCommand.ShowDatabases;
import dev.vonk.syntax.CatalogCommand.ShowFunctions;
import dev.vonk.syntax.CatalogCommand.ShowPartitions;
import dev.vonk.syntax.CatalogCommand.ShowProperties;
import dev.vonk.syntax.CatalogCommand.ShowTableExtended;
import dev.vonk.syntax.CatalogCommand.ShowTables;
import dev.vonk.syntax.CatalogCommand.Truncate;
import dev.vonk.syntax.CatalogCommand.Use;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Upkeep;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Hands each command on the catalog to the class for its job.
public final class CatalogCommands {
    private CatalogCommands() {}

    public static Relation run(CatalogCommand command, CommandContext context) {
        Optional<Relation> ofDelta = new DeltaCommands(context).run(command);
        if (ofDelta.isPresent()) {
            return ofDelta.get();
        }
        SessionCatalog catalog = context.catalog();
        switch (command) {
            case Inspection inspection -> {
                return inspect(inspection, context);
            }
            case CatalogCommand.Maintain(List<String> name, Upkeep.Convert convert) ->
                new DeltaConversion(context).convert(name, convert);
            case CatalogCommand.Maintain(List<String> name, Upkeep.Clone clone) ->
                new DeltaCreation(context).copy(name, clone);
            case CatalogCommand.Maintain(List<String> name, Upkeep task) -> {
                return Maintenance.run(name, task, context);
            }
            case Use(List<String> database) -> new DatabaseCommands(catalog).use(database);
            case SetCatalog(String name) -> DatabaseCommands.requireCatalog(name);
            case CreateDatabase create -> new DatabaseCommands(catalog).create(create);
            case AlterDatabase alter -> new DatabaseCommands(catalog).alter(alter);
            case DropDatabase drop -> new DatabaseCommands(catalog).drop(drop);
            case CreateTable create -> new TableCreation(context).create(create);
            case ReplaceTable replace -> new DeltaCreation(context).replace(replace);
            case CreateTableLike like -> new TableCreation(context).createLike(like);
            case CreateView create -> new ViewCommands(context).create(create);
            case NameRows rows -> new ViewCommands(context).name(rows);
            case Alter alter -> new Alterations(context).alter(alter);
            case Drop drop -> new Removals(context).drop(drop);
            case Truncate truncate -> new Removals(context).truncate(truncate);
            case Insert insert -> new Insertion(context).insert(insert);
            case Inserts(List<Command> inserts) -> inserts.forEach(context::run);
            case Refresh(List<String> name) -> {
                if (!name.isEmpty()) {
                    var _ = catalog.entry(name);
                }
                context.filesChanged();
            }
            case Analyze analyze -> new TableAnalysis(context).analyze(analyze);
            case AnalyzeDatabase analyze -> new TableAnalysis(context).analyze(analyze);
        }
        return Answers.NO_ROWS;
    }

    /// What `insert` would write. Nothing is changed.
    public static LogicalPlan rowsOf(Insert insert, CommandContext context) {
        return new Insertion(context).rows(insert);
    }

    private static Relation inspect(Inspection inspection, CommandContext context) {
        Listings listings = new Listings(context.catalog());
        Descriptions descriptions = new Descriptions(context);
        return switch (inspection) {
            case ShowCatalogs(String pattern) ->
                Answers.column("catalog", Stream.of(QualifiedName.CATALOG).filter(Listings.matcher(pattern)));
            case ShowCurrentDatabase _ -> listings.currentDatabase();
            case ShowDatabases show -> listings.databases(show);
            case ShowTables show -> listings.tables(show);
            case ShowProperties show -> listings.properties(show);
            case ShowColumns show -> listings.columns(show);
            case ShowPartitions show -> listings.partitions(show);
            case ShowFunctions show -> new FunctionListings(context.catalog()).show(show);
            case ShowTableExtended show -> descriptions.tables(show);
            case ShowCreateTable show ->
                Answers.column(
                        "createtab_stmt",
                        Stream.of(CreateStatement.of(context.catalog().entry(show.name()), show.asSerde())));
            case DescribeDatabase describe -> descriptions.database(describe);
            case DescribeTable describe -> descriptions.table(describe);
            case DescribeColumn describe -> descriptions.column(describe);
            case DescribeQuery(Relation query) -> descriptions.query(query);
            case DescribeFunction describe -> new FunctionListings(context.catalog()).describe(describe);
        };
    }
}
