package dev.vonk.cluster.wire;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The jars and folders that a process's classes come from.
public final class ClassPath {
    private ClassPath() {}

    /// Those of Vonk's loader and its parents, in the order in which they are searched.
    public static List<Path> ours() {
        List<Path> entries = new ArrayList<>();
        for (ClassLoader each = ClassPath.class.getClassLoader(); each != null; each = each.getParent()) {
            entries.addAll(0, of(each));
        }
        return entries.stream().distinct().toList();
    }

    /// Those of one loader, if it tells them.
    static List<Path> of(ClassLoader loader) {
        Stream<Path> entries = Stream.empty();
        if (loader == ClassLoader.getSystemClassLoader()) {
            entries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(entry -> !entry.isEmpty())
                    .map(Path::of);
        } else if (loader instanceof URLClassLoader byUrl) {
            entries = Stream.of(byUrl.getURLs())
                    .filter(url -> url.getProtocol().equals("file"))
                    .map(ClassPath::path);
        }
        return entries.map(Path::toAbsolutePath).filter(Files::exists).toList();
    }

    public static Path sourceOf(Class<?> type) {
        // A class from the start-up cache has no code source.
        String name = type.getName().replace('.', '/') + ".class";
        String found = requireNonNull(type.getResource("/" + name)).toString();
        return Path.of(
                URI.create(found.substring(0, found.length() - name.length()).replaceAll("^jar:|!/$", "")));
    }

    private static Path path(URL url) {
        try {
            return Path.of(url.toURI());
        } catch (URISyntaxException _) {
            return Path.of(url.getPath());
        }
    }

    public static URL url(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
