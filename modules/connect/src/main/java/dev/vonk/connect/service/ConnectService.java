package dev.vonk.connect.service;

import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.session.Operation;
import dev.vonk.connect.session.Sessions;
import dev.vonk.connect.translate.Refusals;
import dev.vonk.data.error.VonkException;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.ArtifactStatusesRequest;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.FetchErrorDetailsRequest;
import org.apache.spark.connect.proto.InterruptRequest;
import org.apache.spark.connect.proto.InterruptResponse;
import org.apache.spark.connect.proto.ReattachExecuteRequest;
import org.apache.spark.connect.proto.ReleaseExecuteRequest;
import org.apache.spark.connect.proto.ReleaseExecuteResponse;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.ReleaseSessionResponse;

/// The calls of the Spark Connect service, each led to its session.
public final class ConnectService {
    private static final Executor NETWORK_THREAD = Runnable::run;
    private static final int SMALL_REQUEST = 16 << 10;

    private final Sessions sessions;
    private final ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(Wire.SERVICE);

    /// Whatever can take long runs on `workers`.
    public ConnectService(Sessions sessions, Executor workers) {
        this.sessions = sessions;
        streaming("ExecutePlan", workers, ExecutePlanRequest::parser, this::execute);
        streaming("ReattachExecute", NETWORK_THREAD, ReattachExecuteRequest::parser, this::reattach);
        unary("ReleaseExecute", NETWORK_THREAD, ReleaseExecuteRequest::parser, this::release);
        unary("Interrupt", NETWORK_THREAD, InterruptRequest::parser, this::interrupt);
        add(
                "AnalyzePlan",
                MethodDescriptor.MethodType.UNARY,
                NETWORK_THREAD,
                exchange -> bytes -> analyze(bytes, exchange, workers));
        unary("Config", NETWORK_THREAD, ConfigRequest::parser, this::configure);
        unary("ReleaseSession", NETWORK_THREAD, ReleaseSessionRequest::parser, this::releaseSession);
        unary("FetchErrorDetails", NETWORK_THREAD, FetchErrorDetailsRequest::parser, this::fetchError);
        unary("ArtifactStatus", NETWORK_THREAD, ArtifactStatusesRequest::parser, this::artifactStatus);
        add(
                "AddArtifacts",
                MethodDescriptor.MethodType.CLIENT_STREAMING,
                NETWORK_THREAD,
                exchange -> new ArtifactUpload(sessions, exchange));
        refuse("CloneSession", "cloning a session");
        refuse("GetStatus", "asking for the status of operations");
    }

    public ServerServiceDefinition definition() {
        return service.build();
    }

    private void execute(ExecutePlanRequest request, Exchange exchange) {
        ClientSession session = exchange.belongsTo(sessions.open(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        boolean reattachable = false;
        for (ExecutePlanRequest.RequestOption option : request.getRequestOptionsList()) {
            if (option.hasExtension()) {
                throw VonkException.unsupported(
                        "the request option " + option.getExtension().getTypeUrl());
            }
            reattachable |= option.getReattachOptions().getReattachable();
        }
        String id = request.hasOperationId()
                ? request.getOperationId()
                : UUID.randomUUID().toString();
        session.state().clientType(request.getClientType());
        Operation operation = session.begin(id, Set.copyOf(request.getTagsList()), reattachable);
        exchange.follow(operation, null);
        operation.run(() -> PlanRunner.run(request.getPlan(), session, operation));
    }

    private void reattach(ReattachExecuteRequest request, Exchange exchange) {
        ClientSession session = exchange.belongsTo(sessions.existing(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        exchange.follow(
                session.reattachable(request.getOperationId()),
                request.hasLastResponseId() ? request.getLastResponseId() : null);
    }

    private MessageLite release(ReleaseExecuteRequest request, Exchange exchange) {
        ReleaseExecuteResponse.Builder response =
                ReleaseExecuteResponse.newBuilder().setSessionId(request.getSessionId());
        // Clients release in the background, so this can arrive after the operation or its whole session has gone.
        ClientSession session = sessions.find(request.getUserContext(), request.getSessionId());
        if (session == null) {
            return response.build();
        }
        Operation operation = exchange.belongsTo(session).find(request.getOperationId());
        if (operation != null) {
            response.setOperationId(operation.id());
            switch (request.getReleaseCase()) {
                case RELEASE_ALL -> operation.close();
                case RELEASE_UNTIL ->
                    operation.releaseUntil(request.getReleaseUntil().getResponseId());
                case RELEASE_NOT_SET -> throw Refusals.invalid("it does not say what to release");
            }
        }
        return response.setServerSideSessionId(session.serverSideId()).build();
    }

    private MessageLite interrupt(InterruptRequest request, Exchange exchange) {
        ClientSession session = exchange.belongsTo(sessions.open(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        Predicate<Operation> chosen = switch (request.getInterruptType()) {
            case INTERRUPT_TYPE_ALL -> _ -> true;
            case INTERRUPT_TYPE_TAG -> operation -> operation.hasTag(request.getOperationTag());
            case INTERRUPT_TYPE_OPERATION_ID -> operation -> operation.id().equals(request.getOperationId());
            default -> throw Refusals.invalid("it does not say what to interrupt");
        };
        return InterruptResponse.newBuilder()
                .setSessionId(session.id())
                .setServerSideSessionId(session.serverSideId())
                .addAllInterruptedIds(session.interrupt(chosen))
                .build();
    }

    /// Clients ask about each local DataFrame twice, and a change of threads would take longer than the answer.
    private void analyze(byte[] bytes, Exchange exchange, Executor workers) {
        AnalyzePlanRequest small =
                bytes.length <= SMALL_REQUEST ? Wire.decode(AnalyzePlanRequest.parser(), bytes) : null;
        boolean quick = small != null
                && (small.hasDdlParse() || small.getSchema().getPlan().getRoot().hasLocalRelation());
        exchange.run(quick ? NETWORK_THREAD : workers, () -> {
            exchange.send(analyze(small != null ? small : Wire.decode(AnalyzePlanRequest.parser(), bytes), exchange));
            exchange.complete();
        });
    }

    private MessageLite analyze(AnalyzePlanRequest request, Exchange exchange) {
        ClientSession session = exchange.belongsTo(sessions.open(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        session.state().clientType(request.getClientType());
        return AnalyzeCall.answer(request, session);
    }

    private MessageLite configure(ConfigRequest request, Exchange exchange) {
        ClientSession session = exchange.belongsTo(sessions.open(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        return ConfigCall.answer(request.getOperation(), session);
    }

    private MessageLite releaseSession(ReleaseSessionRequest request, Exchange exchange) {
        ReleaseSessionResponse.Builder response =
                ReleaseSessionResponse.newBuilder().setSessionId(request.getSessionId());
        ClientSession session = sessions.find(request.getUserContext(), request.getSessionId());
        if (session != null) {
            response.setServerSideSessionId(exchange.belongsTo(session).serverSideId());
            sessions.release(request.getUserContext(), request.getSessionId(), request.getAllowReconnect());
        }
        return response.build();
    }

    private MessageLite fetchError(FetchErrorDetailsRequest request, Exchange exchange) {
        ClientSession session = exchange.belongsTo(sessions.existing(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        return ErrorReports.details(request.getErrorId(), request.getClientType(), session);
    }

    private MessageLite artifactStatus(ArtifactStatusesRequest request, Exchange exchange) {
        ClientSession session = exchange.belongsTo(sessions.open(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        return ArtifactUpload.statuses(request.getNamesList(), session);
    }

    /// `parser` is a supplier so that starting the server loads no message class.
    private <Q> void unary(
            String name, Executor executor, Supplier<Parser<Q>> parser, BiFunction<Q, Exchange, MessageLite> answer) {
        add(name, MethodDescriptor.MethodType.UNARY, executor, exchange -> request -> {
            exchange.send(answer.apply(Wire.decode(parser.get(), request), exchange));
            exchange.complete();
        });
    }

    private <Q> void streaming(
            String name, Executor executor, Supplier<Parser<Q>> parser, BiConsumer<Q, Exchange> answer) {
        add(
                name,
                MethodDescriptor.MethodType.SERVER_STREAMING,
                executor,
                exchange -> request -> answer.accept(Wire.decode(parser.get(), request), exchange));
    }

    private void refuse(String name, String feature) {
        add(name, MethodDescriptor.MethodType.UNARY, NETWORK_THREAD, _ -> _ -> {
            throw VonkException.unsupported(feature);
        });
    }

    private void add(
            String name,
            MethodDescriptor.MethodType type,
            Executor executor,
            Function<Exchange, Exchange.Handler> handlers) {
        service.addMethod(Wire.method(name, type), (call, _) -> new Exchange(call, executor, handlers));
    }
}
