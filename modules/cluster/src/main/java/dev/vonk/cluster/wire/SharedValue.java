package dev.vonk.cluster.wire;

import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A value that never changes, and that an executor reads once for all its tasks.
///
/// @param id 0 if it is not to be remembered
/// @param bytes its own if it is small, and otherwise the handle by which Spark fetches them
record SharedValue(long id, boolean isHandle, byte[] bytes) implements Serializable {
    static final int SLICE_BYTES = 1 << 20;

    /// The driver does not say when a value is no longer needed, so they stay while there is room.
    private static final Map<Long, SoftReference<Opened>> OPENED = new ConcurrentHashMap<>();

    private static final class Opened {
        boolean isRead;

        @Nullable
        Object value;
    }

    static SharedValue inPlace(byte[] bytes) {
        return new SharedValue(0, false, bytes);
    }

    @Nullable
    Object open(Wire wire) {
        Opened opened = id == 0 || wire.isOnDriver() ? new Opened() : remembered();
        synchronized (opened) {
            if (!opened.isRead) {
                opened.value = JavaObjects.read(isHandle ? wire.node().openShared(bytes) : bytes, wire);
                opened.isRead = true;
            }
            return opened.value;
        }
    }

    private Opened remembered() {
        synchronized (OPENED) {
            SoftReference<Opened> known = OPENED.get(id);
            Opened opened = known == null ? null : known.get();
            if (opened == null) {
                OPENED.values().removeIf(each -> each.refersTo(null));
                opened = new Opened();
                OPENED.put(id, new SoftReference<>(opened));
            }
            return opened;
        }
    }
}
