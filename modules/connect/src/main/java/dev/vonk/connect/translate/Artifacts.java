package dev.vonk.connect.translate;

import dev.vonk.data.ShippedFile;
import dev.vonk.data.error.VonkException;
import dev.vonk.workers.jvm.SessionClasses;
import dev.vonk.workers.jvm.SparkClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The Python modules, jars, classes, files and archives that one session has added. They lie in a private folder,
/// which is the working folder of the session's Python workers: files at its top, and the others in hidden folders.
public final class Artifacts implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("(files|pyfiles|archives|jars|classes(?=/.*[.]class$))/(.+)");
    private static final String JARS = "jars";
    private static final String CLASSES = "classes";

    /// In the order in which they were added, which is the order in which they are searched.
    private final List<Path> jars = new ArrayList<>();

    private @Nullable Path folder;
    private boolean closed;

    /// Refuses a name before its content is uploaded.
    public static void requireSupported(String name) {
        var _ = placeOf(name);
    }

    /// It exists only once something was added. Nobody can guess its name, and so make it first.
    public synchronized Path folder() {
        if (folder == null) {
            folder = Path.of(System.getProperty("java.io.tmpdir"), "vonk-artifacts-" + UUID.randomUUID())
                    .toAbsolutePath();
        }
        return folder;
    }

    public synchronized void add(String name, byte[] content) {
        if (closed) {
            throw Refusals.invalid("its session is closed");
        }
        Path target = folder().resolve(placeOf(name));
        try {
            if (Files.exists(target)) {
                if (Files.isDirectory(target) || !Arrays.equals(Files.readAllBytes(target), content)) {
                    throw new VonkException(
                            VonkException.Kind.RUNTIME,
                            "ARTIFACT_ALREADY_EXISTS",
                            "This session has another " + name + " already. Give the new one another name.");
                }
                return;
            }
            createPrivately(Objects.requireNonNull(target.getParent()));
            // A running worker must not find half a file.
            Files.move(Files.write(folder().resolve(".upload"), content), target, StandardCopyOption.ATOMIC_MOVE);
            if (name.startsWith(JARS)) {
                jars.add(target);
            }
        } catch (IOException e) {
            throw VonkException.execution("CANNOT_STORE_ARTIFACT", "Vonk cannot store " + name + ": " + e, e);
        }
    }

    public synchronized void remove(String name) {
        try {
            Files.deleteIfExists(folder().resolve(placeOf(name)));
        } catch (IOException e) {
            throw VonkException.execution("CANNOT_STORE_ARTIFACT", "Vonk cannot remove " + name + ": " + e, e);
        }
    }

    /// Where the session's Java and Scala functions find their classes: in `given`, and in what it has added.
    synchronized SessionClasses classes(SparkClient client, List<Path> given) {
        if (closed) {
            throw Refusals.invalid("its session is closed");
        }
        Path classes = folder().resolve("." + CLASSES);
        try {
            createPrivately(classes);
        } catch (IOException e) {
            throw VonkException.execution("CANNOT_STORE_ARTIFACT", "Vonk cannot make " + classes + ": " + e, e);
        }
        return new SessionClasses(
                folder().toString(),
                client,
                ShippedFile.of(classes),
                Stream.concat(given.stream(), jars.stream())
                        .map(ShippedFile::of)
                        .toList());
    }

    private static void createPrivately(Path folder) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    private static String placeOf(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches() || (parts.group(2).contains("/") && !parts.group(1).equals(CLASSES))) {
            throw VonkException.unsupported(
                    "adding " + name + " to a session, which is no plain file, Python module, archive, jar or class,");
        }
        // What follows # in an archive's name is the folder that it is unpacked into.
        for (String part : parts.group(2).split("[#/]", -1)) {
            if (part.isEmpty() || part.matches("[.]{1,2}|[.](upload|pyfiles|archives|jars|classes)")) {
                throw Refusals.invalid("an artifact cannot be called " + name);
            }
        }
        return parts.group(1).equals("files") ? parts.group(2) : "." + name;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (folder != null && Files.exists(folder)) {
            SessionClasses.forget(folder.toString());
            try (Stream<Path> all = Files.walk(folder)) {
                for (Path path : all.toList().reversed()) {
                    Files.deleteIfExists(path);
                }
            } catch (IOException | UncheckedIOException _) {
                // What a function made undeletable stays in the temporary folder.
            }
        }
    }
}
