package dev.vonk.connect.translate;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.connect.proto.GetTable;
import org.apache.spark.connect.proto.ListColumns;
import org.apache.spark.connect.proto.ListTables;
import org.apache.spark.connect.proto.TableExists;
import org.jspecify.annotations.Nullable;

/// `spark.catalog`, over the one database that there is and the session's temporary views. Clients read the columns of
/// each answer by position.
final class CatalogCalls {
    private static final String CATALOG = "spark_catalog";
    private static final String DATABASE = "default";

    private CatalogCalls() {}

    static Relation answer(org.apache.spark.connect.proto.Catalog call, Session session) {
        return switch (call.getCatTypeCase()) {
            case CURRENT_CATALOG -> LocalData.single("value", StringType.STRING, Bytes.of(CATALOG));
            case CURRENT_DATABASE -> LocalData.single("value", StringType.STRING, Bytes.of(DATABASE));
            case DATABASE_EXISTS -> truth(isDatabase(call.getDatabaseExists().getDbName()));
            case TABLE_EXISTS -> {
                TableExists exists = call.getTableExists();
                yield truth(!exists.hasDbName()
                        && findView(exists.getTableName(), session).isPresent());
            }
            case DROP_TEMP_VIEW -> truth(session.dropView(call.getDropTempView().getViewName(), false));
            case LIST_TABLES -> listTables(call.getListTables(), session);
            case GET_TABLE -> {
                GetTable table = call.getGetTable();
                Refusals.refuseIf(table.hasDbName(), "tables in a database");
                yield describeViews(List.of(findView(table.getTableName(), session)
                        .orElseThrow(() -> VonkException.analysis(
                                "TABLE_OR_VIEW_NOT_FOUND",
                                "There is no table or view " + table.getTableName() + "."))));
            }
            case LIST_COLUMNS -> listColumns(call.getListColumns(), session);
            default -> throw Refusals.unsupported("catalog call", call.getCatTypeCase());
        };
    }

    private static Relation truth(boolean value) {
        return LocalData.single("value", SimpleType.BOOLEAN, value);
    }

    private static boolean isDatabase(String name) {
        String parts = String.join(".", SqlParser.multipartName(name));
        return parts.equalsIgnoreCase(DATABASE) || parts.equalsIgnoreCase(CATALOG + "." + DATABASE);
    }

    private static Optional<String> findView(String name, Session session) {
        List<String> parts = SqlParser.multipartName(name);
        boolean exactly = session.settings().get(Setting.CASE_SENSITIVE);
        return session.catalog().relationNames().stream()
                .filter(view -> parts.size() == 1
                        && (exactly ? view.equals(parts.getFirst()) : view.equalsIgnoreCase(parts.getFirst())))
                .findFirst();
    }

    private static Relation listTables(ListTables list, Session session) {
        Refusals.refuseIf(list.hasPattern(), "a pattern in listTables");
        if (list.hasDbName() && !isDatabase(list.getDbName())) {
            throw VonkException.analysis("SCHEMA_NOT_FOUND", "There is no database " + list.getDbName() + ".");
        }
        return describeViews(session.catalog().relationNames());
    }

    private static Relation describeViews(List<String> names) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String name : names) {
            rows.add(Arrays.<@Nullable Object>asList(
                    Bytes.of(name), null, List.of(), null, Bytes.of("TEMPORARY"), true));
        }
        Field namespace = new Field("namespace", new ArrayType(StringType.STRING, true), true);
        return LocalData.of(
                List.of(
                        text("name"),
                        text("catalog"),
                        namespace,
                        text("description"),
                        text("tableType"),
                        flag("isTemporary")),
                rows);
    }

    private static Relation listColumns(ListColumns list, Session session) {
        Refusals.refuseIf(list.hasDbName(), "tables in a database");
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Field column : session.schema(new Relation.Named(SqlParser.multipartName(list.getTableName()), null))
                .fields()) {
            Bytes type = Bytes.of(catalogName(column.type()));
            rows.add(Arrays.<@Nullable Object>asList(
                    Bytes.of(column.name()), null, type, column.nullable(), false, false, false));
        }
        return LocalData.of(
                List.of(
                        text("name"),
                        text("description"),
                        text("dataType"),
                        flag("nullable"),
                        flag("isPartition"),
                        flag("isBucket"),
                        flag("isCluster")),
                rows);
    }

    private static String catalogName(DataType type) {
        return switch (type) {
            case ArrayType array -> "array<" + catalogName(array.element()) + ">";
            case MapType map -> "map<" + catalogName(map.key()) + "," + catalogName(map.value()) + ">";
            case StructType struct ->
                "struct<"
                        + String.join(
                                ",",
                                struct.fields().stream()
                                        .map(field -> field.name() + ":" + catalogName(field.type()))
                                        .toList())
                        + ">";
            default -> type.sql().toLowerCase(Locale.ROOT);
        };
    }

    private static Field text(String name) {
        return new Field(name, StringType.STRING, true);
    }

    private static Field flag(String name) {
        return new Field(name, SimpleType.BOOLEAN, false);
    }
}
