package dev.vonk.cluster.spark;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.block.Frames;
import dev.vonk.cluster.carrier.Node;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;

/// This process, as a part of Spark.
class SparkNode implements Node {
    private static final ClassLoader SPARK = requireNonNull(SparkNode.class.getClassLoader());

    /// Spark finds classes by the context class loader, and the threads that it starts inherit theirs.
    static <T> T inSpark(Supplier<T> call) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(SPARK);
        try {
            return call.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    static void inSpark(Runnable call) {
        var _ = inSpark(() -> {
            call.run();
            return true;
        });
    }

    static byte[] serialize(Object value) {
        ByteBuffer buffer =
                SparkEnv.get().closureSerializer().newInstance().serialize(value, Carried.tag(Object.class));
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    static Object deserialize(byte[] bytes) {
        return SparkEnv.get()
                .closureSerializer()
                .newInstance()
                .deserialize(ByteBuffer.wrap(bytes), SPARK, Carried.<Object>tag(Object.class));
    }

    /// Throws if the wait for blocks is to end.
    void checkWanted() {}

    @Override
    public Fetch fetch(int shuffle, int firstTask, int endTask, int firstBlock, int endBlock) {
        return firstTask == endTask || firstBlock == endBlock
                ? Frames.fetched(List.of())
                : inSpark(() -> new OrderedFetch(shuffle, firstTask, endTask, firstBlock, endBlock, this::checkWanted));
    }

    @Override
    public byte[] openShared(byte[] handle) {
        return inSpark(() -> (byte[]) ((Broadcast<?>) deserialize(handle)).value());
    }

    @Override
    public InputStream download(String address) {
        return Channels.newInputStream(SparkEnv.get().rpcEnv().openChannel(address));
    }

    @Override
    public Path folder() {
        return SparkEnv.get()
                .blockManager()
                .diskBlockManager()
                .localDirs()[0]
                .toPath()
                .toAbsolutePath();
    }
}
