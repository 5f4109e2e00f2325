package dev.vonk.cluster.carrier;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// What the driver and the executors can both ask of Spark.
public interface Node {
    /// The blocks `firstBlock..endBlock` of the map tasks `firstTask..endTask`. Throws [BlocksLost].
    Fetch fetch(int shuffle, int firstTask, int endTask, int firstBlock, int endBlock);

    /// Gives the tasks' blocks in order, and fetches a little ahead.
    interface Fetch extends AutoCloseable {
        /// The blocks of the next task that has any, one after another, or null at the end. Closes the stream
        /// before.
        @Nullable
        InputStream next();

        /// What to throw if the current stream cannot be read or makes no sense.
        RuntimeException damaged(IOException cause);

        @Override
        void close();
    }

    byte[] openShared(byte[] handle);

    InputStream download(String address) throws IOException;

    /// A private folder that goes with the process.
    Path folder();
}
