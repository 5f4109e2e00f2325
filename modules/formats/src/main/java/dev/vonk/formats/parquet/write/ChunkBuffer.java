package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.write.ColumnWriter.Page;
import dev.vonk.formats.parquet.write.PhysicalType.Bounds;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// The finished pages of one column chunk, and what the footer and the page indexes will say of them.
final class ChunkBuffer {
    /// A chunk that is in the file. It has no column index if it holds a NaN.
    record Written(ColumnChunk chunk, @Nullable ColumnIndex columnIndex, OffsetIndex offsetIndex) {}

    /// @param bounds absent if the page holds only nulls
    private record Entry(
            int start,
            int length,
            int rows,
            int slots,
            long nulls,
            @Nullable Bounds bounds) {}

    /// The JDK copies each write into a native buffer of its size, which the thread then keeps.
    private static final int LARGEST_WRITE = 256 << 10;

    private final SchemaNode leaf;
    private final PhysicalType type;
    private final PageCompressor compressor;
    private final ByteSink bytes = new ByteSink();
    private final List<Entry> pages = new ArrayList<>();
    private @Nullable Bounds bounds;
    private long savedBytes;
    private long distinct;

    ChunkBuffer(SchemaNode leaf, PhysicalType type, PageCompressor compressor) {
        this.leaf = leaf;
        this.type = type;
        this.compressor = compressor;
    }

    void addDictionary(ByteSink entries, int count) {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN));
        savedBytes += compressor.write(header, new byte[0], entries, bytes);
    }

    void addPage(Page page, Encoding encoding, ByteSink values, @Nullable Bounds exact) {
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(page.slots(), encoding, Encoding.RLE, Encoding.RLE));
        int start = bytes.size();
        savedBytes += compressor.write(header, page.levels(), values, bytes);
        Bounds shortened = exact == null ? null : type.shorten(exact);
        pages.add(new Entry(
                start, bytes.size() - start, page.rows(), page.slots(), page.slots() - page.values(), shortened));
        if (exact != null) {
            bounds = bounds == null ? exact : bounds.union(exact, type);
        }
    }

    /// The number of distinct values, or -1 if they were not counted.
    void setDistinct(long count) {
        distinct = count;
    }

    int size() {
        return bytes.size();
    }

    long bytes() {
        return bytes.array().length;
    }

    /// Writes the chunk to a file that stands at `offset`, and starts anew.
    Written drainTo(OutputStream out, long offset) throws IOException {
        for (int at = 0; at < bytes.size(); at += LARGEST_WRITE) {
            out.write(bytes.array(), at, Math.min(LARGEST_WRITE, bytes.size() - at));
        }
        Written written = new Written(
                new ColumnChunk(0).setMeta_data(metadata(offset)),
                hasNans() ? null : columnIndex(),
                offsetIndex(offset));
        bytes.resize(0);
        pages.clear();
        bounds = null;
        savedBytes = 0;
        return written;
    }

    /// Readers that skip by bounds would lose a NaN, which to Spark is the greatest value.
    private boolean hasNans() {
        return bounds != null && bounds.nans() > 0;
    }

    private ColumnMetaData metadata(long offset) {
        int firstPage = pages.getFirst().start();
        boolean hasDictionary = firstPage > 0;
        ColumnMetaData metadata = new ColumnMetaData(
                        leaf.element().getType(),
                        hasDictionary
                                ? List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY)
                                : List.of(Encoding.PLAIN, Encoding.RLE),
                        leaf.path(),
                        compressor.codec().id(),
                        pages.stream().mapToLong(Entry::slots).sum(),
                        bytes.size() + savedBytes,
                        bytes.size(),
                        offset + firstPage)
                .setStatistics(statistics());
        if (hasDictionary) {
            metadata.setDictionary_page_offset(offset)
                    .addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        metadata.addToEncoding_stats(new PageEncodingStats(
                PageType.DATA_PAGE, hasDictionary ? Encoding.RLE_DICTIONARY : Encoding.PLAIN, pages.size()));
        return metadata;
    }

    private Statistics statistics() {
        Statistics statistics = new Statistics()
                .setNull_count(pages.stream().mapToLong(Entry::nulls).sum());
        if (distinct >= 0) {
            statistics.setDistinct_count(distinct);
        }
        if (isFloating()) {
            statistics.setNan_count(bounds == null ? 0 : bounds.nans());
        }
        if (bounds != null && !hasNans()) {
            Bounds shortened = type.shorten(bounds);
            statistics
                    .setMin_value(shortened.min())
                    .setMax_value(shortened.max())
                    .setIs_min_value_exact(shortened.min() == bounds.min())
                    .setIs_max_value_exact(shortened.max() == bounds.max());
        }
        return statistics;
    }

    private ColumnIndex columnIndex() {
        ColumnIndex index = new ColumnIndex();
        boolean ascending = true;
        boolean descending = true;
        Bounds previous = null;
        for (Entry page : pages) {
            Bounds current = page.bounds();
            index.addToNull_pages(current == null);
            index.addToNull_counts(page.nulls());
            index.addToMin_values(ByteBuffer.wrap(current == null ? new byte[0] : current.min()));
            index.addToMax_values(ByteBuffer.wrap(current == null ? new byte[0] : current.max()));
            if (isFloating()) {
                index.addToNan_counts(0);
            }
            if (previous != null && current != null) {
                int mins = type.compare(previous.min(), current.min());
                int maxes = type.compare(previous.max(), current.max());
                ascending &= mins <= 0 && maxes <= 0;
                descending &= mins >= 0 && maxes >= 0;
            }
            previous = current == null ? previous : current;
        }
        return index.setBoundary_order(
                ascending ? BoundaryOrder.ASCENDING : descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED);
    }

    private OffsetIndex offsetIndex(long offset) {
        OffsetIndex index = new OffsetIndex();
        long row = 0;
        for (Entry page : pages) {
            index.addToPage_locations(new PageLocation(offset + page.start(), page.length(), row));
            row += page.rows();
        }
        return index;
    }

    private boolean isFloating() {
        return type instanceof NumberType number && number.isFloating();
    }
}
