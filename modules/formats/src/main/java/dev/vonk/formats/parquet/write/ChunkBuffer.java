package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.Codec;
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
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// The finished pages of one column chunk, and what the footer and the page indexes will say of them.
final class ChunkBuffer {
    /// A chunk that is in the file. It has no column index if it has no bounds.
    record Written(ColumnChunk chunk, @Nullable ColumnIndex columnIndex, OffsetIndex offsetIndex) {}

    /// @param bounds absent if the page holds only nulls
    private record Entry(
            int rows, int slots, long nulls, @Nullable Bounds bounds) {}

    /// A page that waits until it is known whether the chunk is compressed.
    private record Held(PageHeader header, byte[] body) {}

    /// The JDK copies each write into a native buffer of its size, which the thread then keeps.
    private static final int LARGEST_WRITE = 256 << 10;

    private final SchemaNode leaf;
    private final PhysicalType type;
    private final PageCompressor compressor;
    private final ByteSink bytes = new ByteSink();
    private final List<Entry> pages = new ArrayList<>();
    private final boolean weighsCodec;
    private final List<Held> held = new ArrayList<>();
    /// Where each data page starts.
    private final List<Integer> starts = new ArrayList<>();
    private Encoding encoding = Encoding.PLAIN;
    private boolean compresses = true;
    private long heldBytes;
    private @Nullable Bounds bounds;
    private long savedBytes;
    private long distinct;

    /// @param weighsCodec whether a chunk is left uncompressed if the codec saves little
    ChunkBuffer(SchemaNode leaf, PhysicalType type, PageCompressor compressor, boolean weighsCodec) {
        this.weighsCodec = weighsCodec;
        this.leaf = leaf;
        this.type = type;
        this.compressor = compressor;
    }

    void addDictionary(ByteSink entries, int count) {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN));
        add(header, entries);
    }

    void addPage(Page page, PageValues.Encoded values) {
        encoding = values.encoding();
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(page.slots(), encoding, Encoding.RLE, Encoding.RLE));
        add(header, compressor.join(page.levels(), values.bytes()));
        Bounds exact = values.bounds();
        Bounds shortened = exact == null ? null : type.shorten(exact);
        pages.add(new Entry(page.rows(), page.slots(), page.slots() - page.values(), shortened));
        if (exact != null) {
            bounds = bounds == null ? exact : bounds.union(exact, type);
        }
    }

    private void add(PageHeader header, ByteSink body) {
        if (weighsCodec) {
            held.add(new Held(header, body.toByteArray()));
            heldBytes += body.size();
        } else {
            frame(header, body.array(), body.size());
        }
    }

    private void frame(PageHeader header, byte[] body, int size) {
        if (header.getType() == PageType.DATA_PAGE) {
            starts.add(bytes.size());
        }
        savedBytes += compressor.write(header, body, size, compresses, bytes);
    }

    /// After the last page. If pages are held, tries the codec on the first, which may be the dictionary, and on
    /// one that stands for the others.
    void end() {
        if (held.isEmpty()) {
            return;
        }
        byte[] first = held.getFirst().body;
        byte[] middle = held.get(held.size() / 2).body;
        double left = first.length * compressor.ratio(first, first.length)
                + (heldBytes - first.length) * compressor.ratio(middle, middle.length);
        compresses = left < (1 - compressor.leastSaving()) * heldBytes;
        var _ = bytes.reserve((long) (compresses ? left : heldBytes) + 64L * held.size());
        held.forEach(page -> frame(page.header, page.body, page.body.length));
        held.clear();
        heldBytes = 0;
    }

    /// The number of distinct values, or -1 if they were not counted.
    void setDistinct(long count) {
        distinct = count;
    }

    long size() {
        return bytes.size() + heldBytes;
    }

    long bytes() {
        return bytes.array().length + heldBytes;
    }

    /// Writes the chunk to a file that stands at `offset`, and starts anew.
    Written drainTo(OutputStream out, long offset) throws IOException {
        for (int at = 0; at < bytes.size(); at += LARGEST_WRITE) {
            out.write(bytes.array(), at, Math.min(LARGEST_WRITE, bytes.size() - at));
        }
        Written written = new Written(
                new ColumnChunk(0).setMeta_data(metadata(offset)),
                hasNoBounds() ? null : columnIndex(),
                offsetIndex(offset));
        bytes.resize(0);
        pages.clear();
        starts.clear();
        bounds = null;
        savedBytes = 0;
        return written;
    }

    /// Readers that skip by bounds would lose a NaN, which to Spark is the greatest value. INT96 has no order.
    private boolean hasNoBounds() {
        return leaf.element().getType() == Type.INT96 || (bounds != null && bounds.nans() > 0);
    }

    private ColumnMetaData metadata(long offset) {
        int firstPage = starts.getFirst();
        boolean hasDictionary = firstPage > 0;
        ColumnMetaData metadata = new ColumnMetaData(
                        leaf.element().getType(),
                        hasDictionary
                                ? List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY)
                                : List.of(encoding, Encoding.RLE),
                        leaf.path(),
                        (compresses ? compressor.codec() : Codec.UNCOMPRESSED).id(),
                        pages.stream().mapToLong(Entry::slots).sum(),
                        bytes.size() + savedBytes,
                        bytes.size(),
                        offset + firstPage)
                .setStatistics(statistics());
        if (hasDictionary) {
            metadata.setDictionary_page_offset(offset)
                    .addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, pages.size()));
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
        if (bounds != null && !hasNoBounds()) {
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
        for (int page = 0; page < pages.size(); page++) {
            int end = page + 1 < pages.size() ? starts.get(page + 1) : bytes.size();
            index.addToPage_locations(new PageLocation(offset + starts.get(page), end - starts.get(page), row));
            row += pages.get(page).rows();
        }
        return index;
    }

    private boolean isFloating() {
        return type instanceof NumberType number && number.isFloating();
    }
}
