package dev.vonk.cluster.rdd;

import dev.vonk.cluster.block.Frame;
import dev.vonk.cluster.block.Frames;
import dev.vonk.cluster.carrier.BlocksLost;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.Blocks;
import dev.vonk.engine.rdd.task.Iterators;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/// Pages of records between processes.
final class Pages {
    private record Constants(List<Object> values) {}

    private Pages() {}

    static byte[] encode(Page page, Wire wire) {
        // Most pages refer to nothing.
        byte[] constants = page.constants().isEmpty() ? new byte[0] : wire.encode(new Constants(page.constants()));
        return ByteBuffer.allocate(2 * Integer.BYTES + constants.length + page.size())
                .putInt(page.records())
                .putInt(constants.length)
                .put(constants)
                .put(page.bytes(), page.start(), page.size())
                .array();
    }

    static Page decode(byte[] bytes, Wire wire) {
        ByteBuffer source = ByteBuffer.wrap(bytes);
        int records = source.getInt();
        byte[] constants = new byte[source.getInt()];
        source.get(constants);
        return new Page(
                bytes,
                source.position(),
                bytes.length,
                records,
                constants.length == 0 ? List.of() : wire.decode(constants, Constants.class).values);
    }

    /// @param onLoss is told the executor that was to have blocks which are gone
    static Iterator<Page> of(Frames frames, String shuffle, Wire wire, Consumer<String> onLoss) {
        return Iterators.until(() -> {
            try {
                Frame frame = frames.next();
                return frame == null ? null : decode(frame.contents(), wire);
            } catch (BlocksLost lost) {
                onLoss.accept(lost.executor());
                throw new Blocks.Lost("A block of " + shuffle, lost);
            }
        });
    }
}
