package dev.vonk.connect.translate;

import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.FrameWrite;
import dev.vonk.syntax.FrameWrite.Action;
import org.apache.spark.connect.proto.WriteOperation;
import org.apache.spark.connect.proto.WriteOperation.SaveTable.TableSaveMethod;
import org.apache.spark.connect.proto.WriteOperationV2;

/// `write` and `writeTo`.
final class Writes {
    private Writes() {}

    static Command write(WriteOperation write, Translation translation) {
        Refusals.refuseIf(write.getWithSchemaEvolution(), "schema evolution");
        SaveMode mode = switch (write.getMode()) {
            case SAVE_MODE_UNSPECIFIED, SAVE_MODE_ERROR_IF_EXISTS -> SaveMode.ERROR_IF_EXISTS;
            case SAVE_MODE_APPEND -> SaveMode.APPEND;
            case SAVE_MODE_OVERWRITE -> SaveMode.OVERWRITE;
            case SAVE_MODE_IGNORE -> SaveMode.IGNORE;
            case UNRECOGNIZED -> throw Refusals.invalid("it names no known save mode");
        };
        FrameWrite frame = new FrameWrite(
                translation.relation(write.getInput()),
                write.hasSource() ? write.getSource() : null,
                write.getOptionsMap(),
                new Arrangement(
                        write.getPartitioningColumnsList(),
                        write.getClusteringColumnsList(),
                        write.getBucketBy().getBucketColumnNamesList(),
                        write.getSortColumnNamesList(),
                        write.getBucketBy().getNumBuckets()));
        if (!write.hasTable()) {
            return frame.save(write.hasPath() ? write.getPath() : null, mode);
        }
        return write.getTable().getSaveMethod() == TableSaveMethod.TABLE_SAVE_METHOD_INSERT_INTO
                ? frame.insertInto(write.getTable().getTableName(), mode)
                : frame.saveAsTable(write.getTable().getTableName(), mode);
    }

    static Command writeTo(WriteOperationV2 write, Translation translation) {
        Refusals.refuseIf(write.getWithSchemaEvolution(), "schema evolution");
        FrameWrite frame = new FrameWrite(
                translation.relation(write.getInput()),
                write.hasProvider() ? write.getProvider() : null,
                write.getOptionsMap(),
                FrameWrite.arrangement(
                        translation.expressions.all(write.getPartitioningColumnsList()),
                        write.getClusteringColumnsList()));
        if (write.getMode() == WriteOperationV2.Mode.MODE_OVERWRITE) {
            return frame.overwrite(write.getTableName(), translation.expressions.one(write.getOverwriteCondition()));
        }
        Action action = switch (write.getMode()) {
            case MODE_CREATE -> Action.CREATE;
            case MODE_REPLACE -> Action.REPLACE;
            case MODE_CREATE_OR_REPLACE -> Action.CREATE_OR_REPLACE;
            case MODE_APPEND -> Action.APPEND;
            case MODE_OVERWRITE_PARTITIONS -> Action.OVERWRITE_PARTITIONS;
            default -> throw Refusals.unsupported("writeTo call", write.getMode());
        };
        return frame.writeTo(write.getTableName(), action, write.getTablePropertiesMap());
    }
}
