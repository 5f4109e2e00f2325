package dev.vonk.cluster.spark;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.BlocksLost;
import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkEnv;
import org.apache.spark.network.buffer.ManagedBuffer;
import org.apache.spark.network.buffer.NioManagedBuffer;
import org.apache.spark.network.shuffle.BlockFetchingListener;
import org.apache.spark.network.shuffle.DownloadFile;
import org.apache.spark.network.shuffle.DownloadFileManager;
import org.apache.spark.network.shuffle.SimpleDownloadFile;
import org.apache.spark.network.util.TransportConf;
import org.apache.spark.shuffle.FetchFailedException;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.ShuffleBlockBatchId;
import org.apache.spark.storage.ShuffleBlockId;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/// Fetches blocks through Spark's transport. Spark's own reader gives them as they arrive, and we need them in the
/// order of their map tasks: the order of rows depends on it, and so does that a task which runs again writes the
/// same.
final class OrderedFetch implements Node.Fetch, DownloadFileManager {
    /// Up to twice this is on its way or waiting.
    private static final long WINDOW_BYTES = 16 << 20;

    /// More from one task goes through a file.
    private static final long MOST_BYTES_IN_MEMORY = 48 << 20;

    private static final long WANTED_CHECK_MILLIS = 50;

    private final BlockManager manager = SparkEnv.get().blockManager();
    private final Runnable checkWanted;
    private final List<Segment> segments;
    private final Queue<DownloadFile> files = new ConcurrentLinkedQueue<>();
    private int next;
    private int requested;
    private long bytesAhead;
    private @Nullable InputStream open;
    private volatile boolean isClosed;

    /// The wanted blocks of one map task.
    private static final class Segment {
        final int task;
        final BlockManagerId location;
        final ShuffleBlockBatchId id;
        CompletableFuture<ManagedBuffer> data = new CompletableFuture<>();
        long bytes;

        Segment(int task, BlockManagerId location, ShuffleBlockBatchId id) {
            this.task = task;
            this.location = location;
            this.id = id;
        }
    }

    OrderedFetch(int shuffle, int firstTask, int endTask, int firstBlock, int endBlock, Runnable checkWanted) {
        this.checkWanted = checkWanted;
        Map<Integer, Segment> byTask = new TreeMap<>();
        try {
            var found = SparkEnv.get()
                    .mapOutputTracker()
                    .getMapSizesByExecutorId(shuffle, firstTask, endTask, firstBlock, endBlock);
            while (found.hasNext()) {
                var place = found.next();
                for (var block : CollectionConverters.asJava(place._2())) {
                    long mapId = ((ShuffleBlockId) block._1()).mapId();
                    Segment segment = byTask.computeIfAbsent(
                            (Integer) block._3(),
                            task -> new Segment(
                                    task, place._1(), new ShuffleBlockBatchId(shuffle, mapId, firstBlock, endBlock)));
                    segment.bytes += (Long) block._2();
                }
            }
        } catch (Exception e) {
            if (e instanceof RuntimeException unrelated) {
                throw unrelated;
            }
            throw new BlocksLost("", e);
        }
        segments = List.copyOf(byTask.values());
    }

    @Override
    public @Nullable InputStream next() {
        closeStream();
        if (next == segments.size()) {
            return null;
        }
        if (bytesAhead < WINDOW_BYTES) {
            SparkNode.inSpark(this::requestWindow);
        }
        Segment segment = segments.get(next++);
        try {
            ManagedBuffer data = isLocal(segment) ? manager.getLocalBlockData(segment.id) : await(segment);
            open = data.createInputStream();
            return open;
        } catch (VonkException stopped) {
            throw stopped;
        } catch (IOException | ExecutionException | RuntimeException e) {
            throw lost(e);
        }
    }

    private boolean isLocal(Segment segment) {
        return segment.location.executorId().equals(manager.executorId());
    }

    private ManagedBuffer await(Segment segment) throws ExecutionException {
        while (true) {
            try {
                ManagedBuffer data = segment.data.get(WANTED_CHECK_MILLIS, TimeUnit.MILLISECONDS);
                segment.data = new CompletableFuture<>();
                bytesAhead -= segment.bytes;
                return data;
            } catch (TimeoutException _) {
                checkWanted.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw VonkException.execution("OPERATION_CANCELED", "The task was stopped.", e);
            }
        }
    }

    private void requestWindow() {
        Map<BlockManagerId, List<Segment>> window = new HashMap<>();
        for (long bytes = 0; requested < segments.size() && bytes < WINDOW_BYTES; requested++) {
            Segment segment = segments.get(requested);
            if (isLocal(segment)) {
                continue;
            } else if (segment.bytes > MOST_BYTES_IN_MEMORY) {
                request(segment.location, List.of(segment), true);
            } else {
                window.computeIfAbsent(segment.location, _ -> new ArrayList<>()).add(segment);
            }
            bytes += segment.bytes;
            bytesAhead += segment.bytes;
        }
        window.forEach((location, wanted) -> request(location, wanted, false));
    }

    private void request(BlockManagerId location, List<Segment> wanted, boolean toFile) {
        Map<String, CompletableFuture<ManagedBuffer>> waiting = new LinkedHashMap<>();
        wanted.forEach(segment -> waiting.put(segment.id.name(), segment.data));
        BlockFetchingListener listener = new BlockFetchingListener() {
            @Override
            public void onBlockFetchSuccess(String block, ManagedBuffer data) {
                // The transport takes its buffer back when this returns.
                try {
                    requireNonNull(waiting.get(block)).complete(toFile ? data : copy(data));
                } catch (IOException e) {
                    onBlockFetchFailure(block, e);
                }
            }

            @Override
            public void onBlockFetchFailure(String block, Throwable cause) {
                requireNonNull(waiting.get(block)).completeExceptionally(cause);
            }
        };
        manager.blockStoreClient()
                .fetchBlocks(
                        location.host(),
                        location.port(),
                        location.executorId(),
                        waiting.keySet().toArray(String[]::new),
                        listener,
                        toFile ? this : null);
    }

    private static ManagedBuffer copy(ManagedBuffer data) throws IOException {
        byte[] bytes = new byte[Math.toIntExact(data.size())];
        var _ = data.createInputStream().readNBytes(bytes, 0, bytes.length);
        return new NioManagedBuffer(ByteBuffer.wrap(bytes));
    }

    @Override
    public DownloadFile createTempFile(TransportConf transport) {
        DownloadFile file = new SimpleDownloadFile(
                manager.diskBlockManager().createTempLocalBlock()._2(), transport);
        files.add(file);
        return file;
    }

    @Override
    public boolean registerTempFileToClean(DownloadFile file) {
        return !isClosed;
    }

    @Override
    public BlocksLost damaged(IOException cause) {
        return lost(cause);
    }

    /// Making Spark's exception is what tells it, within a task.
    private BlocksLost lost(Exception cause) {
        checkWanted.run();
        Segment segment = segments.get(next - 1);
        ShuffleBlockBatchId id = segment.id;
        return new BlocksLost(
                segment.location.executorId(),
                new FetchFailedException(
                        segment.location, id.shuffleId(), id.mapId(), segment.task, id.startReduceId(), cause));
    }

    private void closeStream() {
        try (InputStream _ = open) {
            open = null;
        } catch (IOException _) {
            // It was only read.
        }
    }

    @Override
    public void close() {
        isClosed = true;
        closeStream();
        files.forEach(DownloadFile::delete);
    }
}
