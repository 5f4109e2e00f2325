package dev.vonk.app.submit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import dev.vonk.libraries.environment.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/// A job in Java or Scala. Its classes say whether it was built against Vonk's API or against Spark's.
final class JarJob implements JobKind {
    private enum Api {
        VONK,
        SPARK
    }

    /// The job's own jar comes first in `spark.jars`, which is where the engine looks for its functions.
    @Override
    public void prepare(Submission job) {
        // Refuses those that are missing or remote.
        var _ = job.attachments(Submission.JARS);
        String own = job.file().toAbsolutePath().toUri().toString().replace(",", "%2C");
        job.options().conf().merge(Submission.JARS, own, (others, _) -> own + "," + others);
    }

    @Override
    public int run(Submission job, Engine engine) throws IOException, InterruptedException {
        List<Path> jars = Environment.of(engine.settings()).jars();
        String main = job.mainClass() != null ? job.mainClass() : mainClassOf(job.file());
        return apiOf(main, jars) == Api.SPARK
                ? ClientProcess.run(main, jars, job.arguments(), engine)
                : EmbeddedJob.run(main, jars, job.arguments(), engine);
    }

    private static String mainClassOf(Path file) throws IOException {
        try (JarFile jar = open(file)) {
            Manifest manifest = jar.getManifest();
            String main = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
            if (main == null) {
                throw refusal(file + " names no Main-Class in its manifest. Give the class with --class.");
            }
            return main.strip();
        }
    }

    /// The main class decides if it uses either API, and otherwise the first class that does.
    private static Api apiOf(String main, List<Path> jars) throws IOException {
        Api api = null;
        boolean found = false;
        for (Path file : jars) {
            try (JarFile jar = open(file)) {
                if (jar.getEntry("org/apache/spark/sql/classic/SparkSession.class") != null) {
                    throw refusal(file + " holds Spark itself. Build it with Spark's jars in the scope `provided`.");
                }
                JarEntry entry = jar.getJarEntry(main.replace('.', '/') + ".class");
                if (entry != null && !found) {
                    found = true;
                    api = apiOf(jar, entry);
                }
            }
        }
        if (!found) {
            throw refusal("There is no class " + main + " in " + jars.getFirst()
                    + (jars.size() > 1 ? " or the other jars." : "."));
        }
        for (int i = 0; api == null && i < jars.size(); i++) {
            api = firstApiIn(jars.get(i));
        }
        return api == null ? Api.VONK : api;
    }

    private static @Nullable Api firstApiIn(Path file) throws IOException {
        try (JarFile jar = open(file)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class") && apiOf(jar, entry) instanceof Api api) {
                    return api;
                }
            }
            return null;
        }
    }

    private static @Nullable Api apiOf(JarFile jar, JarEntry entry) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            // A class file spells out the name of each class that it uses.
            String code = new String(in.readAllBytes(), ISO_8859_1);
            return code.contains("dev/vonk/") ? Api.VONK : code.contains("org/apache/spark/") ? Api.SPARK : null;
        }
    }

    private static JarFile open(Path file) throws IOException {
        try {
            return new JarFile(Submission.readable(file.toString()).toFile(), false);
        } catch (ZipException e) {
            throw refusal(file + " is not a jar: " + e.getMessage() + ".");
        }
    }

    private static VonkException refusal(String reason) {
        return new VonkException(VonkException.Kind.ILLEGAL_ARGUMENT, "CANNOT_SUBMIT_JAR", reason);
    }
}
