package dev.vonk.connect.service;

import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.translate.Refusals;
import dev.vonk.connect.translate.Translation;
import dev.vonk.connect.translate.Types;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SchemaTree;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Relation;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.AnalyzePlanResponse;

/// Answers the questions about a plan that need no job.
final class AnalyzeCall {
    /// The release of Spark whose answers Vonk gives. Libraries choose their code paths by it.
    private static final String SPARK_VERSION = "4.1.2";

    private AnalyzeCall() {}

    static AnalyzePlanResponse answer(AnalyzePlanRequest request, ClientSession client) {
        Session session = client.engineSession();
        Translation translation = new Translation(session, client.uploads(), new Job());
        AnalyzePlanResponse.Builder response = AnalyzePlanResponse.newBuilder()
                .setSessionId(client.id())
                .setServerSideSessionId(client.serverSideId());
        switch (request.getAnalyzeCase()) {
            case SCHEMA -> {
                StructType schema =
                        session.schema(translation.plan(request.getSchema().getPlan()));
                response.setSchema(AnalyzePlanResponse.Schema.newBuilder().setSchema(Types.toProto(schema)));
            }
            case TREE_STRING -> {
                StructType schema =
                        session.schema(translation.plan(request.getTreeString().getPlan()));
                response.setTreeString(AnalyzePlanResponse.TreeString.newBuilder()
                        .setTreeString(
                                SchemaTree.print(schema, request.getTreeString().getLevel())));
            }
            case EXPLAIN -> {
                AnalyzePlanRequest.Explain explain = request.getExplain();
                response.setExplain(AnalyzePlanResponse.Explain.newBuilder()
                        .setExplainString(session.explain(translation.plan(explain.getPlan()), isExtended(explain))));
            }
            case IS_LOCAL ->
                response.setIsLocal(AnalyzePlanResponse.IsLocal.newBuilder()
                        .setIsLocal(
                                isLocal(translation.plan(request.getIsLocal().getPlan()))));
            case IS_STREAMING -> {
                // Translation refuses every stream, so a plan that passes it is none.
                session.schema(translation.plan(request.getIsStreaming().getPlan()));
                response.setIsStreaming(AnalyzePlanResponse.IsStreaming.getDefaultInstance());
            }
            case SPARK_VERSION ->
                response.setSparkVersion(
                        AnalyzePlanResponse.SparkVersion.newBuilder().setVersion(SPARK_VERSION));
            case DDL_PARSE ->
                response.setDdlParse(AnalyzePlanResponse.DDLParse.newBuilder()
                        .setParsed(
                                Types.toProto(Types.parse(request.getDdlParse().getDdlString()))));
            case PERSIST, UNPERSIST, GET_STORAGE_LEVEL ->
                throw VonkException.unsupported("cache, persist, unpersist and storage levels");
            default -> throw Refusals.unsupported("analysis", request.getAnalyzeCase());
        }
        return response.build();
    }

    private static boolean isExtended(AnalyzePlanRequest.Explain explain) {
        return switch (explain.getExplainMode()) {
            case EXPLAIN_MODE_SIMPLE, EXPLAIN_MODE_FORMATTED -> false;
            case EXPLAIN_MODE_EXTENDED, EXPLAIN_MODE_COST -> true;
            case EXPLAIN_MODE_CODEGEN -> throw VonkException.unsupported("the explain mode codegen");
            default -> throw Refusals.invalid("it names no explain mode");
        };
    }

    private static boolean isLocal(Relation relation) {
        return switch (Translation.untagged(relation)) {
            case Relation.Local _ -> true;
            case Relation.ToDf renamed -> isLocal(renamed.input());
            default -> false;
        };
    }
}
