package dev.vonk.app.history;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One line of an event log, as a JSON object. A line with nothing that a reader knows is passed over.
record LogLine(
        @Nullable RunStatus status,
        @Nullable JobRecord job,
        @Nullable Tasks tasks) {
    static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

    record Tasks(long job, List<TaskRecord> ended) {}

    static LogLine of(RunStatus status) {
        return new LogLine(status, null, null);
    }

    static LogLine of(JobRecord job) {
        return new LogLine(null, job, null);
    }

    static LogLine of(long job, List<TaskRecord> tasks) {
        return new LogLine(null, null, new Tasks(job, tasks));
    }
}
