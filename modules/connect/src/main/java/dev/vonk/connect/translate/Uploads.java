package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.workers.arrow.ArrowReader;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;

/// The local data that one session has uploaded, by the hash under which its plans refer to it. A client never says
/// when it is done with any, so it stays until the session ends.
public final class Uploads implements AutoCloseable {
    private static final long LIMIT = Runtime.getRuntime().maxMemory() / 4;
    private static final long LARGEST_UPLOAD = 1 << 30;

    /// Shared by all sessions, as the heap is.
    private static final MemoryPool HELD = new MemoryPool(Long.MAX_VALUE);

    private final MemoryPool memory = HELD.child();
    private final Map<String, byte[]> blobs = new HashMap<>();
    private final Map<String, SoftReference<ArrowReader.Contents>> decoded = new HashMap<>();

    public static void requireRoomFor(long bytes) {
        if (bytes > LARGEST_UPLOAD) {
            throw VonkException.unsupported("a single piece of local data above 1 GB");
        }
        if (HELD.used() + bytes > LIMIT) {
            throw VonkException.execution(
                    "LOCAL_RELATION_SIZE_LIMIT_EXCEEDED",
                    "The data given to createDataFrame would pass the " + (LIMIT >> 20)
                            + " MB that this server keeps. Write it to a file and read that, or raise --memory.",
                    null);
        }
    }

    public synchronized boolean contains(String hash) {
        return blobs.containsKey(hash);
    }

    public synchronized void put(String hash, byte[] blob) {
        if (blobs.putIfAbsent(hash, blob) == null) {
            memory.reserve(blob.length);
        }
    }

    synchronized byte[] get(String hash) {
        byte[] blob = blobs.get(hash);
        if (blob == null) {
            throw Refusals.invalid("it uses local data that was not uploaded to this session");
        }
        return blob;
    }

    /// The rows of an uploaded Arrow stream, decoded once for all the plans that read them while memory allows.
    ArrowReader.Contents rows(String hash) {
        SoftReference<ArrowReader.Contents> earlier;
        synchronized (this) {
            earlier = decoded.get(hash);
        }
        ArrowReader.Contents rows = earlier == null ? null : earlier.get();
        if (rows == null) {
            rows = ArrowReader.read(get(hash));
            synchronized (this) {
                decoded.put(hash, new SoftReference<>(rows));
            }
        }
        return rows;
    }

    @Override
    public synchronized void close() {
        blobs.clear();
        decoded.clear();
        memory.close();
    }
}
