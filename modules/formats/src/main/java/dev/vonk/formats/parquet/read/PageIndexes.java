package dev.vonk.formats.parquet.read;

import dev.vonk.formats.cache.ColumnSource.Range;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.OpenFile;
import dev.vonk.formats.parquet.Thrift;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;

/// Rules out parts of a row group by the statistics of its pages, which writers keep in column and offset indexes.
final class PageIndexes {

    /// One column's statistics, by the first row of each page.
    private final Map<Integer, NavigableMap<Long, ColumnStatistics>> pagesOfField = new HashMap<>();

    private final FileColumns columns;
    private final int rowGroup;
    private final long rows;

    PageIndexes(FileColumns columns, int rowGroup, long rows) {
        this.columns = columns;
        this.rowGroup = rowGroup;
        this.rows = rows;
    }

    /// The rows that may match, in order. Columns cut their pages at different rows, so `pruner` is asked about
    /// each stretch in which none starts a new one.
    List<Range> ranges(OpenFile file, Pruner pruner, List<Integer> fields) {
        NavigableSet<Long> cuts = new TreeSet<>(List.of(0L, rows));
        for (int field : fields) {
            LeafColumn column = columns.flat(field);
            if (column != null) {
                NavigableMap<Long, ColumnStatistics> pages = read(file, column);
                pagesOfField.put(field, pages);
                cuts.addAll(pages.keySet());
            }
        }
        if (cuts.size() == 2) {
            return List.of(new Range(0, rows));
        }
        List<Range> ranges = new ArrayList<>();
        long start = 0;
        for (long end : cuts.tailSet(0L, false)) {
            long row = start;
            if (pruner.mayMatch(field -> statistics(field, row))) {
                boolean continues = !ranges.isEmpty() && ranges.getLast().end() == start;
                ranges.add(new Range(continues ? ranges.removeLast().start() : start, end));
            }
            start = end;
        }
        return ranges;
    }

    private ColumnStatistics statistics(int field, long row) {
        Map.Entry<Long, ColumnStatistics> page = pagesOfField
                .getOrDefault(field, Collections.emptyNavigableMap())
                .floorEntry(row);
        return page == null ? columns.statistics(rowGroup, field) : page.getValue();
    }

    private NavigableMap<Long, ColumnStatistics> read(OpenFile file, LeafColumn column) {
        NavigableMap<Long, ColumnStatistics> pages = new TreeMap<>();
        ColumnChunk chunk = columns.chunk(rowGroup, column);
        if (chunk.column_index_length <= 0 || chunk.offset_index_length <= 0) {
            return pages;
        }
        ColumnIndex index = Thrift.read(
                new ColumnIndex(), file, chunk.column_index_offset, chunk.column_index_length, "a column index");
        OffsetIndex offsets = Thrift.read(
                new OffsetIndex(), file, chunk.offset_index_offset, chunk.offset_index_length, "an offset index");
        List<PageLocation> locations = Objects.requireNonNull(offsets.page_locations);
        Damage.check(locations.size() == index.null_pages.size(), "the page indexes disagree");
        Bounds bounds = columns.bounds(column);
        for (int page = 0; page < locations.size(); page++) {
            long start = locations.get(page).first_row_index;
            long end = page + 1 < locations.size() ? locations.get(page + 1).first_row_index : rows;
            Damage.check(start >= 0 && start <= end && end <= rows, "an offset index is damaged");
            if (start < end) {
                pages.put(start, bounds.ofPage(index, page, end - start));
            }
        }
        return pages;
    }
}
