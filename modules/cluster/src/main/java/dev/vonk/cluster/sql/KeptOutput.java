package dev.vonk.cluster.sql;

import dev.vonk.cluster.block.Frame;
import dev.vonk.cluster.block.Frames;
import dev.vonk.cluster.block.Layout;
import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.exec.shuffle.BlockRange;
import java.util.List;
import java.util.stream.Stream;

/// A query's rows, left on the executors that computed them. Spark computes lost ones again.
final class KeptOutput implements Backend.Kept {
    private final Output output;
    private final Layout layout;
    private final int partitions;
    private final boolean isExact;
    private final Node driver;

    KeptOutput(Output output, int partitions, boolean isExact, Node driver) {
        this.output = output;
        this.partitions = partitions;
        this.isExact = isExact;
        this.driver = driver;
        layout = output.layout();
        pieces().forEach(Piece::retain);
    }

    List<Piece> pieces() {
        return output.fetchedPieces();
    }

    boolean isExact() {
        return isExact;
    }

    KeptSplit split(int partition) {
        return new KeptSplit(layout, partition, rows(partition));
    }

    @Override
    public int partitions() {
        return partitions;
    }

    @Override
    public long rows(int partition) {
        return output.size()
                .size(new BlockRange(partition, partition + 1, 0, 1))
                .rows();
    }

    @Override
    public long bytes() {
        return output.size().bytes();
    }

    @Override
    public Stream<Batch> read(int partition) {
        Frames frames = split(partition).frames(driver);
        return Iterators.stream(Iterators.until(frames::next)).map(Frame::rows).onClose(frames::close);
    }

    @Override
    public void close() {
        pieces().forEach(Piece::release);
    }
}
