package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ClauseBuilder.comment;
import static dev.vonk.syntax.builder.ClauseBuilder.location;
import static dev.vonk.syntax.builder.ClauseBuilder.once;
import static dev.vonk.syntax.builder.ClauseBuilder.partition;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.Alteration;
import dev.vonk.syntax.Alteration.ColumnChange;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.grammar.SqlGrammar.AddColumnsContext;
import dev.vonk.syntax.grammar.SqlGrammar.AddConstraintContext;
import dev.vonk.syntax.grammar.SqlGrammar.AddPartitionsContext;
import dev.vonk.syntax.grammar.SqlGrammar.AlterationContext;
import dev.vonk.syntax.grammar.SqlGrammar.ChangeColumnsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ColumnChangeContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropColumnsContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropConstraintContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropPartitionsContext;
import dev.vonk.syntax.grammar.SqlGrammar.NameContext;
import dev.vonk.syntax.grammar.SqlGrammar.RecoverPartitionsContext;
import dev.vonk.syntax.grammar.SqlGrammar.RenameColumnContext;
import dev.vonk.syntax.grammar.SqlGrammar.RenameContext;
import dev.vonk.syntax.grammar.SqlGrammar.RenamePartitionContext;
import dev.vonk.syntax.grammar.SqlGrammar.ReplaceColumnsContext;
import dev.vonk.syntax.grammar.SqlGrammar.RestateColumnContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetBindingContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetClusteringContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetCollationContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetLocationContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetOptionsContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetPropertiesContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableColumnContext;
import dev.vonk.syntax.grammar.SqlGrammar.UnsetPropertiesContext;
import dev.vonk.syntax.grammar.Substitute;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/// What follows the name in ALTER TABLE and ALTER VIEW.
final class AlterationBuilder {
    private AlterationBuilder() {}

    static Alteration alteration(AlterationContext alteration) {
        return switch (alteration) {
            case RenameContext rename -> new Alteration.Rename(parts(rename.multipartName()));
            case SetPropertiesContext set ->
                new Alteration.SetProperties(ClauseBuilder.tableProperties(set.optionList()));
            case UnsetPropertiesContext unset -> new Alteration.UnsetProperties(ClauseBuilder.keys(unset.optionList()));
            case SetOptionsContext set -> new Alteration.SetOptions(ClauseBuilder.options(set.optionList()));
            case SetLocationContext set ->
                set.partition() == null
                        ? new Alteration.SetLocation(Strings.text(set.location().string()))
                        : new Alteration.SetPartitionLocation(
                                partition(set.partition()),
                                Strings.text(set.location().string()));
            case AddPartitionsContext add ->
                new Alteration.AddPartitions(
                        add.locatedPartition().stream()
                                .map(each -> new Alteration.LocatedPartition(
                                        partition(each.partition()), location(each.location())))
                                .toList(),
                        add.ifNotExists() != null);
            case DropPartitionsContext drop ->
                new Alteration.DropPartitions(
                        drop.partition().stream().map(ClauseBuilder::partition).toList(), drop.ifExists() != null);
            case RenamePartitionContext rename ->
                new Alteration.RenamePartition(partition(rename.partition(0)), partition(rename.partition(1)));
            case RecoverPartitionsContext _ -> new Alteration.RecoverPartitions(true, false);
            case AddColumnsContext add ->
                new Alteration.AddColumns(add.columns().tableColumn().stream()
                        .map(AlterationBuilder::newColumn)
                        .toList());
            case ChangeColumnsContext change ->
                new Alteration.ChangeColumns(change.columnChange().stream()
                        .map(AlterationBuilder::columnChange)
                        .toList());
            case RestateColumnContext restate -> {
                Alteration.NewColumn restated = newColumn(restate.tableColumn());
                ColumnDefinition column = restated.definition();
                List<String> name = parts(restate.multipartName());
                if (!column.name().equalsIgnoreCase(name.getLast())) {
                    throw VonkException.analysis(
                                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                                    "CHANGE COLUMN keeps the column's name. Use RENAME COLUMN.")
                            .at(origin(restate));
                }
                yield new Alteration.ChangeColumns(List.of(new ColumnChange(
                        name,
                        column.type(),
                        column.comment(),
                        column.defaultValue(),
                        column.notNull() ? false : null,
                        restated.position())));
            }
            case RenameColumnContext rename ->
                new Alteration.RenameColumn(parts(rename.multipartName()), name(rename.name()));
            case DropColumnsContext drop ->
                new Alteration.DropColumns(
                        drop.multipartName().stream().map(NameBuilder::parts).toList(), drop.ifExists() != null);
            case ReplaceColumnsContext replace ->
                new Alteration.ReplaceColumns(ClauseBuilder.columns(replace.columns()));
            case AddConstraintContext add -> new Alteration.AddConstraint(name(add.name()), spaced(add.expression()));
            case DropConstraintContext drop ->
                new Alteration.DropConstraint(name(drop.name()), drop.ifExists() != null);
            case SetClusteringContext set -> new Alteration.SetClustering(UpkeepBuilder.clustering(set.columnPaths()));
            case SetCollationContext set ->
                new Alteration.SetProperties(ClauseBuilder.withCollation(Map.of(), set.defaultCollation()));
            case SetBindingContext set -> new Alteration.SetBinding(ViewBuilder.binding(set.schemaBinding()));
            case SetQueryContext set ->
                new Alteration.SetQuery(Substitute.source(set.query()), QueryBuilder.query(set.query()));
            default -> throw unhandled(alteration);
        };
    }

    /// A constraint as Delta stores it: its tokens, a space apart. The two that make `>>` stay together.
    private static String spaced(ParseTree tree) {
        return tree.getChildCount() == 0
                ? tree.getText()
                : IntStream.range(0, tree.getChildCount())
                        .mapToObj(i -> spaced(tree.getChild(i)))
                        .reduce((left, right) -> left + (left.endsWith(">") && right.equals(">") ? "" : " ") + right)
                        .orElseThrow();
    }

    private static Alteration.NewColumn newColumn(TableColumnContext column) {
        List<String> name = parts(column.multipartName());
        return new Alteration.NewColumn(
                name.subList(0, name.size() - 1),
                ClauseBuilder.field(column),
                once(
                        column.columnOption(),
                        option -> position(option.FIRST() != null, option.AFTER() == null ? null : option.name())));
    }

    private static ColumnChange columnChange(ColumnChangeContext change) {
        return new ColumnChange(
                parts(change.multipartName()),
                change.type() == null ? null : TypeBuilder.declared(change.type()),
                comment(change.comment()),
                change.expression() != null
                        ? Substitute.source(change.expression())
                        : change.DEFAULT() != null ? "" : null,
                change.NOT() == null ? null : change.DROP() != null,
                position(change.FIRST() != null, change.name()));
    }

    private static Alteration.@Nullable Position position(boolean first, @Nullable NameContext after) {
        return after != null ? new Alteration.Position(name(after)) : first ? new Alteration.Position(null) : null;
    }
}
