package dev.vonk.connect.translate;

import static dev.vonk.engine.command.Answers.optionalText;
import static dev.vonk.engine.command.Answers.row;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Session;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.command.Answers;
import dev.vonk.engine.command.FunctionListings;
import dev.vonk.engine.command.Listings;
import dev.vonk.engine.frame.PlanCache.Level;
import dev.vonk.syntax.Alteration.RecoverPartitions;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.Alter;
import dev.vonk.syntax.CatalogCommand.AnalysisScope;
import dev.vonk.syntax.CatalogCommand.Analyze;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.CreateDatabase;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.Drop;
import dev.vonk.syntax.CatalogCommand.DropDatabase;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.Refresh;
import dev.vonk.syntax.CatalogCommand.SetCatalog;
import dev.vonk.syntax.CatalogCommand.ShowCreateTable;
import dev.vonk.syntax.CatalogCommand.ShowPartitions;
import dev.vonk.syntax.CatalogCommand.ShowProperties;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.CatalogCommand.Truncate;
import dev.vonk.syntax.CatalogCommand.Use;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.FrameWrite;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.Catalog;

/// `spark.catalog`.
record CatalogCalls(Translation translation) {
    Relation answer(org.apache.spark.connect.proto.Relation relation) {
        Catalog call = relation.getCatalog();
        Session session = translation.session;
        SessionCatalog catalog = session.catalog();
        Listings listings = new Listings(catalog);
        FunctionListings functions = new FunctionListings(catalog);
        return switch (call.getCatTypeCase()) {
            case CURRENT_CATALOG -> text(QualifiedName.CATALOG);
            case SET_CURRENT_CATALOG ->
                run(new SetCatalog(call.getSetCurrentCatalog().getCatalogName()));
            case LIST_CATALOGS -> {
                var list = call.getListCatalogs();
                yield Answers.table(
                        List.of(optionalText("name"), optionalText("description")),
                        Stream.of(QualifiedName.CATALOG)
                                .filter(Listings.matcher(list.hasPattern() ? list.getPattern() : null))
                                .map(name -> row(name, null)));
            }
            case CACHE_TABLE -> {
                var cache = call.getCacheTable();
                session.cache()
                        .add(
                                session.analyze(new Relation.Named(name(cache.getTableName()), null)),
                                cache.hasStorageLevel()
                                        ? StorageLevels.fromProto(cache.getStorageLevel())
                                        : Level.DEFAULT);
                yield Answers.NO_ROWS;
            }
            case IS_CACHED ->
                truth(!session.cache()
                        .level(session.analyze(
                                new Relation.Named(name(call.getIsCached().getTableName()), null)))
                        .equals(Level.NONE));
            case UNCACHE_TABLE ->
                session.run(new Command.Uncache(name(call.getUncacheTable().getTableName()), false), translation.job);
            case CLEAR_CACHE -> session.run(new Command.ClearCache(), translation.job);
            case CURRENT_DATABASE -> text(catalog.currentDatabase());
            case SET_CURRENT_DATABASE ->
                run(new Use(name(call.getSetCurrentDatabase().getDbName())));
            case LIST_DATABASES -> {
                var list = call.getListDatabases();
                yield CatalogRows.databases(catalog.metastore().databaseNames().stream()
                        .filter(Listings.matcher(list.hasPattern() ? list.getPattern() : null))
                        .flatMap(name -> catalog.metastore().database(name).stream()));
            }
            case GET_DATABASE ->
                CatalogRows.databases(
                        Stream.of(catalog.database(name(call.getGetDatabase().getDbName()))));
            case DATABASE_EXISTS ->
                truth(catalog.findDatabase(name(call.getDatabaseExists().getDbName()))
                        .isPresent());
            case CREATE_DATABASE -> {
                var create = call.getCreateDatabase();
                yield run(new CreateDatabase(
                        name(create.getDbName()), create.getIfNotExists(), null, null, create.getPropertiesMap()));
            }
            case DROP_DATABASE -> {
                var drop = call.getDropDatabase();
                yield run(new DropDatabase(name(drop.getDbName()), drop.getIfExists(), drop.getCascade()));
            }
            case LIST_TABLES -> {
                var list = call.getListTables();
                yield CatalogRows.tables(
                        listings
                                .entries(database(list.getDbName()), list.hasPattern() ? list.getPattern() : null)
                                .stream());
            }
            case LIST_VIEWS -> {
                var list = call.getListViews();
                yield CatalogRows.tables(
                        listings
                                .entries(database(list.getDbName()), list.hasPattern() ? list.getPattern() : null)
                                .stream()
                                .filter(entry -> !entry.isTable()));
            }
            case GET_TABLE ->
                CatalogRows.tables(Stream.of(catalog.entry(
                        name(call.getGetTable().getDbName(), call.getGetTable().getTableName()))));
            case TABLE_EXISTS ->
                truth(catalog.find(name(
                                call.getTableExists().getDbName(),
                                call.getTableExists().getTableName()))
                        .isPresent());
            case LIST_COLUMNS ->
                CatalogRows.columns(
                        catalog.entry(name(
                                call.getListColumns().getDbName(),
                                call.getListColumns().getTableName())),
                        session);
            case LIST_PARTITIONS ->
                run(new ShowPartitions(name(call.getListPartitions().getTableName()), List.of()));
            case GET_TABLE_PROPERTIES ->
                run(new ShowProperties(name(call.getGetTableProperties().getTableName()), null));
            case GET_CREATE_TABLE_STRING ->
                run(new ShowCreateTable(
                        name(call.getGetCreateTableString().getTableName()),
                        call.getGetCreateTableString().getAsSerde()));
            case CREATE_TABLE -> create(call.getCreateTable(), relation);
            case CREATE_EXTERNAL_TABLE -> create(asCreateTable(call.getCreateExternalTable()), relation);
            case DROP_TABLE ->
                run(new Drop(
                        name(call.getDropTable().getTableName()),
                        Kind.TABLE,
                        call.getDropTable().getIfExists()));
            case DROP_VIEW ->
                run(new Drop(
                        name(call.getDropView().getViewName()),
                        Kind.VIEW,
                        call.getDropView().getIfExists()));
            case DROP_TEMP_VIEW -> truth(session.dropView(call.getDropTempView().getViewName(), false));
            case DROP_GLOBAL_TEMP_VIEW ->
                truth(session.dropView(call.getDropGlobalTempView().getViewName(), true));
            case TRUNCATE_TABLE -> run(new Truncate(name(call.getTruncateTable().getTableName()), List.of()));
            case ANALYZE_TABLE ->
                run(new Analyze(
                        name(call.getAnalyzeTable().getTableName()),
                        List.of(),
                        call.getAnalyzeTable().getNoScan() ? AnalysisScope.FILES : AnalysisScope.ROWS,
                        List.of()));
            case RECOVER_PARTITIONS ->
                run(new Alter(
                        name(call.getRecoverPartitions().getTableName()),
                        Kind.TABLE,
                        new RecoverPartitions(true, false)));
            case REFRESH_TABLE -> run(new Refresh(name(call.getRefreshTable().getTableName())));
            case REFRESH_BY_PATH -> run(new Refresh(List.of()));
            case LIST_FUNCTIONS -> {
                var list = call.getListFunctions();
                yield CatalogRows.functions(
                        functions
                                .list(database(list.getDbName()), list.hasPattern() ? list.getPattern() : null)
                                .stream());
            }
            case GET_FUNCTION ->
                CatalogRows.functions(Stream.of(functions.get(name(
                        call.getGetFunction().getDbName(), call.getGetFunction().getFunctionName()))));
            case FUNCTION_EXISTS ->
                truth(functions
                        .find(name(
                                call.getFunctionExists().getDbName(),
                                call.getFunctionExists().getFunctionName()))
                        .isPresent());
            default -> throw Refusals.unsupported("catalog call", call.getCatTypeCase());
        };
    }

    /// The client keeps the call as the plan of the DataFrame that it returns, and sends it again with each use.
    private Relation create(
            org.apache.spark.connect.proto.CreateTable create, org.apache.spark.connect.proto.Relation relation) {
        List<String> name = name(create.getTableName());
        List<String> table = translation.client.createdTables.get(relation);
        if (table == null) {
            Map<String, String> options = new HashMap<>(create.getOptionsMap());
            String path = FrameWrite.removePath(options);
            TableClauses clauses = new TableClauses(
                    create.hasSource() ? create.getSource() : null,
                    create.hasPath() ? create.getPath() : path,
                    options,
                    Arrangement.NONE,
                    create.getDescription().isEmpty() ? null : create.getDescription(),
                    Map.of());
            List<ColumnDefinition> columns =
                    create.hasSchema() && Types.fromProto(create.getSchema()) instanceof StructType schema
                            ? Entry.columnsOf(schema)
                            : List.of();
            var _ = run(new CreateTable(name, SaveMode.ERROR_IF_EXISTS, columns, clauses, null));
            table = translation.session.catalog().qualify(name).parts();
            if (relation.getCommon().hasPlanId()) {
                translation.client.createdTables.put(relation, table);
            }
        }
        return new Relation.Named(table, null);
    }

    private static org.apache.spark.connect.proto.CreateTable asCreateTable(
            org.apache.spark.connect.proto.CreateExternalTable external) {
        var create = org.apache.spark.connect.proto.CreateTable.newBuilder()
                .setTableName(external.getTableName())
                .putAllOptions(external.getOptionsMap());
        if (external.hasPath()) {
            create.setPath(external.getPath());
        }
        if (external.hasSource()) {
            create.setSource(external.getSource());
        }
        return (external.hasSchema() ? create.setSchema(external.getSchema()) : create).build();
    }

    private Relation run(CatalogCommand command) {
        return translation.session.run(command.command(), translation.job);
    }

    private static List<String> name(String text) {
        return SqlParser.multipartName(text);
    }

    /// With a database beside it, a name is taken as it stands.
    private static List<String> name(String database, String name) {
        return database.isEmpty() ? name(name) : List.of(database, name);
    }

    private static List<String> database(String text) {
        return text.isEmpty() ? List.of() : name(text);
    }

    private static Relation truth(boolean value) {
        return LocalData.single("value", SimpleType.BOOLEAN, value);
    }

    private static Relation text(String value) {
        return LocalData.single("value", StringType.STRING, Bytes.of(value));
    }
}
