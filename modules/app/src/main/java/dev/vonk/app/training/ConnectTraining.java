package dev.vonk.app.training;

import com.google.protobuf.MessageLite;
import dev.vonk.data.type.Names;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.CreateDataFrameViewCommand;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Read;
import org.apache.spark.connect.proto.ReattachOptions;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.RelationCommon;
import org.apache.spark.connect.proto.ReleaseExecuteRequest;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.ResultChunkingOptions;
import org.apache.spark.connect.proto.SQL;
import org.apache.spark.connect.proto.ShowString;
import org.apache.spark.connect.proto.SqlCommand;
import org.apache.spark.connect.proto.UserContext;

/// Makes the calls that PySpark makes at the start of a job. It runs in a JVM of its own, which keeps the classes of
/// gRPC's client out of the server's cache.
final class ConnectTraining {
    static final String TOKEN_VARIABLE = "VONK_TRAINING_TOKEN";

    private static final UserContext USER =
            UserContext.newBuilder().setUserId("training").build();

    /// Enough for the code that runs once in each call to be compiled, which the cache then has done at once.
    private static final int ROUNDS = 150;

    private static final int TABLE_ROUNDS = 25;
    private static final List<String> TABLE_STATEMENTS = List.of(
            "INSERT INTO $table VALUES (-$round, 'new', 2.5, DATE '2024-03-01')",
            "UPDATE $table SET amount = amount * 2 WHERE id = $round",
            """
            MERGE INTO $table old USING (SELECT * FROM events WHERE id IN ($round, 300 + $round)) new ON old.id = new.id
            WHEN MATCHED THEN UPDATE SET kind = new.kind WHEN NOT MATCHED THEN INSERT *""",
            "DELETE FROM $table WHERE id = 100 + $round");

    private final SmallFrames frames = new SmallFrames();
    private final ManagedChannel channel;
    private final String token;
    private final String session = UUID.randomUUID().toString();

    private ConnectTraining(ManagedChannel channel, String token) {
        this.channel = channel;
        this.token = token;
    }

    /// Takes the server's port and a folder of Parquet files. The token is in the environment.
    public static void main(String[] arguments) {
        ManagedChannel channel = Grpc.newChannelBuilderForAddress(
                        "localhost", Integer.parseInt(arguments[0]), InsecureChannelCredentials.create())
                .proxyDetector(_ -> null)
                .build();
        try {
            new ConnectTraining(channel, System.getenv(TOKEN_VARIABLE)).runJob(Path.of(arguments[1]));
        } finally {
            channel.shutdownNow();
        }
    }

    private void runJob(Path events) {
        configure(ConfigRequest.Operation.newBuilder()
                .setSet(ConfigRequest.Set.newBuilder()
                        .addPairs(KeyValue.newBuilder()
                                .setKey("spark.sql.session.timeZone")
                                .setValue("Europe/Amsterdam"))));
        configure(ConfigRequest.Operation.newBuilder()
                .setGet(ConfigRequest.Get.newBuilder().addKeys("spark.sql.session.timeZone")));
        configure(ConfigRequest.Operation.newBuilder()
                .setGetWithDefault(ConfigRequest.GetWithDefault.newBuilder()
                        .addPairs(KeyValue.newBuilder().setKey("spark.app.name"))));

        Relation.Builder read = Relation.newBuilder()
                .setCommon(RelationCommon.newBuilder().setPlanId(1))
                .setRead(Read.newBuilder()
                        .setDataSource(Read.DataSource.newBuilder()
                                .setFormat("parquet")
                                .addPaths(events.toString())));
        execute(Plan.newBuilder()
                .setCommand(Command.newBuilder()
                        .setCreateDataframeView(CreateDataFrameViewCommand.newBuilder()
                                .setName("events")
                                .setInput(read))));

        collect(sql("SELECT kind, sum(amount) FROM events GROUP BY kind"));

        Relation.Builder few =
                frames.filter(read, SmallFrames.call("<", SmallFrames.column("id"), SmallFrames.number(50)));
        collect(few);
        collect(Relation.newBuilder()
                .setShowString(
                        ShowString.newBuilder().setInput(few).setNumRows(20).setTruncate(20)));
        for (int round = 0; round < ROUNDS; round++) {
            runSmallFrames(round);
        }
        changeSmallTable("delta." + Names.quote(events.resolveSibling("changed").toString()));
        call(
                "ReleaseSession",
                ReleaseSessionRequest.newBuilder().setUserContext(USER).setSessionId(session));
    }

    private void runSmallFrames(int round) {
        configure(ConfigRequest.Operation.newBuilder()
                .setGet(ConfigRequest.Get.newBuilder().addKeys("spark.sql.session.localRelationCacheThreshold")));
        analyze(AnalyzePlanRequest.newBuilder()
                .setDdlParse(AnalyzePlanRequest.DDLParse.newBuilder().setDdlString("name string, price int")));
        Relation.Builder prices = frames.local("price", 5 + round % 20);
        Relation.Builder amounts = frames.local("amount", 3);
        Expression.Builder product = SmallFrames.call(
                round % 2 == 0 ? "*" : "+", SmallFrames.column(prices, "price"), SmallFrames.column(amounts, "amount"));
        askSchema(prices);
        collect(frames.groupByName(
                frames.joinByName(prices, amounts), SmallFrames.call(round % 3 == 0 ? "max" : "sum", product)));
        collect(frames.select(
                frames.filter(prices, SmallFrames.call(">", SmallFrames.column("price"), SmallFrames.number(round))),
                SmallFrames.call("upper", SmallFrames.column("name"))));
    }

    private void changeSmallTable(String table) {
        var _ = sql("CREATE TABLE " + table + " AS SELECT id, kind, amount, day FROM events WHERE id < 200");
        for (int round = 0; round < TABLE_ROUNDS; round++) {
            for (String statement : TABLE_STATEMENTS) {
                var _ = sql(statement.replace("$round", String.valueOf(round)).replace("$table", table));
            }
            collect(sql(
                    "SELECT kind, count(*), max(day) FROM " + table + " WHERE amount > 5 GROUP BY kind ORDER BY 1"));
        }
    }

    /// Runs `text` if it is a command, and otherwise only analyses it.
    private Relation.Builder sql(String text) {
        Relation.Builder query = Relation.newBuilder().setSql(SQL.newBuilder().setQuery(text));
        execute(Plan.newBuilder()
                .setCommand(Command.newBuilder()
                        .setSqlCommand(SqlCommand.newBuilder().setInput(query))));
        return query;
    }

    private void configure(ConfigRequest.Operation.Builder operation) {
        call(
                "Config",
                ConfigRequest.newBuilder()
                        .setUserContext(USER)
                        .setSessionId(session)
                        .setOperation(operation));
    }

    private void collect(Relation.Builder rows) {
        askSchema(rows);
        execute(Plan.newBuilder().setRoot(rows));
    }

    private void askSchema(Relation.Builder rows) {
        analyze(AnalyzePlanRequest.newBuilder()
                .setSchema(AnalyzePlanRequest.Schema.newBuilder()
                        .setPlan(Plan.newBuilder().setRoot(rows))));
    }

    private void analyze(AnalyzePlanRequest.Builder request) {
        call("AnalyzePlan", request.setUserContext(USER).setSessionId(session));
    }

    private void execute(Plan.Builder plan) {
        String operation = UUID.randomUUID().toString();
        call(
                "ExecutePlan",
                ExecutePlanRequest.newBuilder()
                        .setUserContext(USER)
                        .setSessionId(session)
                        .setOperationId(operation)
                        .addRequestOptions(ExecutePlanRequest.RequestOption.newBuilder()
                                .setReattachOptions(ReattachOptions.newBuilder().setReattachable(true)))
                        .addRequestOptions(ExecutePlanRequest.RequestOption.newBuilder()
                                .setResultChunkingOptions(
                                        ResultChunkingOptions.newBuilder().setAllowArrowBatchChunking(true)))
                        .setPlan(plan));
        call(
                "ReleaseExecute",
                ReleaseExecuteRequest.newBuilder()
                        .setUserContext(USER)
                        .setSessionId(session)
                        .setOperationId(operation)
                        .setReleaseAll(ReleaseExecuteRequest.ReleaseAll.getDefaultInstance()));
    }

    /// Waits for the call to succeed, and reads none of its answers.
    private void call(String method, MessageLite.Builder request) {
        ClientCall<InputStream, InputStream> call = channel.newCall(
                MethodDescriptor.newBuilder(new Unparsed(), new Unparsed())
                        .setFullMethodName("spark.connect.SparkConnectService/" + method)
                        .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
                        .build(),
                CallOptions.DEFAULT);
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        CompletableFuture<Status> outcome = new CompletableFuture<>();
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        outcome.complete(status);
                    }
                },
                headers);
        call.request(Integer.MAX_VALUE);
        call.sendMessage(new ByteArrayInputStream(request.build().toByteArray()));
        call.halfClose();
        if (!outcome.join().isOk()) {
            throw outcome.join().asRuntimeException();
        }
    }

    private static final class Unparsed implements MethodDescriptor.Marshaller<InputStream> {
        @Override
        public InputStream stream(InputStream message) {
            return message;
        }

        @Override
        public InputStream parse(InputStream message) {
            return message;
        }
    }
}
