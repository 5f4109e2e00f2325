package dev.vonk.app.history;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.formats.storage.LocalStorage;
import dev.vonk.libraries.UserFolders;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/// The folder that holds the logs of runs. It may hold other things too, which are left alone.
public record LogFolder(Path path) {
    static final int MOST_RUNS = 100;
    private static final long MOST_BYTES = 256 << 20;
    /// Names sort by the time at which their runs began.
    private static final Pattern NAME = Pattern.compile("vonk-[0-9]{8}-[0-9]{9}-[0-9a-f]{1,8}");
    private static final List<String> FILES =
            List.of(EventLog.NEWER, EventLog.OLDER, EventLog.LATEST, EventLog.DRAFT, EventLog.RUN);

    public static LogFolder of(Settings settings) {
        String chosen = settings.get(Setting.EVENT_LOG_FOLDER).strip().replaceFirst("^file:(//)?", "");
        if (chosen.matches("\\w[\\w+.-]+:/.*")) {
            throw VonkException.unsupported("an event log that is not on a local disk");
        }
        return new LogFolder(
                chosen.isEmpty()
                        ? UserFolders.state().resolve("events")
                        : Path.of(chosen).toAbsolutePath().normalize());
    }

    /// The newest first.
    public List<String> runs() throws IOException {
        try {
            return LocalStorage.names(path).reversed().stream()
                    .filter(NAME.asMatchPredicate())
                    .toList();
        } catch (NoSuchFileException _) {
            return List.of();
        }
    }

    public Optional<Path> find(String run) {
        return Optional.of(run)
                .filter(NAME.asMatchPredicate())
                .map(path::resolve)
                .filter(Files::isDirectory);
    }

    /// Makes room, and then a log that only its user can read.
    EventLog begin(RunInfo info, long mostBytes) throws IOException {
        FileAttribute<?> forOwner = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
        Files.createDirectories(path, forOwner);
        removeOldest();
        String time = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmssSSS", Locale.ROOT)
                .format(Instant.EPOCH.plus(info.started(), ChronoUnit.MICROS).atOffset(ZoneOffset.UTC));
        String name = "vonk-" + time + "-"
                + Integer.toHexString(ThreadLocalRandom.current().nextInt());
        return new EventLog(Files.createDirectory(path.resolve(name), forOwner), mostBytes, info);
    }

    private void removeOldest() throws IOException {
        int runs = 0;
        long bytes = 0;
        for (String name : runs()) {
            Path run = path.resolve(name);
            if (Files.isDirectory(run, LinkOption.NOFOLLOW_LINKS) && Files.isWritable(run)) {
                boolean excess = ++runs >= MOST_RUNS || bytes > MOST_BYTES;
                bytes += run.resolve(EventLog.NEWER).toFile().length()
                        + run.resolve(EventLog.OLDER).toFile().length();
                if (excess && !LoggedRun.isBeingWritten(run)) {
                    remove(run);
                }
            }
        }
    }

    private static void remove(Path run) throws IOException {
        for (String file : FILES) {
            Files.deleteIfExists(run.resolve(file));
        }
        try {
            Files.deleteIfExists(run);
        } catch (DirectoryNotEmptyException _) {
            // What else is there is not ours.
        }
    }
}
