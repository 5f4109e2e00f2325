package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ClauseBuilder.comment;
import static dev.vonk.syntax.builder.ClauseBuilder.database;
import static dev.vonk.syntax.builder.ClauseBuilder.location;
import static dev.vonk.syntax.builder.ClauseBuilder.once;
import static dev.vonk.syntax.builder.ClauseBuilder.partition;
import static dev.vonk.syntax.builder.ClauseBuilder.text;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.syntax.Alteration;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.grammar.SqlGrammar.AlterDatabaseContext;
import dev.vonk.syntax.grammar.SqlGrammar.CatalogStatementContext;
import dev.vonk.syntax.grammar.SqlGrammar.CommentOnDatabaseContext;
import dev.vonk.syntax.grammar.SqlGrammar.CreateDatabaseContext;
import dev.vonk.syntax.grammar.SqlGrammar.DatabaseChangeContext;
import dev.vonk.syntax.grammar.SqlGrammar.DatabaseClauseContext;
import dev.vonk.syntax.grammar.SqlGrammar.DatabaseStatementContext;
import dev.vonk.syntax.grammar.SqlGrammar.DefaultCollationContext;
import dev.vonk.syntax.grammar.SqlGrammar.DescribeDatabaseContext;
import dev.vonk.syntax.grammar.SqlGrammar.DescribeFunctionContext;
import dev.vonk.syntax.grammar.SqlGrammar.DescribeNamedContext;
import dev.vonk.syntax.grammar.SqlGrammar.DescribeQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.DescribeTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropDatabaseContext;
import dev.vonk.syntax.grammar.SqlGrammar.InsertContext;
import dev.vonk.syntax.grammar.SqlGrammar.InspectionContext;
import dev.vonk.syntax.grammar.SqlGrammar.MultipartNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.NamePatternContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetCatalogContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowCatalogsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowColumnsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowCreateTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowCurrentDatabaseContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowDatabasesContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowFunctionsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowPartitionsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowPropertiesContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowTableExtendedContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShowTablesContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableStatementContext;
import dev.vonk.syntax.grammar.SqlGrammar.UseContext;
import dev.vonk.syntax.grammar.SqlGrammar.ViewStatementContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/// The commands on databases, and SHOW and DESCRIBE. The others are handed on.
final class CatalogBuilder {
    private CatalogBuilder() {}

    static Command statement(CatalogStatementContext statement) {
        ParseTree child = statement.getChild(0);
        if (child instanceof InsertContext insert) {
            return InsertBuilder.insert(insert.insertTarget(), QueryBuilder.query(insert.query()));
        }
        CatalogCommand command = switch (child) {
            case DatabaseStatementContext database -> onDatabase(database);
            case TableStatementContext table -> TableBuilder.statement(table);
            case ViewStatementContext view -> ViewBuilder.statement(view);
            case InspectionContext inspection -> inspection(inspection);
            default -> throw unhandled(statement);
        };
        ParserRuleContext subject = ((ParserRuleContext) child).getRuleContext(MultipartNameContext.class, 0);
        return command.at(origin(subject == null ? statement : subject));
    }

    private static CatalogCommand onDatabase(DatabaseStatementContext statement) {
        return switch (statement) {
            case UseContext use -> new CatalogCommand.Use(parts(use.multipartName()));
            case SetCatalogContext set ->
                new CatalogCommand.SetCatalog(set.name() != null ? name(set.name()) : Strings.text(set.string()));
            case CreateDatabaseContext create -> {
                List<DatabaseClauseContext> clauses = create.databaseClause();
                refuseCollation(once(clauses, DatabaseClauseContext::defaultCollation));
                yield new CatalogCommand.CreateDatabase(
                        parts(create.multipartName()),
                        create.ifNotExists() != null,
                        comment(once(clauses, DatabaseClauseContext::comment)),
                        location(once(clauses, DatabaseClauseContext::location)),
                        ClauseBuilder.databaseProperties(once(clauses, DatabaseClauseContext::optionList)));
            }
            case AlterDatabaseContext alter ->
                new CatalogCommand.AlterDatabase(parts(alter.multipartName()), change(alter.databaseChange()));
            case CommentOnDatabaseContext on ->
                new CatalogCommand.AlterDatabase(
                        parts(on.multipartName()), new Alteration.SetComment(text(on.string())));
            case DropDatabaseContext drop ->
                new CatalogCommand.DropDatabase(
                        parts(drop.multipartName()), drop.ifExists() != null, drop.CASCADE() != null);
            default -> throw unhandled(statement);
        };
    }

    private static Alteration.OfDatabase change(DatabaseChangeContext change) {
        refuseCollation(change.defaultCollation());
        if (change.location() != null) {
            return new Alteration.SetLocation(Strings.text(change.location().string()));
        }
        return change.set != null
                ? new Alteration.SetProperties(ClauseBuilder.databaseProperties(change.set))
                : new Alteration.UnsetProperties(ClauseBuilder.keys(change.unset));
    }

    private static void refuseCollation(@Nullable DefaultCollationContext collation) {
        if (collation != null) {
            throw error(
                    "UNSUPPORTED_FEATURE.SCHEMA_LEVEL_COLLATIONS",
                    "A database takes no DEFAULT COLLATION. Give it to its tables and views.",
                    collation);
        }
    }

    private static CatalogCommand inspection(InspectionContext statement) {
        return switch (statement) {
            case ShowCatalogsContext show -> new CatalogCommand.ShowCatalogs(pattern(show.namePattern()));
            case ShowCurrentDatabaseContext _ -> new CatalogCommand.ShowCurrentDatabase();
            case ShowDatabasesContext show ->
                new CatalogCommand.ShowDatabases(database(show.inDatabase()), pattern(show.namePattern()));
            case ShowTablesContext show ->
                new CatalogCommand.ShowTables(
                        database(show.inDatabase()), pattern(show.namePattern()), show.VIEWS() != null);
            case ShowTableExtendedContext show ->
                new CatalogCommand.ShowTableExtended(
                        database(show.inDatabase()), Strings.text(show.string()), partition(show.partition()));
            case ShowPropertiesContext show ->
                new CatalogCommand.ShowProperties(
                        parts(show.multipartName()),
                        show.optionKey() == null ? null : ClauseBuilder.key(show.optionKey()));
            case ShowColumnsContext show ->
                new CatalogCommand.ShowColumns(parts(show.multipartName()), database(show.inDatabase()));
            case ShowPartitionsContext show ->
                new CatalogCommand.ShowPartitions(parts(show.multipartName()), partition(show.partition()));
            case ShowCreateTableContext show ->
                new CatalogCommand.ShowCreateTable(parts(show.multipartName()), show.SERDE() != null);
            case ShowFunctionsContext show ->
                new CatalogCommand.ShowFunctions(
                        database(show.inDatabase()),
                        show.multipartName() != null
                                ? parts(show.multipartName()).getLast()
                                : text(show.string()),
                        show.USER() == null,
                        show.SYSTEM() == null);
            case DescribeQueryContext describe ->
                new CatalogCommand.DescribeQuery(QueryBuilder.query(describe.query()));
            case DescribeDatabaseContext describe ->
                new CatalogCommand.DescribeDatabase(parts(describe.multipartName()), describe.EXTENDED() != null);
            case DescribeFunctionContext describe ->
                new CatalogCommand.DescribeFunction(
                        describe.multipartName() != null
                                ? parts(describe.multipartName())
                                : List.of(
                                        describe.string() != null
                                                ? Strings.text(describe.string())
                                                : describe.operator.getText()),
                        describe.EXTENDED() != null);
            case DescribeNamedContext describe ->
                new CatalogCommand.DescribeTable(parts(describe.multipartName()), false, List.of(), false);
            case DescribeTableContext describe -> describeTable(describe);
            default -> throw unhandled(statement);
        };
    }

    private static CatalogCommand describeTable(DescribeTableContext describe) {
        List<String> table = parts(describe.multipartName(0));
        boolean extended = describe.EXTENDED() != null || describe.FORMATTED() != null;
        boolean asJson = describe.JSON() != null;
        if (asJson && !extended) {
            throw error("DESCRIBE_JSON_NOT_EXTENDED", "AS JSON needs DESCRIBE EXTENDED.", describe);
        }
        if (describe.columnName == null) {
            return new CatalogCommand.DescribeTable(table, extended, partition(describe.partition()), asJson);
        }
        if (asJson || describe.partition() != null) {
            throw error(
                    "UNSUPPORTED_FEATURE.DESC_TABLE_COLUMN_" + (asJson ? "JSON" : "PARTITION"),
                    "DESCRIBE of a column takes neither PARTITION nor AS JSON.",
                    describe);
        }
        return new CatalogCommand.DescribeColumn(table, parts(describe.columnName), extended);
    }

    private static @Nullable String pattern(@Nullable NamePatternContext pattern) {
        return pattern == null ? null : Strings.text(pattern.string());
    }
}
