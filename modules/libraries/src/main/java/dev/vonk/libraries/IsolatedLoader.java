package dev.vonk.libraries;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/// Sees the JDK, a library's jars and Vonk's own classes, and nothing else of the class path. It defines the classes
/// of the library's bridge itself, as only then can they see the jars.
final class IsolatedLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private static final ClassLoader VONK = Objects.requireNonNull(IsolatedLoader.class.getClassLoader());

    private final String bridge;

    IsolatedLoader(Library library, List<Path> jars) {
        super(library.name(), jars.stream().map(IsolatedLoader::url).toArray(URL[]::new), getPlatformClassLoader());
        bridge = library.bridge() + ".";
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!name.startsWith(bridge)) {
            return name.startsWith("dev.vonk.") ? VONK.loadClass(name) : super.findClass(name);
        }
        try (InputStream in = VONK.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
