package dev.vonk.cluster.sql;

import dev.vonk.cluster.block.Frame;
import dev.vonk.cluster.block.Frames;
import dev.vonk.cluster.block.Layout;
import dev.vonk.cluster.carrier.BlocksLost;
import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.scheduler.Backend;
import dev.vonk.engine.scheduler.QueryState;
import dev.vonk.exec.shuffle.BlockRange;
import java.util.List;
import java.util.function.Consumer;

/// Brings the rows of a result stage's pieces to the driver, in order.
record Delivery(Backend.Results results, Node driver, QueryState state) {
    private static final int MOST_LOSSES = 4;

    /// @param repair has Spark make the piece's lost blocks again, given the executor that was to have them
    void deliver(Piece piece, Consumer<String> repair) {
        List<RunStage.Report> reports = piece.finish();
        Layout layout = new Layout(1, List.of(piece.layout(false)));
        for (int task = 0; task < reports.size(); task++) {
            int first = piece.firstMapper(task);
            int end = piece.firstMapper(task + 1);
            byte[] copy = reports.get(task).written().file().copy();
            Progress progress = new Progress(first);
            for (int losses = 0; ; ) {
                int changes = piece.changes();
                try (Frames frames = copy != null
                        ? Frames.of(() -> Frames.fetched(List.of(copy)))
                        : layout.frames(new BlockRange(first, end, 0, 1), driver)) {
                    give(frames, progress);
                    break;
                } catch (BlocksLost lost) {
                    if (++losses == MOST_LOSSES) {
                        throw VonkException.execution(
                                "JOB_ABORTED", "The result keeps getting lost: " + lost.getMessage(), lost);
                    }
                    repair.accept(lost.executor());
                    if (progress.frames > 0 && piece.changes() > changes) {
                        throw Backend.Unrepeatable.failure();
                    }
                }
            }
            endBefore(end, progress);
        }
    }

    private static final class Progress {
        int partition;
        long frames;

        Progress(int partition) {
            this.partition = partition;
        }
    }

    /// Passes over the frames that were given before.
    private void give(Frames frames, Progress progress) {
        long seen = 0;
        for (Frame frame; (frame = frames.next()) != null; ) {
            state.checkCancelled();
            if (seen++ == progress.frames) {
                endBefore(frame.key(), progress);
                results.add(frame.key(), frame.rows());
                progress.frames++;
            }
        }
    }

    private void endBefore(int partition, Progress progress) {
        while (progress.partition < partition) {
            results.end(progress.partition++);
        }
    }
}
