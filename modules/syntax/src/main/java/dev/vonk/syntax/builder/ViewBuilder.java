package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ClauseBuilder.comment;
import static dev.vonk.syntax.builder.ClauseBuilder.once;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.SchemaBinding;
import dev.vonk.syntax.CatalogCommand.ViewColumn;
import dev.vonk.syntax.CatalogCommand.ViewScope;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.MultipartNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.OptionListContext;
import dev.vonk.syntax.grammar.SqlGrammar.SchemaBindingContext;
import dev.vonk.syntax.grammar.SqlGrammar.ViewClauseContext;
import dev.vonk.syntax.grammar.SqlGrammar.ViewOfFilesContext;
import dev.vonk.syntax.grammar.SqlGrammar.ViewOfQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.ViewStatementContext;
import dev.vonk.syntax.grammar.Substitute;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// CREATE VIEW.
final class ViewBuilder {
    private ViewBuilder() {}

    static CatalogCommand statement(ViewStatementContext statement) {
        return switch (statement) {
            case ViewOfQueryContext view -> ofQuery(view);
            case ViewOfFilesContext view -> {
                Map<String, String> options = ClauseBuilder.options(view.optionList());
                String path = options.remove("path");
                yield new CatalogCommand.NameRows(
                        temporaryName(view.multipartName(0)),
                        view.GLOBAL() != null ? ViewScope.GLOBAL : ViewScope.SESSION,
                        view.REPLACE() != null,
                        files(
                                String.join(".", parts(view.provider)),
                                path,
                                options,
                                ClauseBuilder.columns(view.columns())));
            }
            default -> throw unhandled(statement);
        };
    }

    static Relation files(
            String format, @Nullable String path, Map<String, String> options, List<ColumnDefinition> columns) {
        if (columns.stream().anyMatch(column -> !column.type().lengths().isEmpty() || column.defaultValue() != null)) {
            throw VonkException.unsupported("CHAR, VARCHAR and DEFAULT in a temporary view of files");
        }
        List<Field> fields = columns.stream()
                .map(column -> new Field(column.name(), column.type().type(), true).withComment(column.comment()))
                .toList();
        return new Relation.Read(
                format,
                path == null ? List.of() : List.of(path),
                Map.copyOf(options),
                fields.isEmpty() ? null : new StructType(fields));
    }

    static SchemaBinding binding(@Nullable SchemaBindingContext binding) {
        if (binding == null) {
            return Dialect.get(Setting.VIEWS_CAST_COLUMNS) ? SchemaBinding.COMPENSATION : SchemaBinding.BINDING;
        }
        return binding.TYPE() != null ? SchemaBinding.TYPE_EVOLUTION : SchemaBinding.valueOf(upperCase(binding.stop));
    }

    private static CatalogCommand ofQuery(ViewOfQueryContext view) {
        List<ViewClauseContext> clauses = view.viewClause();
        SchemaBindingContext binding = once(clauses, ViewClauseContext::schemaBinding);
        OptionListContext properties = once(clauses, ViewClauseContext::optionList);
        boolean temporary = view.temporary() != null;
        if (view.ifNotExists() != null && (temporary || view.REPLACE() != null)) {
            throw error(
                    "INVALID_STATEMENT_OR_CLAUSE",
                    "IF NOT EXISTS goes with neither OR REPLACE nor TEMPORARY.",
                    view.ifNotExists());
        }
        if (temporary && binding != null) {
            throw error(
                    "UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE",
                    "A temporary view takes no WITH SCHEMA.",
                    binding);
        }
        if (temporary && properties != null) {
            throw error("INVALID_STATEMENT_OR_CLAUSE", "A temporary view has no properties.", properties);
        }
        return new CatalogCommand.CreateView(
                temporary ? temporaryName(view.multipartName()) : parts(view.multipartName()),
                !temporary ? ViewScope.PERSISTENT : view.GLOBAL() != null ? ViewScope.GLOBAL : ViewScope.SESSION,
                ClauseBuilder.saveMode(view.REPLACE() != null, view.ifNotExists() != null),
                view.viewColumn().stream()
                        .map(column -> new ViewColumn(name(column.name()), comment(column.comment())))
                        .toList(),
                comment(once(clauses, ViewClauseContext::comment)),
                ClauseBuilder.withCollation(
                        ClauseBuilder.tableProperties(properties), once(clauses, ViewClauseContext::defaultCollation)),
                binding(binding),
                Substitute.source(view.query()),
                QueryBuilder.query(view.query()));
    }

    private static List<String> temporaryName(MultipartNameContext name) {
        if (name.name().size() > 1) {
            throw error("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "A temporary view's name has only one part.", name);
        }
        return parts(name);
    }
}
