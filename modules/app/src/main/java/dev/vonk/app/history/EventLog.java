package dev.vonk.app.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// Writes the log of this run, which is a folder of four files. Each is whole, or lacks only the end of its last line,
/// at whatever moment the process is killed.
final class EventLog implements Closeable {
    /// The [RunInfo]. The writer holds a lock on it for as long as it lives.
    static final String RUN = "run.json";
    /// The jobs and tasks that have ended. At half of the log's size it replaces [#OLDER].
    static final String NEWER = "events.jsonl";
    static final String OLDER = "events.1.jsonl";
    /// The status and then the running jobs, replaced as a whole.
    static final String LATEST = "latest.jsonl";
    static final String DRAFT = "latest.draft";

    private final Path folder;
    private final long mostBytesOfFile;
    private final FileChannel locked;
    private OutputStream events;
    private long written;

    /// `folder` is new and empty.
    EventLog(Path folder, long mostBytes, RunInfo info) throws IOException {
        this.folder = folder;
        mostBytesOfFile = mostBytes / 2;
        locked = FileChannel.open(folder.resolve(RUN), CREATE_NEW, WRITE);
        try {
            var _ = locked.lock();
            Channels.newOutputStream(locked).write(line(info));
            events = openEvents();
        } catch (IOException e) {
            locked.close();
            throw e;
        }
    }

    void append(LogLine line) throws IOException {
        byte[] bytes = line(line);
        if (written > 0 && written + bytes.length > mostBytesOfFile) {
            events.close();
            Files.move(folder.resolve(NEWER), folder.resolve(OLDER), ATOMIC_MOVE);
            events = openEvents();
            written = 0;
        }
        events.write(bytes);
        written += bytes.length;
    }

    /// Hands all that was appended to the operating system, which is enough to outlive the process.
    void flush(RunStatus status, List<JobRecord> running) throws IOException {
        events.flush();
        try (OutputStream draft = Files.newOutputStream(folder.resolve(DRAFT))) {
            draft.write(line(LogLine.of(status)));
            for (JobRecord job : running) {
                draft.write(line(LogLine.of(job)));
            }
        }
        Files.move(folder.resolve(DRAFT), folder.resolve(LATEST), ATOMIC_MOVE);
    }

    private OutputStream openEvents() throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(folder.resolve(NEWER), CREATE_NEW), 1 << 16);
    }

    private static byte[] line(Record value) {
        return (LogLine.JSON.toJson(value) + "\n").getBytes(UTF_8);
    }

    @Override
    public void close() throws IOException {
        try (locked) {
            events.close();
        }
    }
}
