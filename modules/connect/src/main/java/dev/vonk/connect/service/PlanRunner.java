package dev.vonk.connect.service;

import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.session.Operation;
import dev.vonk.connect.translate.Translation;
import dev.vonk.data.Setting;
import dev.vonk.data.SparkSettings;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.engine.events.Event;
import dev.vonk.syntax.Relation;
import java.util.List;
import org.apache.spark.connect.proto.CheckpointCommandResult;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Plan;

/// Runs the plan of an ExecutePlan call, and hands its responses to the operation.
final class PlanRunner {
    private PlanRunner() {}

    static void run(Plan plan, ClientSession session, Operation operation) {
        Session engine = session.engineSession();
        operation.job().state().label(new Event.Label(ActionNames.of(plan), "", operation.tags()));
        try (var _ = new ProgressReports(operation, engine.settings().get(Setting.PROGRESS_INTERVAL))) {
            operation.job().owning(() -> respond(plan, session, operation));
        } catch (RuntimeException | Error failure) {
            // Clients send some commands unasked, and expect them to be refused.
            if (!ActionNames.of(plan).equals(ActionNames.OTHER_COMMAND)) {
                engine.reportFailure(operation.job(), failure);
            }
            throw failure;
        } finally {
            RddCalls.sendAccumulatorUpdates(session, operation);
        }
    }

    private static void respond(Plan plan, ClientSession session, Operation operation) {
        Translation translation = new Translation(session.engineSession(), session.state(), operation.job());
        if (!plan.hasCommand()) {
            Relation relation = translation.plan(plan);
            sendMetrics(translation, operation);
            sendRows(relation, session.engineSession(), operation);
            return;
        }
        if (RddCalls.isIn(plan.getCommand())) {
            RddCalls.run(plan.getCommand(), translation, session, operation);
            return;
        }
        org.apache.spark.connect.proto.Relation answer = translation.run(plan.getCommand());
        if (!plan.getCommand().hasCreateDataframeView()) {
            sendMetrics(translation, operation);
        }
        if (answer != null && plan.getCommand().hasCheckpointCommand()) {
            operation.emit(ExecutePlanResponse.newBuilder()
                    .setCheckpointCommandResult(
                            CheckpointCommandResult.newBuilder().setRelation(answer.getCachedRemoteRelation())));
        } else if (answer != null) {
            operation.emit(ExecutePlanResponse.newBuilder()
                    .setSqlCommandResult(
                            ExecutePlanResponse.SqlCommandResult.newBuilder().setRelation(answer)));
        }
    }

    private static void sendMetrics(Translation translation, Operation operation) {
        List<ExecutePlanResponse.ObservedMetrics> metrics =
                translation.observations().measure();
        if (!metrics.isEmpty()) {
            operation.emit(ExecutePlanResponse.newBuilder().addAllObservedMetrics(metrics));
        }
    }

    private static void sendRows(Relation relation, Session session, Operation operation) {
        boolean wideOffsets = SparkSettings.isOn(session.settings(), "spark.sql.execution.arrow.useLargeVarTypes");
        // What `show` and the catalog answer is already rows, and needs no job.
        if (Translation.untagged(relation) instanceof Relation.Local(StructType schema, List<Batch> batches)) {
            ResultSender sender = new ResultSender(schema, wideOffsets, operation);
            batches.forEach(sender::add);
            sender.finish();
            return;
        }
        ResultSender sender;
        try (Result result = session.execute(relation, operation.job())) {
            sender = new ResultSender(result.schema(), wideOffsets, operation);
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                sender.add(batch);
            }
        }
        sender.finish();
    }
}
