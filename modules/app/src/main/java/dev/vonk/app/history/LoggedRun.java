package dev.vonk.app.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.vonk.data.error.VonkException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A run as its log told it when it was opened. The jobs are read when they are first wanted.
public final class LoggedRun implements RunView {
    private final Path folder;
    private final RunInfo info;
    private final RunStatus status;
    private final Life life;
    private @Nullable JobStore jobs;

    private LoggedRun(Path folder, RunInfo info, RunStatus status, Life life) {
        this.folder = folder;
        this.info = info;
        this.status = status;
        this.life = life;
    }

    public static LoggedRun open(Path folder) {
        try {
            // Asked first: a run that ends just now must not look crashed.
            boolean alive = isBeingWritten(folder);
            JsonObject head = LogLine.JSON.fromJson(Files.readString(folder.resolve(EventLog.RUN)), JsonObject.class);
            int format = head.get("format").getAsInt();
            if (format > RunInfo.FORMAT) {
                throw unreadable("A later version of Vonk wrote it, in format " + format, null);
            }
            try (BufferedReader latest = lines(folder.resolve(EventLog.LATEST))) {
                RunStatus status = Objects.requireNonNull(
                        LogLine.JSON.fromJson(latest.readLine(), LogLine.class).status());
                Life life = status.ended() ? Life.FINISHED : alive ? Life.RUNNING : Life.CRASHED;
                return new LoggedRun(folder, LogLine.JSON.fromJson(head, RunInfo.class), status, life);
            }
        } catch (VonkException e) {
            throw e;
        } catch (NoSuchFileException e) {
            throw unreadable("The file " + e.getFile() + " is missing", e);
        } catch (IOException e) {
            throw unreadable(e.toString(), e);
        } catch (RuntimeException e) {
            throw unreadable("Its " + EventLog.RUN + " or " + EventLog.LATEST + " is damaged", e);
        }
    }

    /// Not for the log of this process, whose lock would go when the file is closed.
    static boolean isBeingWritten(Path folder) throws IOException {
        try (FileChannel run = FileChannel.open(folder.resolve(EventLog.RUN))) {
            return run.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (OverlappingFileLockException _) {
            return true;
        } catch (NoSuchFileException _) {
            return false;
        }
    }

    @Override
    public RunInfo info() {
        return info;
    }

    @Override
    public RunStatus status() {
        return status;
    }

    @Override
    public Life life() {
        return life;
    }

    @Override
    public synchronized JobStore jobs() {
        if (jobs == null) {
            JobStore store = new JobStore(Runtime.getRuntime().maxMemory() / 4, Integer.MAX_VALUE);
            for (String file : List.of(EventLog.OLDER, EventLog.NEWER, EventLog.LATEST)) {
                try (BufferedReader lines = lines(folder.resolve(file))) {
                    for (String line; (line = lines.readLine()) != null; ) {
                        add(line, store);
                    }
                } catch (NoSuchFileException _) {
                    // Most logs never grow to a second file.
                } catch (IOException e) {
                    throw unreadable(e.toString(), e);
                }
            }
            jobs = store;
        }
        return jobs;
    }

    private static void add(String text, JobStore store) {
        try {
            LogLine line = LogLine.JSON.fromJson(text, LogLine.class);
            if (line.job() != null) {
                store.put(line.job());
            } else if (line.tasks() != null) {
                store.add(line.tasks().job(), line.tasks().ended());
            }
        } catch (RuntimeException _) {
            // A kill cuts a line short. Each of the others stands alone.
        }
    }

    /// This reader, unlike that of [Files], gets past a character that is cut in two.
    private static BufferedReader lines(Path file) throws IOException {
        return new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8));
    }

    private static VonkException unreadable(String reason, @Nullable Throwable cause) {
        return VonkException.execution(
                "CANNOT_READ_EVENT_LOG", "This run's log cannot be read. " + reason + ".", cause);
    }
}
