package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.CatalogCommand.NameRows;
import dev.vonk.syntax.CatalogCommand.ViewScope;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.connect.proto.CachedRemoteRelation;
import org.apache.spark.connect.proto.CreateDataFrameViewCommand;
import org.apache.spark.connect.proto.WriteOperation;
import org.jspecify.annotations.Nullable;

/// The requests that do something at once, rather than describe rows.
final class Commands {
    private Commands() {}

    static org.apache.spark.connect.proto.@Nullable Relation run(
            org.apache.spark.connect.proto.Command command, Translation translation) {
        if (command.hasSqlCommand()) {
            return SqlText.run(command.getSqlCommand(), translation);
        }
        if (command.hasCheckpointCommand()) {
            Relation rows = translation.relation(command.getCheckpointCommand().getRelation());
            var _ = translation.observations().measure();
            var checkpoint = CachedRemoteRelation.newBuilder()
                    .setRelationId(translation.session.checkpoint(rows, translation.job));
            return org.apache.spark.connect.proto.Relation.newBuilder()
                    .setCachedRemoteRelation(checkpoint)
                    .build();
        }
        if (command.hasRemoveCachedRemoteRelationCommand()) {
            translation
                    .session
                    .checkpoints()
                    .remove(command.getRemoveCachedRemoteRelationCommand()
                            .getRelation()
                            .getRelationId());
            return null;
        }
        Command translated = translate(command, translation);
        if (!command.hasCreateDataframeView()) {
            var _ = translation.observations().measure();
        }
        translation.session.run(translated, translation.job);
        return null;
    }

    private static Command translate(org.apache.spark.connect.proto.Command command, Translation translation) {
        return switch (command.getCommandTypeCase()) {
            case CREATE_DATAFRAME_VIEW -> createView(command.getCreateDataframeView(), translation);
            case WRITE_OPERATION -> write(command.getWriteOperation(), translation);
            case WRITE_OPERATION_V2 -> TableWrites.writeTo(command.getWriteOperationV2(), translation);
            case REGISTER_FUNCTION -> throw VonkException.unsupported("user-defined functions");
            case REGISTER_TABLE_FUNCTION -> throw VonkException.unsupported("user-defined table functions");
            case REGISTER_DATA_SOURCE -> throw VonkException.unsupported("Python data sources");
            case WRITE_STREAM_OPERATION_START,
                    STREAMING_QUERY_COMMAND,
                    STREAMING_QUERY_MANAGER_COMMAND,
                    STREAMING_QUERY_LISTENER_BUS_COMMAND -> throw VonkException.unsupported("Structured Streaming");
            case ML_COMMAND -> throw VonkException.unsupported("MLlib");
            case PIPELINE_COMMAND -> throw VonkException.unsupported("declarative pipelines");
            case EXTENSION ->
                throw VonkException.unsupported(
                        "the extension " + command.getExtension().getTypeUrl());
            default -> throw Refusals.unsupported("command", command.getCommandTypeCase());
        };
    }

    private static Command createView(CreateDataFrameViewCommand view, Translation translation) {
        return new NameRows(
                        SqlParser.multipartName(view.getName()),
                        view.getIsGlobal() ? ViewScope.GLOBAL : ViewScope.SESSION,
                        view.getReplace(),
                        translation.relation(view.getInput()))
                .command();
    }

    private static Command write(WriteOperation write, Translation translation) {
        Refusals.refuseIf(write.getWithSchemaEvolution(), "schema evolution");
        Command.SaveMode mode = switch (write.getMode()) {
            case SAVE_MODE_UNSPECIFIED, SAVE_MODE_ERROR_IF_EXISTS -> Command.SaveMode.ERROR_IF_EXISTS;
            case SAVE_MODE_APPEND -> Command.SaveMode.APPEND;
            case SAVE_MODE_OVERWRITE -> Command.SaveMode.OVERWRITE;
            case SAVE_MODE_IGNORE -> Command.SaveMode.IGNORE;
            case UNRECOGNIZED -> throw Refusals.invalid("it names no known save mode");
        };
        if (write.hasTable()) {
            return TableWrites.save(write, mode, translation);
        }
        Refusals.refuseIf(write.hasBucketBy() || write.getSortColumnNamesCount() > 0, "bucketBy and sortBy");
        Map<String, String> options = new HashMap<>(write.getOptionsMap());
        String path = Sources.removePath(options);
        if (write.hasPath() && path != null) {
            throw Sources.pathGivenTwice();
        }
        if (!write.hasPath() && path == null) {
            throw VonkException.unsupported(
                    "writing " + (write.hasSource() ? "the format " + write.getSource() + " " : "") + "with no path");
        }
        return new Command.Write(
                translation.relation(write.getInput()),
                write.hasSource() ? write.getSource() : null,
                Objects.requireNonNullElse(path, write.getPath()),
                mode,
                write.getPartitioningColumnsList(),
                options);
    }
}
