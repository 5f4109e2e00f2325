package dev.vonk.syntax.builder;

import static dev.vonk.data.type.Names.quote;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.grammar.Substitute.source;
import static dev.vonk.syntax.grammar.Tokens.lowerCase;
import static dev.vonk.syntax.grammar.Tokens.upperCase;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.Collation;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.PartitionValue;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.grammar.SqlGrammar.AsOfContext;
import dev.vonk.syntax.grammar.SqlGrammar.ColumnOptionContext;
import dev.vonk.syntax.grammar.SqlGrammar.ColumnsContext;
import dev.vonk.syntax.grammar.SqlGrammar.CommentContext;
import dev.vonk.syntax.grammar.SqlGrammar.DefaultCollationContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExpressionContext;
import dev.vonk.syntax.grammar.SqlGrammar.InDatabaseContext;
import dev.vonk.syntax.grammar.SqlGrammar.LocationContext;
import dev.vonk.syntax.grammar.SqlGrammar.OptionContext;
import dev.vonk.syntax.grammar.SqlGrammar.OptionKeyContext;
import dev.vonk.syntax.grammar.SqlGrammar.OptionListContext;
import dev.vonk.syntax.grammar.SqlGrammar.PartitionContext;
import dev.vonk.syntax.grammar.SqlGrammar.PartitionValueContext;
import dev.vonk.syntax.grammar.SqlGrammar.StringContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableColumnContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// The pieces that several commands on the catalog share.
final class ClauseBuilder {
    private static final Set<String> RESERVED_FOR_TABLES =
            Set.of("provider", "location", "owner", "external", "table_type", CatalogCommand.COLLATION);
    private static final Set<String> RESERVED_FOR_DATABASES = Set.of("location", "owner");

    private ClauseBuilder() {}

    static Map<String, String> options(@Nullable OptionListContext list) {
        Map<String, String> options = new HashMap<>();
        for (OptionContext option : list == null ? List.<OptionContext>of() : list.option()) {
            String key = key(option.optionKey());
            if (option.plain == null && option.string() == null) {
                throw error("INVALID_SQL_SYNTAX.OPTION_IS_INVALID", quote(key) + " needs a value.", option);
            }
            String value = option.plain != null ? lowerCase(option.plain) : Strings.text(option.string());
            if (options.put(key.equalsIgnoreCase("path") ? "path" : key, value) != null) {
                throw error("DUPLICATE_KEY", quote(key) + " is given twice.", option);
            }
        }
        return options;
    }

    static List<String> keys(OptionListContext list) {
        for (OptionContext option : list.option()) {
            if (option.plain != null || option.string() != null) {
                throw error("INVALID_SQL_SYNTAX.OPTION_IS_INVALID", "UNSET takes keys with no values.", option);
            }
        }
        return list.option().stream().map(option -> key(option.optionKey())).toList();
    }

    static String key(OptionKeyContext key) {
        return key.multipartName() == null
                ? Strings.unquote(key.start.getText())
                : String.join(".", parts(key.multipartName()));
    }

    static Map<String, String> tableProperties(@Nullable OptionListContext list) {
        return properties(list, RESERVED_FOR_TABLES, "UNSUPPORTED_FEATURE.SET_TABLE_PROPERTY");
    }

    static Map<String, String> databaseProperties(@Nullable OptionListContext list) {
        return properties(list, RESERVED_FOR_DATABASES, "UNSUPPORTED_FEATURE.SET_NAMESPACE_PROPERTY");
    }

    private static Map<String, String> properties(
            @Nullable OptionListContext list, Set<String> reserved, String condition) {
        Map<String, String> properties = options(list);
        for (String key : properties.keySet()) {
            if (reserved.contains(key)) {
                throw error(condition, "The property " + quote(key) + " is reserved.", requireNonNull(list));
            }
        }
        return properties;
    }

    /// The part of the one clause that has it, among clauses that may come in any order.
    static <C extends ParserRuleContext, P> @Nullable P once(List<C> clauses, Function<C, @Nullable P> part) {
        P found = null;
        for (C clause : clauses) {
            P each = part.apply(clause);
            if (each != null && found != null) {
                throw error("DUPLICATE_CLAUSES", upperCase(clause.start) + " is given twice.", clause);
            }
            found = each == null ? found : each;
        }
        return found;
    }

    static @Nullable String text(@Nullable StringContext string) {
        return string == null ? null : Strings.text(string);
    }

    static @Nullable String comment(@Nullable CommentContext comment) {
        return comment == null ? null : Strings.text(comment.string());
    }

    static @Nullable String location(@Nullable LocationContext location) {
        return location == null ? null : Strings.text(location.string());
    }

    static Map<String, String> withCollation(
            Map<String, String> properties, @Nullable DefaultCollationContext collation) {
        Map<String, String> all = new HashMap<>(properties);
        if (collation != null) {
            all.put(
                    CatalogCommand.COLLATION,
                    Collation.named(name(collation.name())).name());
        }
        return all;
    }

    static List<String> database(@Nullable InDatabaseContext database) {
        return database == null ? List.of() : parts(database.multipartName());
    }

    /// What a CREATE does if its object exists.
    static SaveMode saveMode(boolean orReplace, boolean ifNotExists) {
        return orReplace ? SaveMode.OVERWRITE : ifNotExists ? SaveMode.IGNORE : SaveMode.ERROR_IF_EXISTS;
    }

    /// That of `VERSION AS OF`.
    static String version(AsOfContext asOf) {
        return asOf.string() == null ? asOf.INTEGER_LITERAL().getText() : Strings.text(asOf.string());
    }

    /// As in INSERT, where a column may come with no value.
    static List<PartitionValue> openPartition(@Nullable PartitionContext partition) {
        List<PartitionValue> values = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (PartitionValueContext item :
                partition == null ? List.<PartitionValueContext>of() : partition.partitionValue()) {
            String column = name(item.name());
            if (!seen.add(column.toLowerCase(Locale.ROOT))) {
                throw error("DUPLICATE_KEY", quote(column) + " is given twice.", item);
            }
            values.add(
                    new PartitionValue(column, item.literal() == null ? null : LiteralBuilder.literal(item.literal())));
        }
        return values;
    }

    static List<PartitionValue> partition(@Nullable PartitionContext partition) {
        List<PartitionValue> values = openPartition(partition);
        for (PartitionValue value : values) {
            if (value.value() == null) {
                throw error(
                        "INVALID_SQL_SYNTAX.EMPTY_PARTITION_VALUE",
                        quote(value.column()) + " needs a value.",
                        requireNonNull(partition));
            }
        }
        return values;
    }

    static List<ColumnDefinition> columns(@Nullable ColumnsContext columns) {
        return columns == null
                ? List.of()
                : columns.tableColumn().stream().map(ClauseBuilder::column).toList();
    }

    private static ColumnDefinition column(TableColumnContext column) {
        if (column.multipartName().name().size() > 1) {
            throw error(
                    "PARSE_SYNTAX_ERROR", "Syntax error: a column's name has one part here.", column.multipartName());
        }
        return field(column);
    }

    /// Under the last part of its name.
    static ColumnDefinition field(TableColumnContext column) {
        ExpressionContext generation = once(column.columnOption(), option -> option.generation);
        ExpressionContext defaultValue = once(column.columnOption(), option -> option.fallback);
        return new ColumnDefinition(
                parts(column.multipartName()).getLast(),
                TypeBuilder.declared(column.type()),
                comment(once(column.columnOption(), ColumnOptionContext::comment)),
                defaultValue == null ? null : source(defaultValue),
                column.columnOption().stream().anyMatch(option -> option.NOT() != null),
                generation == null ? null : source(generation));
    }
}
