package dev.vonk.connect.translate;

import com.google.protobuf.ByteString;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.workers.arrow.ArrowReader;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/// The local data that one session has uploaded, by the hash under which its plans refer to it. A client never says
/// when it is done with any, so it stays until the session ends.
public final class Uploads implements AutoCloseable {
    private static final long LIMIT = Runtime.getRuntime().maxMemory() / 4;
    private static final long LARGEST_UPLOAD = 1 << 30;
    private static final int MOST_DECODED = 256;

    /// Shared by all sessions, as the heap is.
    private static final MemoryPool HELD = new MemoryPool(Long.MAX_VALUE);

    private final MemoryPool memory = HELD.child();
    private final Map<String, byte[]> blobs = new HashMap<>();

    /// Given up when memory runs short.
    private SoftReference<Map<Object, ArrowReader.Contents>> decoded = new SoftReference<>(new ConcurrentHashMap<>());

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

    ArrowReader.Contents rows(String hash) {
        return decodeOnce(hash, () -> get(hash));
    }

    /// The rows of a stream that came inside a plan.
    ArrowReader.Contents rows(ByteString stream) {
        return decodeOnce(stream, stream::toByteArray);
    }

    /// Every plan of a DataFrame names its data again. Getting the same vectors each time also lets the analyzer
    /// see that it has met the plan before.
    private ArrowReader.Contents decodeOnce(Object key, Supplier<byte[]> stream) {
        Map<Object, ArrowReader.Contents> recent = recentlyDecoded();
        ArrowReader.Contents rows = recent.get(key);
        if (rows == null) {
            rows = ArrowReader.read(stream.get());
            recent.put(key, rows);
        }
        return rows;
    }

    private synchronized Map<Object, ArrowReader.Contents> recentlyDecoded() {
        Map<Object, ArrowReader.Contents> recent = decoded.get();
        if (recent == null || recent.size() >= MOST_DECODED) {
            recent = new ConcurrentHashMap<>();
            decoded = new SoftReference<>(recent);
        }
        return recent;
    }

    @Override
    public synchronized void close() {
        blobs.clear();
        decoded.clear();
        memory.close();
    }
}
