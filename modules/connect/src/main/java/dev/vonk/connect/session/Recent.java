package dev.vonk.connect.session;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/// The last entries put in, for what a client may ask about shortly afterwards, or never.
final class Recent<K, V> {
    private final LinkedHashMap<K, V> entries = new LinkedHashMap<>();
    private final int capacity;

    Recent(int capacity) {
        this.capacity = capacity;
    }

    synchronized void put(K key, V value) {
        entries.put(key, value);
        if (entries.size() > capacity) {
            entries.pollFirstEntry();
        }
    }

    synchronized @Nullable V get(K key) {
        return entries.get(key);
    }

    synchronized @Nullable V remove(K key) {
        return entries.remove(key);
    }
}
