package dev.vonk.cluster.wire;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.ShippedFile;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.closure.Parcel;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// A class, as another process finds it. Executors have the driver's class path. A class from a loader over further
/// jars names those.
///
/// @param loader 0 for the class path
/// @param jars encoded
record ClassName(String name, long loader, byte[] jars) {
    private static final ClassLoader CLASS_PATH = requireNonNull(ClassName.class.getClassLoader());
    private static final AtomicLong NUMBERS = new AtomicLong();

    /// With no class's name.
    private static final Map<ClassLoader, ClassName> NAMED = Collections.synchronizedMap(new WeakHashMap<>());

    /// The driver's own loaders, and those that an executor has made for them.
    private static final Map<Long, Reference<ClassLoader>> LOADERS = new ConcurrentHashMap<>();

    private record Jars(List<ShippedFile> files) {}

    static ClassName of(Class<?> type, Wire wire) {
        ClassLoader loader = type.getClassLoader();
        ClassName known = isOnClassPath(loader) ? new ClassName("", 0, new byte[0]) : NAMED.get(loader);
        if (known == null) {
            known = new ClassName("", NUMBERS.incrementAndGet(), wire.encode(new Jars(jarsOf(loader))));
            LOADERS.put(known.loader, new WeakReference<>(loader));
            NAMED.put(loader, known);
        }
        return new ClassName(type.getName(), known.loader, known.jars);
    }

    private static boolean isOnClassPath(@Nullable ClassLoader loader) {
        for (ClassLoader ours = CLASS_PATH; ours != null; ours = ours.getParent()) {
            if (ours == loader) {
                return true;
            }
        }
        return loader == null
                || loader == ClassLoader.getSystemClassLoader()
                || loader == ClassLoader.getPlatformClassLoader();
    }

    private static List<ShippedFile> jarsOf(ClassLoader loader) {
        List<ShippedFile> jars = new ArrayList<>();
        for (ClassLoader each = loader; !isOnClassPath(each); each = each.getParent()) {
            jars.addAll(0, ClassPath.of(each).stream().map(ShippedFile::of).toList());
        }
        return jars;
    }

    Class<?> load(Wire wire) {
        try {
            Class<?> primitive = Class.forPrimitiveName(name);
            return primitive != null ? primitive : Class.forName(name, false, loader == 0 ? CLASS_PATH : open(wire));
        } catch (ClassNotFoundException e) {
            throw VonkException.execution(
                    Parcel.NOT_SERIALIZABLE,
                    "The class " + name + " did not reach the cluster. Executors get the classes that lie in the jars"
                            + " and folders of the driver's class path, so compile it into one of those.",
                    e);
        }
    }

    private ClassLoader open(Wire wire) {
        synchronized (LOADERS) {
            Reference<ClassLoader> known = LOADERS.get(loader);
            ClassLoader found = known == null ? null : known.get();
            if (found == null) {
                List<Path> files = wire.decode(jars, Jars.class).files.stream()
                        .map(ShippedFile::path)
                        .toList();
                found = new URLClassLoader(files.stream().map(ClassPath::url).toArray(URL[]::new), CLASS_PATH);
                LOADERS.put(loader, new SoftReference<>(found));
                NAMED.put(found, this);
            }
            return found;
        }
    }
}
