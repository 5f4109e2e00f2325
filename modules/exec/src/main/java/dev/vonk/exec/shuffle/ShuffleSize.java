package dev.vonk.exec.shuffle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// What a finished map stage wrote. The arrays are not to be changed.
///
/// @param rowsByMapper for each mapper that wrote any, in order, its rows for each reducer
public record ShuffleSize(long[] rowsByReducer, long[] bytesByReducer, List<MapperRows> rowsByMapper) {
    public record MapperRows(int mapper, long[] rowsByReducer) {}

    public int reducers() {
        return rowsByReducer.length;
    }

    public long rows() {
        return rows(0, reducers());
    }

    public long rows(int firstReducer, int endReducer) {
        return sum(rowsByReducer, firstReducer, endReducer);
    }

    public long bytes() {
        return sum(bytesByReducer, 0, reducers());
    }

    /// The rows are exact, and the bytes in proportion.
    public Shuffle.Size size(BlockRange range) {
        long ofReducers = rows(range.firstReducer(), range.endReducer());
        long rows = ofReducers;
        if (range.firstMapper() > 0 || range.endMapper() < Integer.MAX_VALUE) {
            int found = Collections.binarySearch(
                    rowsByMapper,
                    new MapperRows(range.firstMapper(), rowsByReducer),
                    Comparator.comparingInt(MapperRows::mapper));
            rows = 0;
            for (int i = found >= 0 ? found : -found - 1;
                    i < rowsByMapper.size() && rowsByMapper.get(i).mapper < range.endMapper();
                    i++) {
                rows += sum(rowsByMapper.get(i).rowsByReducer, range.firstReducer(), range.endReducer());
            }
        }
        rows = Math.max(0, Math.min(rows, range.endRow()) - range.firstRow());
        double bytes = (double) sum(bytesByReducer, range.firstReducer(), range.endReducer());
        return new Shuffle.Size(rows, (long) (bytes * rows / Math.max(1, ofReducers)));
    }

    /// Cuts the rows of some reducers into `count` even parts, or one for each row if they are fewer. A part names
    /// only the mappers that it needs.
    public List<BlockRange> parts(int firstReducer, int endReducer, long count) {
        long rows = rows(firstReducer, endReducer);
        long parts = Math.min(count, rows);
        if (parts <= 1) {
            return List.of(BlockRange.ofReducers(firstReducer, endReducer));
        }
        long[] before = new long[rowsByMapper.size() + 1];
        for (int i = 0; i < rowsByMapper.size(); i++) {
            before[i + 1] = before[i] + sum(rowsByMapper.get(i).rowsByReducer, firstReducer, endReducer);
        }
        List<BlockRange> ranges = new ArrayList<>();
        int first = 0;
        int last = 0;
        for (long part = 0; part < parts; part++) {
            long from = rows * part / parts;
            long to = rows * (part + 1) / parts;
            while (before[first + 1] <= from) {
                first++;
            }
            while (before[last + 1] < to) {
                last++;
            }
            ranges.add(new BlockRange(
                    rowsByMapper.get(first).mapper,
                    rowsByMapper.get(last).mapper + 1,
                    firstReducer,
                    endReducer,
                    from - before[first],
                    to - before[first]));
        }
        return ranges;
    }

    private static long sum(long[] values, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i];
        }
        return sum;
    }
}
