package dev.vonk.workers.jvm;

import dev.vonk.data.ShippedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Where the classes of one session's functions are. They see the JDK, the client's jars and each other, but no other
/// session's classes and none of the libraries that Vonk uses.
///
/// @param folder of single class files, as a REPL sends them
public record SessionClasses(String session, SparkClient client, ShippedFile folder, List<ShippedFile> jars) {
    /// A session keeps one loader as it adds classes, and with it their static fields and compiled code.
    private static final Map<SessionClasses, Loader> LOADERS = new ConcurrentHashMap<>();

    private static final class Loader extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        Loader(SessionClasses classes) {
            super("session", new URL[0], classes.client.library().loader());
            add(classes.folder);
        }

        /// One that it has already is passed over.
        void add(ShippedFile file) {
            try {
                addURL(file.path().toUri().toURL());
            } catch (MalformedURLException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    ClassLoader loader() {
        // A first download must not hold up the map.
        var _ = client.library().loader();
        Loader loader = LOADERS.computeIfAbsent(new SessionClasses(session, client, folder, List.of()), Loader::new);
        jars.forEach(loader::add);
        return loader;
    }

    /// Lets go of the classes and open jars of a session that has ended.
    public static void forget(String session) {
        LOADERS.forEach((classes, loader) -> {
            if (classes.session.equals(session) && LOADERS.remove(classes, loader)) {
                try {
                    loader.close();
                } catch (IOException _) {
                    // The jars were only read.
                }
            }
        });
    }
}
