package dev.vonk.cluster.sql;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.block.Layout;
import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.wire.Failure;
import dev.vonk.cluster.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Some of a stage's bundles, as one of Spark's map stages. It keeps the pieces that it reads, from which Spark makes
/// its lost blocks again.
final class Piece implements Carrier.Listener {
    private final List<Piece> inputs;
    private final int[] firstMappers;
    private final int blocks;
    private final RunStage.@Nullable Report[] reports;
    private final Carrier.MapStage stage;
    private final AtomicInteger holders = new AtomicInteger(1);

    /// How many tasks have run again, after all were done, and written something else than before.
    private final AtomicInteger changes = new AtomicInteger();

    private volatile @Nullable Watcher watcher;
    private volatile boolean isFinished;
    private volatile boolean isFragile;

    /// Hears of attempts, on Spark's scheduler thread.
    interface Watcher {
        void succeeded(int task, RunStage.Report report, boolean again);

        void failed(int task, Failure failure);
    }

    /// @param isFragile as [#makeFragile] describes
    Piece(
            Carrier carrier,
            RunStage order,
            List<Bundle> bundles,
            Function<List<Carrier.MapStage>, Carrier.Tasks> tasks,
            List<Piece> inputs,
            Watcher watcher,
            boolean isFragile) {
        this.inputs = inputs;
        this.watcher = watcher;
        this.isFragile = isFragile;
        blocks = order.blocks();
        firstMappers = IntStream.concat(
                        bundles.stream().mapToInt(Bundle::firstPartition),
                        IntStream.of(bundles.getLast().endPartition()))
                .toArray();
        reports = new RunStage.Report[bundles.size()];
        stage = carrier.mapStage(tasks.apply(inputs.stream().map(Piece::stage).toList()), blocks, this);
        inputs.forEach(Piece::retain);
    }

    Carrier.MapStage stage() {
        return stage;
    }

    @Override
    public synchronized void succeeded(int task, byte[] encoded) {
        RunStage.Report report = Wire.decodePlain(encoded, RunStage.Report.class);
        RunStage.Report before = reports[task];
        if (!isFinished) {
            reports[task] = report;
        } else if (requireNonNull(before).written().file().checksum()
                != report.written().file().checksum()) {
            changes.incrementAndGet();
        }
        if (watcher instanceof Watcher listening) {
            listening.succeeded(task, report, before != null);
        }
    }

    @Override
    public void failed(int task, byte[] failure) {
        if (watcher instanceof Watcher listening) {
            listening.failed(task, Failure.decode(failure));
        }
    }

    /// Once Spark has run all its tasks. From now on their reports stand.
    synchronized List<RunStage.Report> finish() {
        isFinished = true;
        return Stream.of(reports).map(Objects::requireNonNull).toList();
    }

    /// When its query has ended.
    void forgetWatcher() {
        watcher = null;
    }

    int firstMapper(int task) {
        return firstMappers[task];
    }

    /// @param withCopies whether readers are to get the blocks from the driver, if it has them all
    Layout.Piece layout(boolean withCopies) {
        List<byte[]> copies = new ArrayList<>();
        finish().forEach(report ->
                Optional.ofNullable(report.written().file().copy()).ifPresent(copies::add));
        return new Layout.Piece(
                stage.shuffle(), firstMappers, blocks, withCopies && copies.size() == reports.length ? copies : null);
    }

    /// Says that a task which runs again must write the very same bytes. Otherwise it is enough that each reducer
    /// gets rows which mean the same, as they do in any order.
    void makeFragile() {
        isFragile = true;
    }

    int changes() {
        return changes.get();
    }

    /// How often it has changed so that tasks which read it before and after may overlap or leave gaps.
    int breaks() {
        return isFragile ? changes.get() : 0;
    }

    /// Adds this piece and all that it comes from.
    void collectLineage(Set<Piece> found) {
        if (found.add(this)) {
            inputs.forEach(input -> input.collectLineage(found));
        }
    }

    void retain() {
        holders.incrementAndGet();
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            stage.free();
            inputs.forEach(Piece::release);
        }
    }
}
