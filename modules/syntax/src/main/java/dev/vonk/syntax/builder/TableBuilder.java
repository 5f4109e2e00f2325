package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ClauseBuilder.comment;
import static dev.vonk.syntax.builder.ClauseBuilder.location;
import static dev.vonk.syntax.builder.ClauseBuilder.once;
import static dev.vonk.syntax.builder.ClauseBuilder.partition;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.NameBuilder.names;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.builder.Rules.unsupported;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.syntax.Alteration;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.AnalysisScope;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.CatalogCommand.ViewScope;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.grammar.SqlGrammar.AlterContext;
import dev.vonk.syntax.grammar.SqlGrammar.AnalysisScopeContext;
import dev.vonk.syntax.grammar.SqlGrammar.AnalyzeTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.AnalyzeTablesContext;
import dev.vonk.syntax.grammar.SqlGrammar.CommentContext;
import dev.vonk.syntax.grammar.SqlGrammar.CommentOnTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.CreateTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.CreateTableLikeContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropContext;
import dev.vonk.syntax.grammar.SqlGrammar.LocationContext;
import dev.vonk.syntax.grammar.SqlGrammar.MultipartNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.RefreshContext;
import dev.vonk.syntax.grammar.SqlGrammar.RepairContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableClauseContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableStatementContext;
import dev.vonk.syntax.grammar.SqlGrammar.TruncateContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The commands on tables. What an ALTER changes is in [AlterationBuilder].
final class TableBuilder {
    private TableBuilder() {}

    static CatalogCommand statement(TableStatementContext statement) {
        return switch (statement) {
            case CreateTableContext create -> create(create);
            case CreateTableLikeContext like ->
                new CatalogCommand.CreateTableLike(
                        parts(like.multipartName(0)),
                        like.ifNotExists() != null,
                        parts(like.multipartName(1)),
                        clauses(like.tableClause()));
            case AlterContext alter ->
                new CatalogCommand.Alter(
                        parts(alter.multipartName()),
                        Kind.valueOf(upperCase(alter.kind)),
                        AlterationBuilder.alteration(alter.alteration()));
            case CommentOnTableContext on ->
                new CatalogCommand.Alter(
                        parts(on.multipartName()),
                        Kind.TABLE,
                        new Alteration.SetComment(ClauseBuilder.text(on.string())));
            case RepairContext repair ->
                new CatalogCommand.Alter(
                        parts(repair.multipartName()),
                        Kind.TABLE,
                        new Alteration.RecoverPartitions(
                                repair.DROP() == null, repair.how != null && repair.ADD() == null));
            case DropContext drop ->
                new CatalogCommand.Drop(
                        parts(drop.multipartName()), Kind.valueOf(upperCase(drop.kind)), drop.ifExists() != null);
            case TruncateContext truncate ->
                new CatalogCommand.Truncate(parts(truncate.multipartName()), partition(truncate.partition()));
            case RefreshContext refresh ->
                new CatalogCommand.Refresh(refresh.string() != null ? List.of() : parts(refresh.multipartName()));
            case AnalyzeTableContext analyze ->
                new CatalogCommand.Analyze(
                        parts(analyze.multipartName()),
                        ClauseBuilder.openPartition(analyze.partition()),
                        scope(analyze.analysisScope()),
                        analyze.analysisScope() == null
                                ? List.of()
                                : analyze.analysisScope().name().stream()
                                        .map(NameBuilder::name)
                                        .toList());
            case AnalyzeTablesContext analyze ->
                new CatalogCommand.AnalyzeDatabase(
                        ClauseBuilder.database(analyze.inDatabase()),
                        analyze.NOSCAN() != null ? AnalysisScope.FILES : AnalysisScope.ROWS);
            default -> throw unhandled(statement);
        };
    }

    private static AnalysisScope scope(@Nullable AnalysisScopeContext scope) {
        if (scope != null && scope.NOSCAN() != null) {
            return AnalysisScope.FILES;
        }
        return scope != null && scope.ALL() != null ? AnalysisScope.ALL_COLUMNS : AnalysisScope.ROWS;
    }

    private static CatalogCommand create(CreateTableContext create) {
        if (create.REPLACE() != null && create.ifNotExists() != null) {
            throw error(
                    "PARSE_SYNTAX_ERROR", "Syntax error: REPLACE TABLE takes no IF NOT EXISTS.", create.ifNotExists());
        }
        TableClauses clauses = clauses(create.tableClause());
        List<ColumnDefinition> columns = new ArrayList<>(ClauseBuilder.columns(create.columns()));
        for (TableClauseContext clause : create.tableClause()) {
            clause.partitionColumn().stream()
                    .filter(column -> column.type() != null)
                    .forEach(column -> columns.add(new ColumnDefinition(
                            name(column.name()),
                            TypeBuilder.declared(column.type()),
                            comment(column.comment()),
                            null)));
        }
        if (create.query() != null && !columns.isEmpty()) {
            throw error(
                    "INVALID_STATEMENT_OR_CLAUSE",
                    "A table that is made from a query takes its columns from the query.",
                    create);
        }
        if (create.EXTERNAL() != null && clauses.location() == null) {
            throw error("INVALID_STATEMENT_OR_CLAUSE", "An external table needs a LOCATION.", create);
        }
        List<String> name = parts(create.multipartName());
        if (create.temporary() != null) {
            if (clauses.provider() == null || create.query() != null || create.ifNotExists() != null) {
                throw unsupported("temporary tables (use CREATE TEMPORARY VIEW)", create);
            }
            return new CatalogCommand.NameRows(
                    name,
                    ViewScope.SESSION,
                    false,
                    ViewBuilder.files(clauses.provider(), clauses.location(), clauses.options(), columns));
        }
        CatalogCommand.CreateTable table = new CatalogCommand.CreateTable(
                name,
                create.ifNotExists() != null ? SaveMode.IGNORE : SaveMode.ERROR_IF_EXISTS,
                columns,
                clauses,
                create.query() == null ? null : QueryBuilder.query(create.query()));
        return create.REPLACE() == null ? table : new CatalogCommand.ReplaceTable(table, create.CREATE() != null);
    }

    private static TableClauses clauses(List<TableClauseContext> clauses) {
        MultipartNameContext provider = once(clauses, clause -> clause.provider);
        Map<String, String> options =
                ClauseBuilder.options(once(clauses, clause -> clause.OPTIONS() == null ? null : clause.optionList()));
        String path = options.remove("path");
        LocationContext location = once(clauses, TableClauseContext::location);
        if (path != null && location != null) {
            throw error("DUPLICATE_CLAUSES", "Give a LOCATION or the option `path`, not both.", location);
        }
        Map<String, String> properties = ClauseBuilder.tableProperties(
                once(clauses, clause -> clause.TBLPROPERTIES() == null ? null : clause.optionList()));
        String commentProperty = properties.remove("comment");
        CommentContext comment = once(clauses, TableClauseContext::comment);
        return new TableClauses(
                provider == null ? null : String.join(".", parts(provider)),
                path != null ? path : location(location),
                options,
                arrangement(clauses),
                comment == null ? commentProperty : comment(comment),
                ClauseBuilder.withCollation(properties, once(clauses, TableClauseContext::defaultCollation)));
    }

    private static Arrangement arrangement(List<TableClauseContext> clauses) {
        TableClauseContext partitioned = once(clauses, clause -> clause.PARTITIONED() == null ? null : clause);
        TableClauseContext clustered = once(clauses, clause -> clause.CLUSTER() == null ? null : clause);
        TableClauseContext bucketed = once(clauses, clause -> clause.buckets == null ? null : clause);
        if (bucketed != null && !bucketed.buckets.getText().matches("0*[1-9]\\d{0,4}")) {
            throw error("INVALID_BUCKET_COUNT", "A table has from 1 to 99999 buckets.", bucketed);
        }
        return new Arrangement(
                partitioned == null
                        ? List.of()
                        : partitioned.partitionColumn().stream()
                                .map(column -> name(column.name()))
                                .toList(),
                clustered == null ? List.of() : UpkeepBuilder.clustering(clustered.columnPaths()),
                bucketed == null ? List.of() : names(bucketed.nameList()),
                bucketed == null
                        ? List.of()
                        : bucketed.name().stream().map(NameBuilder::name).toList(),
                bucketed == null ? 0 : Integer.parseInt(bucketed.buckets.getText()));
    }
}
