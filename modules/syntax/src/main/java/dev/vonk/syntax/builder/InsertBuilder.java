package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.NameBuilder.names;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.builder.Rules.unsupported;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.InsertTargetContext;
import dev.vonk.syntax.grammar.SqlGrammar.InsertsAfterSourceContext;
import dev.vonk.syntax.grammar.SqlGrammar.IntoDirectoryContext;
import dev.vonk.syntax.grammar.SqlGrammar.IntoTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectContext;
import dev.vonk.syntax.grammar.Substitute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// INSERT, in all its forms.
public final class InsertBuilder {
    private InsertBuilder() {}

    public static Command afterSource(InsertsAfterSourceContext statement) {
        if (statement.rowChange() != null) {
            return RowChangeBuilder.command(statement.rowChange(), QueryBuilder.definitions(statement.with()));
        }
        UnaryOperator<Relation> within =
                query -> statement.with() == null ? query : QueryBuilder.with(statement.with(), query);
        if (statement.insert() != null) {
            return insert(
                    statement.insert().insertTarget(),
                    within.apply(QueryBuilder.query(statement.insert().query())));
        }
        List<Command> inserts = new ArrayList<>();
        for (SelectContext select : statement.select()) {
            if (select.from() != null) {
                throw error(
                        "PARSE_SYNTAX_ERROR", "The FROM clause stands before the first INSERT already.", select.from());
            }

            inserts.add(insert(
                    statement.insertTarget(inserts.size()),
                    within.apply(QueryBuilder.select(select, SourceBuilder.from(statement.from())))));
        }
        return new CatalogCommand.Inserts(inserts).at(origin(statement));
    }

    static Command insert(InsertTargetContext target, Relation query) {
        return switch (target) {
            case IntoTableContext table -> {
                if (table.ifNotExists() != null && (table.INTO() != null || table.partition() == null)) {
                    throw error(
                            "INVALID_STATEMENT_OR_CLAUSE",
                            "IF NOT EXISTS is for INSERT OVERWRITE of a partition.",
                            table.ifNotExists());
                }
                yield new CatalogCommand.Insert(
                                parts(table.multipartName()),
                                table.OVERWRITE() != null || table.replaced != null,
                                ClauseBuilder.openPartition(table.partition()),
                                table.ifNotExists() != null,
                                table.nameList() == null ? List.of() : names(table.nameList()),
                                table.NAME() != null,
                                table.replaced == null
                                        ? Map.of()
                                        : Map.of("replaceWhere", Substitute.source(table.replaced)),
                                query,
                                ExpressionBuilder.optional(table.replaced))
                        .at(origin(table.multipartName()));
            }
            case IntoDirectoryContext directory -> {
                if (directory.provider == null) {
                    throw unsupported("Hive formats (INSERT OVERWRITE DIRECTORY with no USING)", directory);
                }
                if (parts(directory.provider).getLast().equalsIgnoreCase("delta")) {
                    throw VonkException.analysis(
                                    "DELTA_OPERATION_NOT_ALLOWED",
                                    "INSERT OVERWRITE DIRECTORY writes plain files, and makes no sense for Delta. Use CREATE OR REPLACE TABLE delta.`path` AS ...")
                            .at(origin(directory));
                }
                Map<String, String> options = ClauseBuilder.options(directory.optionList());
                String path = options.remove("path");
                if ((path == null) == (directory.string() == null)) {
                    throw error(
                            "INVALID_STATEMENT_OR_CLAUSE",
                            "Give the folder once: after DIRECTORY, or as the option `path`.",
                            directory);
                }
                yield new Command.Write(
                        query,
                        String.join(".", parts(directory.provider)),
                        path != null ? path : Strings.text(directory.string()),
                        SaveMode.OVERWRITE,
                        List.of(),
                        options);
            }
            default -> throw unhandled(target);
        };
    }
}
