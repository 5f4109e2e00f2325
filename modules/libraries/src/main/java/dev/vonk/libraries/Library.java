package dev.vonk.libraries;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/// Jars that few jobs need. They are fetched from the user's Maven repositories on first use, and loaded apart from
/// the class path, so that their dependencies clash with nobody's.
///
/// Our code that calls a library is its bridge: one package, compiled against the library in `provided` scope and
/// loaded together with it. The rest of Vonk never names a class of the bridge. It calls [#instance], and uses the
/// result through an interface. What the bridge uses of the rest must be public.
///
/// @param name for messages
/// @param artifacts each as `group:artifact:version`, with their dependencies. The first version named wins.
/// @param exclusions each as `group:artifact`, either of which may be `*`
/// @param bridge the package, or empty for none
public record Library(String name, List<String> artifacts, List<String> exclusions, String bridge) {
    private static final Map<Library, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private static final Map<Library, Supplier<List<Path>>> SOURCES = new ConcurrentHashMap<>();
    private static final Map<Library, List<Path>> LOADED = new ConcurrentHashMap<>();

    /// The same for all calls in a process.
    public ClassLoader loader() {
        return LOADERS.computeIfAbsent(this, _ -> {
            List<Path> jars = SOURCES.getOrDefault(this, this::jars).get();
            LOADED.put(this, jars);
            return new IsolatedLoader(this, jars);
        });
    }

    /// Has its [#loader], unless that has been made, take these and ask no repository.
    public void takeJarsFrom(Supplier<List<Path>> source) {
        SOURCES.put(this, source);
    }

    /// Those that have a loader, with its jars.
    public static Map<Library, List<Path>> loaded() {
        return Map.copyOf(LOADED);
    }

    /// Calls the one public constructor of a class in the bridge.
    public <T> T instance(Class<T> type, String simpleName, Object... arguments) {
        return instanceIn(loader(), type, simpleName, arguments);
    }

    /// The same, where a loader has the library already.
    public <T> T instanceIn(ClassLoader loader, Class<T> type, String simpleName, Object... arguments) {
        try {
            return type.cast(loader.loadClass(bridge + "." + simpleName)
                    .getConstructors()[0]
                    .newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException thrown) {
                throw thrown;
            }
            throw new IllegalStateException("cannot start " + name, e);
        }
    }

    /// The jars in the local Maven repository, fetched if need be. Their list is kept, so that later processes
    /// need neither the resolver nor the network.
    public List<Path> jars() {
        Path list = UserFolders.cache()
                .resolve("libraries")
                .resolve(UUID.nameUUIDFromBytes((artifacts + " " + exclusions).getBytes(UTF_8))
                        .toString());
        List<Path> jars = readList(list);
        if (jars.isEmpty() || !jars.stream().allMatch(Files::isRegularFile)) {
            jars = MavenRepositories.ofUser().resolve(this);
            writeList(list, jars);
        }
        return jars;
    }

    /// The coordinates of all [#jars], resolved anew.
    public List<String> resolvedArtifacts() {
        return MavenRepositories.ofUser().coordinates(this);
    }

    private static List<Path> readList(Path list) {
        try {
            return Files.readAllLines(list).stream().map(Path::of).toList();
        } catch (IOException _) {
            return List.of();
        }
    }

    private static void writeList(Path list, List<Path> jars) {
        try {
            Path draft = Files.createTempFile(
                    Files.createDirectories(list.resolve("..").normalize()), "list", null);
            Files.write(draft, jars.stream().map(Path::toString).toList());
            Files.move(draft, list, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException _) {
            // The next process resolves the library again.
        }
    }
}
