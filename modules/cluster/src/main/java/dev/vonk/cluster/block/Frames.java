package dev.vonk.cluster.block;

import dev.vonk.cluster.carrier.Node;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The frames of fetched blocks, in order.
public final class Frames implements AutoCloseable {
    private final Iterator<Supplier<Node.Fetch>> fetches;
    private final Predicate<Frame> wanted;
    private Node.@Nullable Fetch fetch;
    private @Nullable InputStream stream;

    Frames(List<Supplier<Node.Fetch>> fetches, Predicate<Frame> wanted) {
        this.fetches = fetches.iterator();
        this.wanted = wanted;
    }

    /// The fetch starts when the first frame is asked for.
    public static Frames of(Supplier<Node.Fetch> fetch) {
        return new Frames(List.of(fetch), _ -> true);
    }

    /// For the copies that [BlockFile]s kept.
    public static Node.Fetch fetched(List<byte[]> copies) {
        Iterator<byte[]> rest = copies.iterator();
        return new Node.Fetch() {
            @Override
            public @Nullable InputStream next() {
                return rest.hasNext() ? new ByteArrayInputStream(rest.next()) : null;
            }

            @Override
            public RuntimeException damaged(IOException cause) {
                return new UncheckedIOException(cause);
            }

            @Override
            public void close() {}
        };
    }

    /// Null at the end.
    public @Nullable Frame next() {
        while (fetch != null || fetches.hasNext()) {
            Node.Fetch current = fetch != null ? fetch : fetches.next().get();
            fetch = current;
            try {
                while (stream != null || (stream = current.next()) != null) {
                    Frame frame = Frame.read(stream);
                    if (frame == null) {
                        stream = null;
                    } else if (wanted.test(frame)) {
                        return frame;
                    }
                }
            } catch (IOException e) {
                throw current.damaged(e);
            }
            close();
        }
        return null;
    }

    @Override
    public void close() {
        if (fetch != null) {
            fetch.close();
        }
        fetch = null;
        stream = null;
    }
}
