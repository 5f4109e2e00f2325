package dev.vonk.engine;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;

/// `ADD JAR`. A session's functions and JDBC drivers are looked for in its `spark.jars`.
final class SessionJars {
    private static final String JARS = "spark.jars";

    private SessionJars() {}

    static void add(List<String> locations, Session session) {
        for (String location : locations) {
            String uri = checked(location).toUri().toString().replace(",", "%2C");
            session.set(
                    JARS,
                    session.settings()
                            .lookUp(JARS)
                            .map(others -> others + "," + uri)
                            .orElse(uri));
        }
    }

    private static Path checked(String location) {
        String name = location.replaceFirst("^(file|local):(//)?(?=/)", "");
        if (name.contains("://")) {
            throw VonkException.unsupported("adding " + location + ", which is not on the server's machine,");
        }
        try (var _ = new JarFile(name)) {
            return Path.of(name).toAbsolutePath();
        } catch (IOException | InvalidPathException e) {
            throw VonkException.execution("CANNOT_ADD_JAR", location + " cannot be read as a jar: " + e, e);
        }
    }
}
