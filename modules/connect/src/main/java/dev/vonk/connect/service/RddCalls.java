package dev.vonk.connect.service;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.vonk.connect.rdd.Call;
import dev.vonk.connect.rdd.ClientRdds;
import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.session.Operation;
import dev.vonk.connect.translate.Translation;
import dev.vonk.engine.events.Event;
import java.util.List;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.Plan;

/// Carries the calls of `python/vonk/rdd` and their answers, as an extension of Spark Connect.
final class RddCalls {
    private static final String ANSWER = "type.googleapis.com/vonk.rdd.Answer";

    private RddCalls() {}

    static boolean isIn(Command command) {
        return command.getExtension().getTypeUrl().endsWith(ClientRdds.COMMAND);
    }

    /// The answer is one stream of bytes, in as many responses as it takes.
    static void run(Command command, Translation translation, ClientSession session, Operation operation) {
        Expression.UnresolvedFunction calls = Wire.decode(
                Expression.UnresolvedFunction.parser(),
                command.getExtension().getValue().toByteArray());
        ClientRdds rdds = session.state().rdds(session.engineSession());
        operation.job().state().label(new Event.Label(calls.getFunctionName(), "", operation.tags()));
        ByteString unsent = ByteString.EMPTY;
        for (Expression each : calls.getArgumentsList()) {
            Call call = new Call(
                    each.getUnresolvedFunction(), rdds, plan -> translation.plan(Wire.decode(Plan.parser(), plan)));
            for (byte[] part : rdds.run(call)) {
                unsent = unsent.concat(UnsafeByteOperations.unsafeWrap(part));
                for (; unsent.size() > ResultSender.BATCH_BYTES; unsent = unsent.substring(ResultSender.BATCH_BYTES)) {
                    send(unsent.substring(0, ResultSender.BATCH_BYTES), operation);
                }
            }
        }
        if (!unsent.isEmpty()) {
            send(unsent, operation);
        }
    }

    private static void send(ByteString part, Operation operation) {
        operation.awaitRoom();
        operation.emit(ExecutePlanResponse.newBuilder()
                .setExtension(Any.newBuilder().setTypeUrl(ANSWER).setValue(part)));
    }

    /// They go as observed metrics, which may accompany the answer to any plan.
    static void sendAccumulatorUpdates(ClientSession session, Operation operation) {
        List<byte[]> updates = session.state().takeAccumulatorUpdates();
        if (updates.isEmpty()) {
            return;
        }
        var metrics = ExecutePlanResponse.ObservedMetrics.newBuilder().setName("vonk.rdd.Accumulators");
        int bytes = 0;
        for (int i = 0; i < updates.size(); i++) {
            metrics.addValues(Expression.Literal.newBuilder().setBinary(ByteString.copyFrom(updates.get(i))));
            bytes += updates.get(i).length;
            if (bytes > ResultSender.BATCH_BYTES || i == updates.size() - 1) {
                operation.emit(ExecutePlanResponse.newBuilder().addObservedMetrics(metrics));
                metrics.clearValues();
                bytes = 0;
            }
        }
    }
}
