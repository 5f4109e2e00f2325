package dev.vonk.cluster.sql;

import dev.vonk.cluster.block.Layout;
import dev.vonk.cluster.block.ShuffleOutput;
import dev.vonk.exec.shuffle.ShuffleSize;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// What a map stage has written, as the driver knows it.
final class Output {
    private final int reducers;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<Layout.Piece> places = new ArrayList<>();
    private final ShuffleSize size;

    Output(int reducers) {
        this.reducers = reducers;
        size = new ShuffleSize(new long[reducers], new long[reducers], new ArrayList<>());
    }

    /// Pieces must come in the order of their partitions.
    void add(Piece piece) {
        List<RunStage.Report> reports = piece.finish();
        for (int task = 0; task < reports.size(); task++) {
            ShuffleOutput.Written written = reports.get(task).written();
            for (int block = 0; block < written.rows().length; block++) {
                size.rowsByReducer()[reducers == 1 ? 0 : block] += written.rows()[block];
                size.bytesByReducer()[reducers == 1 ? 0 : block] += written.bytes()[block];
                if (reducers == 1 && written.rows()[block] > 0) {
                    size.rowsByMapper()
                            .add(new ShuffleSize.MapperRows(
                                    piece.firstMapper(task) + block, new long[] {written.rows()[block]}));
                }
            }
            if (reducers > 1) {
                size.rowsByMapper().add(new ShuffleSize.MapperRows(piece.firstMapper(task), written.rows()));
            }
        }
        pieces.add(piece);
        places.add(piece.layout(true));
    }

    ShuffleSize size() {
        return size;
    }

    Layout layout() {
        return new Layout(reducers, places);
    }

    /// Those whose blocks a reader fetches from executors.
    List<Piece> fetchedPieces() {
        return IntStream.range(0, pieces.size())
                .filter(i -> places.get(i).copies() == null)
                .mapToObj(pieces::get)
                .toList();
    }
}
