package dev.vonk.connect.translate;

import static dev.vonk.engine.command.Answers.flag;
import static dev.vonk.engine.command.Answers.optionalText;
import static dev.vonk.engine.command.Answers.row;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.Session;
import dev.vonk.engine.catalog.Database;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.Views;
import dev.vonk.engine.command.Answers;
import dev.vonk.engine.command.FunctionListings;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The listings that `spark.catalog` answers with. Clients read their columns by position.
final class CatalogRows {
    private static final Field NAMESPACE = new Field("namespace", new ArrayType(StringType.STRING, true), true);

    private CatalogRows() {}

    static Relation databases(Stream<Database> databases) {
        return Answers.table(
                List.of(
                        optionalText("name"),
                        optionalText("catalog"),
                        optionalText("description"),
                        optionalText("locationUri")),
                databases.map(database -> row(
                        database.name(),
                        QualifiedName.CATALOG,
                        database.comment(),
                        database.location().qualified())));
    }

    static Relation tables(Stream<Entry> entries) {
        return Answers.table(
                List.of(
                        optionalText("name"),
                        optionalText("catalog"),
                        NAMESPACE,
                        optionalText("description"),
                        optionalText("tableType"),
                        flag("isTemporary")),
                entries.map(entry -> {
                    QualifiedName name = entry.name();
                    List<?> namespace = name.database().isEmpty() ? List.of() : row(name.database());
                    return row(
                            name.name(),
                            name.isTemporary() ? null : QualifiedName.CATALOG,
                            namespace,
                            entry.comment(),
                            entry.type(),
                            name.isTemporary());
                }));
    }

    static Relation columns(Entry entry, Session session) {
        Arrangement arrangement = entry.isTable() ? entry.storage().arrangement() : Arrangement.NONE;
        List<Field> fields =
                session.schema(new Relation.Named(entry.name().parts(), null)).fields();
        List<ColumnDefinition> columns = Views.currentColumns(entry, session.catalog());
        return Answers.table(
                List.of(
                        optionalText("name"),
                        optionalText("description"),
                        optionalText("dataType"),
                        flag("nullable"),
                        flag("isPartition"),
                        flag("isBucket"),
                        flag("isCluster")),
                IntStream.range(0, columns.size()).mapToObj(i -> {
                    ColumnDefinition column = columns.get(i);
                    return row(
                            column.name(),
                            column.comment(),
                            column.type().simpleName(),
                            fields.get(i).nullable(),
                            arrangement.partitionBy().contains(column.name()),
                            arrangement.bucketBy().contains(column.name()),
                            arrangement.clusterBy().contains(column.name()));
                }));
    }

    static Relation functions(Stream<FunctionListings.Listed> functions) {
        return Answers.table(
                List.of(
                        optionalText("name"),
                        optionalText("catalog"),
                        NAMESPACE,
                        optionalText("description"),
                        optionalText("className"),
                        flag("isTemporary")),
                functions.map(function -> {
                    QualifiedName name = function.name();
                    boolean stored = !name.isTemporary();
                    return row(
                            name.name(),
                            stored ? QualifiedName.CATALOG : null,
                            stored ? row(name.database()) : null,
                            function.usage(),
                            null,
                            !stored);
                }));
    }
}
