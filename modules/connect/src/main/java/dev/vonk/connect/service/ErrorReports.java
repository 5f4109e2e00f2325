package dev.vonk.connect.service;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.rpc.ErrorInfo;
import dev.vonk.connect.session.ClientSession;
import dev.vonk.data.Settings;
import dev.vonk.data.SparkSettings;
import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.connect.proto.FetchErrorDetailsResponse;
import org.jspecify.annotations.Nullable;

/// Errors in the form from which a client raises its own exception classes.
final class ErrorReports {
    private static final Metadata.Key<byte[]> DETAILS =
            Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER);

    /// A status travels in trailers, twice and escaped, and clients refuse more than 8 KB of those. They fetch the
    /// whole message afterwards.
    private static final int STATUS_BYTES = 1200;

    private static final int MOST_CAUSES = 5;
    private static final String JVM_CLIENT = "_SPARK_CONNECT_SCALA";

    /// Programs catch these classes of `delta.exceptions` in order to try again.
    private static final Map<String, String> DELTA_CONFLICTS = Map.of(
            "DELTA_CONCURRENT_APPEND", "ConcurrentAppendException",
            "DELTA_CONCURRENT_DELETE_READ", "ConcurrentDeleteReadException",
            "DELTA_CONCURRENT_DELETE_DELETE", "ConcurrentDeleteDeleteException",
            "DELTA_CONCURRENT_TRANSACTION", "ConcurrentTransactionException",
            "DELTA_METADATA_CHANGED", "MetadataChangedException",
            "DELTA_PROTOCOL_CHANGED", "ProtocolChangedException");

    private ErrorReports() {}

    /// The status that ends a failed call. Its details go into `trailers`.
    static Status status(VonkException error, @Nullable ClientSession session, Metadata trailers) {
        List<String> classes = classesOf(error);
        ErrorInfo.Builder info = ErrorInfo.newBuilder()
                .setReason(classes.getFirst())
                .setDomain("org.apache.spark")
                .putMetadata("classes", "[\"" + String.join("\",\"", classes) + "\"]")
                .putMetadata("errorClass", error.condition());
        String state = error.sqlState();
        if (state != null) {
            info.putMetadata("sqlState", state);
        }
        if (session != null) {
            info.putMetadata("errorId", session.keep(error));
        }
        ByteString whole = ByteString.copyFromUtf8(error.getMessage());
        String message = whole.size() <= STATUS_BYTES
                ? whole.toStringUtf8()
                : whole.substring(0, STATUS_BYTES).toStringUtf8() + "...";
        trailers.put(
                DETAILS,
                com.google.rpc.Status.newBuilder()
                        .setCode(Status.Code.INTERNAL.value())
                        .setMessage(message)
                        .addDetails(Any.newBuilder()
                                .setTypeUrl("type.googleapis.com/google.rpc.ErrorInfo")
                                .setValue(info.build().toByteString()))
                        .build()
                        .toByteArray());
        return Status.INTERNAL.withDescription(message);
    }

    /// Answers FetchErrorDetails. An error that is no longer kept has no details.
    static FetchErrorDetailsResponse details(String errorId, String clientType, ClientSession session) {
        FetchErrorDetailsResponse.Builder response = FetchErrorDetailsResponse.newBuilder()
                .setSessionId(session.id())
                .setServerSideSessionId(session.serverSideId());
        VonkException error = session.takeError(errorId);
        if (error == null) {
            return response.build();
        }
        FetchErrorDetailsResponse.Error.Builder report = FetchErrorDetailsResponse.Error.newBuilder()
                .addAllErrorTypeHierarchy(classesOf(error))
                .setMessage(error.getMessage())
                .setSparkThrowable(clientType.contains(JVM_CLIENT) ? asPlainMessage(error) : describe(error));
        Settings settings = session.engineSession().settings();
        if (SparkSettings.isOn(settings, "spark.sql.pyspark.jvmStacktrace.enabled")
                || SparkSettings.isOn(settings, "spark.sql.connect.serverStacktrace.enabled")) {
            addFrames(report, error);
            for (Throwable cause = error.getCause();
                    cause != null && response.getErrorsCount() < MOST_CAUSES;
                    cause = cause.getCause()) {
                response.addErrors(report.setCauseIdx(response.getErrorsCount() + 1));
                report = FetchErrorDetailsResponse.Error.newBuilder()
                        .addErrorTypeHierarchy(cause.getClass().getName())
                        .setMessage(Objects.toString(cause.getMessage(), ""));
                addFrames(report, cause);
            }
        }
        return response.addErrors(report).setRootErrorIdx(0).build();
    }

    /// The JVM client writes the message anew from Spark's template for the condition, and fails for want of that
    /// template's parameters. This condition's template is just a message, and ours begins with the real
    /// condition.
    private static FetchErrorDetailsResponse.SparkThrowable.Builder asPlainMessage(VonkException error) {
        return describe(error)
                .setErrorClass("_LEGACY_ERROR_TEMP_3100")
                .putMessageParameters("message", error.getMessage());
    }

    private static FetchErrorDetailsResponse.SparkThrowable.Builder describe(VonkException error) {
        FetchErrorDetailsResponse.SparkThrowable.Builder described =
                FetchErrorDetailsResponse.SparkThrowable.newBuilder().setErrorClass(error.condition());
        String state = error.sqlState();
        if (state != null) {
            described.setSqlState(state);
        }
        Origin origin = error.origin();
        if (origin != null) {
            int end = Math.min(origin.end(), origin.sql().length());
            described.addQueryContexts(FetchErrorDetailsResponse.QueryContext.newBuilder()
                    .setStartIndex(origin.start())
                    .setStopIndex(end - 1)
                    .setFragment(origin.sql().substring(Math.min(origin.start(), end), end))
                    .setSummary(origin.describe()));
        }
        return described;
    }

    private static void addFrames(FetchErrorDetailsResponse.Error.Builder report, Throwable failure) {
        for (StackTraceElement frame : failure.getStackTrace()) {
            report.addStackTrace(FetchErrorDetailsResponse.StackTraceElement.newBuilder()
                    .setDeclaringClass(frame.getClassName())
                    .setMethodName(frame.getMethodName())
                    .setFileName(Objects.toString(frame.getFileName(), ""))
                    .setLineNumber(frame.getLineNumber()));
        }
    }

    /// The class that Spark would throw, then its ancestors. A client raises the first that it knows.
    private static List<String> classesOf(VonkException error) {
        String conflict = DELTA_CONFLICTS.get(error.condition().replaceFirst("\\..*", ""));
        if (conflict != null) {
            return List.of(
                    "io.delta.exceptions." + conflict,
                    "io.delta.exceptions.DeltaConcurrentModificationException",
                    "org.apache.spark.SparkException",
                    "java.lang.Exception");
        }
        if (error.condition().startsWith("INCONSISTENT_BEHAVIOR_CROSS_VERSION")) {
            return List.of("org.apache.spark.SparkUpgradeException", "java.lang.RuntimeException");
        }
        String analysis = "org.apache.spark.sql.AnalysisException";
        return switch (error.kind()) {
            case PARSE -> List.of("org.apache.spark.sql.catalyst.parser.ParseException", analysis);
            case ANALYSIS -> List.of(analysis);
            case ARITHMETIC -> sparkFormOf("java.lang.", "ArithmeticException");
            case NUMBER_FORMAT -> sparkFormOf("java.lang.", "NumberFormatException");
            case DATE_TIME -> sparkFormOf("java.time.", "DateTimeException");
            case INDEX_OUT_OF_BOUNDS -> sparkFormOf("java.lang.", "ArrayIndexOutOfBoundsException");
            case ILLEGAL_ARGUMENT -> sparkFormOf("java.lang.", "IllegalArgumentException");
            case NO_SUCH_ELEMENT -> sparkFormOf("java.util.", "NoSuchElementException");
            case UNSUPPORTED -> sparkFormOf("java.lang.", "UnsupportedOperationException");
            case RUNTIME -> sparkFormOf("java.lang.", "RuntimeException");
            case PYTHON -> List.of("org.apache.spark.api.python.PythonException", "java.lang.RuntimeException");
            case EXECUTION -> sparkFormOf("java.lang.", "Exception");
        };
    }

    private static List<String> sparkFormOf(String javaPackage, String name) {
        return List.of("org.apache.spark.Spark" + name, javaPackage + name);
    }
}
