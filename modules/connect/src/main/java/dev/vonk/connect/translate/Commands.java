package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.CatalogCommand.NameRows;
import dev.vonk.syntax.CatalogCommand.ViewScope;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import org.apache.spark.connect.proto.CachedRemoteRelation;
import org.apache.spark.connect.proto.CreateDataFrameViewCommand;
import org.jspecify.annotations.Nullable;

/// The requests that do something at once, rather than describe rows.
final class Commands {
    private Commands() {}

    static org.apache.spark.connect.proto.@Nullable Relation run(
            org.apache.spark.connect.proto.Command command, Translation translation) {
        if (command.hasSqlCommand()) {
            return SqlText.run(command.getSqlCommand(), translation);
        }
        if (translation.jvm.register(command) || translation.python.register(command)) {
            return null;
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
            case MERGE_INTO_TABLE_COMMAND -> Merges.merge(command.getMergeIntoTableCommand(), translation);
            case WRITE_OPERATION -> Writes.write(command.getWriteOperation(), translation);
            case WRITE_OPERATION_V2 -> Writes.writeTo(command.getWriteOperationV2(), translation);
            case REGISTER_DATA_SOURCE -> throw VonkException.unsupported("Python data sources");
            case WRITE_STREAM_OPERATION_START,
                    STREAMING_QUERY_COMMAND,
                    STREAMING_QUERY_MANAGER_COMMAND,
                    STREAMING_QUERY_LISTENER_BUS_COMMAND -> throw VonkException.unsupported("Structured Streaming");
            case ML_COMMAND -> throw VonkException.unsupported("MLlib");
            case PIPELINE_COMMAND -> throw VonkException.unsupported("declarative pipelines");
            case EXTENSION -> {
                if (!command.getExtension().getTypeUrl().endsWith(DeltaCalls.COMMAND)) {
                    throw VonkException.unsupported(
                            "the extension " + command.getExtension().getTypeUrl());
                }
                yield new DeltaCalls(translation).command(command.getExtension());
            }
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
}
