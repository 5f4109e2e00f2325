package dev.vonk.connect.translate;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.WriteOperation;
import org.apache.spark.connect.proto.WriteOperation.SaveTable.TableSaveMethod;
import org.apache.spark.connect.proto.WriteOperationV2;
import org.jspecify.annotations.Nullable;

/// `saveAsTable`, `insertInto` and `writeTo`.
final class TableWrites {
    private TableWrites() {}

    static Command save(WriteOperation write, SaveMode mode, Translation translation) {
        List<String> name = SqlParser.multipartName(write.getTable().getTableName());
        Relation rows = translation.relation(write.getInput());
        Arrangement arrangement = new Arrangement(
                write.getPartitioningColumnsList(),
                write.getClusteringColumnsList(),
                write.getBucketBy().getBucketColumnNamesList(),
                write.getSortColumnNamesList(),
                write.getBucketBy().getNumBuckets());
        if (write.getTable().getSaveMethod() != TableSaveMethod.TABLE_SAVE_METHOD_INSERT_INTO) {
            return create(
                    name,
                    mode,
                    write.hasSource() ? write.getSource() : null,
                    write.getOptionsMap(),
                    arrangement,
                    Map.of(),
                    rows);
        } else if (!arrangement.equals(Arrangement.NONE)) {
            throw analysis(
                    "TABLE_LAYOUT_MISMATCH",
                    "insertInto uses the table's own layout, so it takes no partitionBy, bucketBy or clusterBy.");
        }
        return new Insert(
                        name,
                        mode == SaveMode.OVERWRITE,
                        List.of(),
                        false,
                        List.of(),
                        false,
                        write.getOptionsMap(),
                        rows)
                .command();
    }

    static Command writeTo(WriteOperationV2 write, Translation translation) {
        Refusals.refuseIf(write.getWithSchemaEvolution(), "schema evolution");
        List<String> name = SqlParser.multipartName(write.getTableName());
        Relation rows = translation.relation(write.getInput());
        Map<String, String> options = new HashMap<>(write.getOptionsMap());
        return switch (write.getMode()) {
            case MODE_CREATE -> {
                List<String> partitionBy = write.getPartitioningColumnsList().stream()
                        .map(TableWrites::column)
                        .toList();
                Arrangement arrangement =
                        new Arrangement(partitionBy, write.getClusteringColumnsList(), List.of(), List.of(), 0);
                yield create(
                        name,
                        SaveMode.ERROR_IF_EXISTS,
                        write.hasProvider() ? write.getProvider() : null,
                        options,
                        arrangement,
                        write.getTablePropertiesMap(),
                        rows);
            }
            case MODE_APPEND -> new Insert(name, false, List.of(), false, List.of(), true, options, rows).command();
            case MODE_OVERWRITE_PARTITIONS -> {
                options.put("partitionOverwriteMode", "dynamic");
                yield new Insert(name, true, List.of(), false, List.of(), true, options, rows).command();
            }
            default -> throw Refusals.unsupported("writeTo call", write.getMode());
        };
    }

    private static Command create(
            List<String> name,
            SaveMode mode,
            @Nullable String provider,
            Map<String, String> given,
            Arrangement arrangement,
            Map<String, String> properties,
            Relation rows) {
        Map<String, String> options = new HashMap<>(given);
        String path = Sources.removePath(options);
        return new CreateTable(
                        name,
                        mode,
                        List.of(),
                        new TableClauses(provider, path, options, arrangement, null, properties),
                        rows)
                .command();
    }

    private static String column(Expression expression) {
        Refusals.refuseIf(!expression.hasUnresolvedAttribute(), "partition transforms");
        return String.join(
                ".", SqlParser.multipartName(expression.getUnresolvedAttribute().getUnparsedIdentifier()));
    }
}
