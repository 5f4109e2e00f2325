package dev.vonk.connect.service;

import static java.util.stream.Collectors.joining;

import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.translate.Refusals;
import dev.vonk.connect.translate.StorageLevels;
import dev.vonk.connect.translate.Translation;
import dev.vonk.connect.translate.Types;
import dev.vonk.data.Setting;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SchemaTree;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.frame.PlanCache.Level;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.AnalyzePlanResponse;
import org.apache.spark.connect.proto.Plan;

/// Answers the questions about a plan that need no job.
final class AnalyzeCall {
    private AnalyzeCall() {}

    static AnalyzePlanResponse answer(AnalyzePlanRequest request, ClientSession client) {
        Session session = client.engineSession();
        Translation translation = new Translation(session, client.state(), new Job());
        AnalyzePlanResponse.Builder response = AnalyzePlanResponse.newBuilder()
                .setSessionId(client.id())
                .setServerSideSessionId(client.serverSideId());
        Function<Plan, LogicalPlan> analyze = plan -> session.analyze(translation.plan(plan));
        switch (request.getAnalyzeCase()) {
            case SCHEMA -> {
                if (session.settings().get(Setting.KEEPS_VIEWS)) {
                    client.state()
                            .pinnedViews()
                            .pin(request.getSchema().getPlan().getRoot(), session);
                }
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
                        .setExplainString(
                                session.explain(translation.plan(explain.getPlan()), mode(explain), new Job())));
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
                response.setSparkVersion(AnalyzePlanResponse.SparkVersion.newBuilder()
                        .setVersion(session.settings().runtime().spark().version()));
            case DDL_PARSE ->
                response.setDdlParse(AnalyzePlanResponse.DDLParse.newBuilder()
                        .setParsed(Types.toProto(SqlParser.under(
                                session.settings(),
                                () -> Types.parse(request.getDdlParse().getDdlString())))));
            case PERSIST -> {
                var persist = request.getPersist();
                session.cache()
                        .add(
                                analyze.apply(rooted(persist.getRelation())),
                                persist.hasStorageLevel()
                                        ? StorageLevels.fromProto(persist.getStorageLevel())
                                        : Level.DEFAULT);
                translation.notePersisted(true);
                response.setPersist(AnalyzePlanResponse.Persist.getDefaultInstance());
            }
            case UNPERSIST -> {
                session.cache()
                        .remove(analyze.apply(rooted(request.getUnpersist().getRelation())));
                translation.notePersisted(false);
                response.setUnpersist(AnalyzePlanResponse.Unpersist.getDefaultInstance());
            }
            case GET_STORAGE_LEVEL -> {
                Level level = session.cache()
                        .level(analyze.apply(rooted(request.getGetStorageLevel().getRelation())));
                response.setGetStorageLevel(
                        AnalyzePlanResponse.GetStorageLevel.newBuilder().setStorageLevel(StorageLevels.toProto(level)));
            }
            case SAME_SEMANTICS -> {
                LogicalPlan one = FreshColumns.canonical(
                        analyze.apply(request.getSameSemantics().getTargetPlan()));
                LogicalPlan other = FreshColumns.canonical(
                        analyze.apply(request.getSameSemantics().getOtherPlan()));
                response.setSameSemantics(
                        AnalyzePlanResponse.SameSemantics.newBuilder().setResult(one.equals(other)));
            }
            case SEMANTIC_HASH ->
                response.setSemanticHash(AnalyzePlanResponse.SemanticHash.newBuilder()
                        .setResult(FreshColumns.canonical(
                                        analyze.apply(request.getSemanticHash().getPlan()))
                                .hashCode()));
            case INPUT_FILES ->
                response.setInputFiles(AnalyzePlanResponse.InputFiles.newBuilder()
                        .addAllFiles(files(StoredTables.open(
                                        analyze.apply(request.getInputFiles().getPlan())))
                                .distinct()
                                .toList()));
            case JSON_TO_DDL ->
                response.setJsonToDdl(AnalyzePlanResponse.JsonToDDL.newBuilder()
                        .setDdlString(
                                ddl(Types.parseSchema(request.getJsonToDdl().getJsonString()))));
            default -> throw Refusals.unsupported("analysis", request.getAnalyzeCase());
        }
        return response.build();
    }

    private static Plan rooted(org.apache.spark.connect.proto.Relation relation) {
        return Plan.newBuilder().setRoot(relation).build();
    }

    private static Stream<String> files(LogicalPlan plan) {
        return plan instanceof LogicalPlan.Scan scan
                ? scan.table().inputFiles().stream()
                : Plans.inputs(plan).stream().flatMap(AnalyzeCall::files);
    }

    private static String ddl(StructType schema) {
        return schema.fields().stream()
                .map(field -> Names.quoteIfNeeded(field.name()) + " "
                        + field.type().sql() + (field.nullable() ? "" : " NOT NULL"))
                .collect(joining(","));
    }

    private static ExplainMode mode(AnalyzePlanRequest.Explain explain) {
        return switch (explain.getExplainMode()) {
            case EXPLAIN_MODE_SIMPLE -> ExplainMode.SIMPLE;
            case EXPLAIN_MODE_EXTENDED -> ExplainMode.EXTENDED;
            case EXPLAIN_MODE_FORMATTED -> ExplainMode.FORMATTED;
            case EXPLAIN_MODE_COST -> ExplainMode.COST;
            case EXPLAIN_MODE_CODEGEN -> ExplainMode.CODEGEN;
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
