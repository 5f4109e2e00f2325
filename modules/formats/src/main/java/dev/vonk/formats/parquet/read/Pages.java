package dev.vonk.formats.parquet.read;

import dev.vonk.formats.parquet.Codec;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Node;
import dev.vonk.formats.parquet.OpenFile;
import dev.vonk.formats.parquet.Thrift;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// A cursor over the data pages of one column chunk. Moving reads only headers; a page's body is touched when its
/// levels or values are asked for, and the dictionary when a value needs it.
final class Pages implements AutoCloseable {
    private static final int USUAL_HEADER = 1 << 10;
    private static final int LARGEST_HEADER = 16 << 20;
    private static final int PLAUSIBLE_PAGE = 16 << 20;

    private record Page(PageHeader header, long start) {}

    private final OpenFile file;
    private final LeafColumn column;
    private final Node.Leaf leaf;
    private final ColumnMetaData chunk;
    private final Codec codec;
    private final long chunkStart;
    private final FileWindow stored;
    private final MemoryWindow decompressed = new MemoryWindow();
    private final MemoryWindow repetitionBytes = new MemoryWindow();
    private final MemoryWindow definitionBytes = new MemoryWindow();
    private @Nullable SnappyWindow streamed;
    private @Nullable Dictionary dictionary;
    private long nextHeader;
    private long entriesSeen;

    private @Nullable Page page;
    private int entries;
    private @Nullable DataPage opened;

    Pages(OpenFile file, LeafColumn column, ColumnMetaData chunk) {
        this.file = file;
        this.column = column;
        this.leaf = column.leaf();
        this.chunk = chunk;
        codec = Codec.of(chunk.codec);
        chunkStart = start(chunk);
        nextHeader = chunkStart;
        stored = new FileWindow(file, chunkStart + chunk.total_compressed_size);
    }

    static long start(ColumnMetaData chunk) {
        // Writers that have no dictionary sometimes say that it is at 0.
        boolean dictionaryFirst = chunk.dictionary_page_offset > 0
                && (chunk.dictionary_page_offset < chunk.data_page_offset || chunk.data_page_offset == 0);
        return dictionaryFirst ? chunk.dictionary_page_offset : chunk.data_page_offset;
    }

    /// Moves to the next data page, if there is one.
    boolean next() {
        opened = null;
        while (entriesSeen < chunk.num_values) {
            page = readHeader(nextHeader);
            PageHeader header = page.header;
            nextHeader = page.start + header.compressed_page_size;
            if (header.type == PageType.DATA_PAGE || header.type == PageType.DATA_PAGE_V2) {
                Damage.check(
                        header.type == PageType.DATA_PAGE
                                ? header.isSetData_page_header()
                                : header.isSetData_page_header_v2(),
                        "a page's header is damaged");
                entries = header.type == PageType.DATA_PAGE
                        ? header.data_page_header.num_values
                        : header.data_page_header_v2.num_values;
                entriesSeen += entries;
                Damage.check(
                        entries >= 0 && entriesSeen <= chunk.num_values,
                        "the pages hold more values than the footer says");
                if (entries > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /// How many levels the page has: one for each value, null and empty list.
    int entries() {
        return entries;
    }

    DataPage open() {
        if (opened == null) {
            Page current = Objects.requireNonNull(page);
            opened = current.header.type == PageType.DATA_PAGE ? openFirstVersion(current) : openSecondVersion(current);
        }
        return opened;
    }

    /// The number of entries in the chunk's dictionary, or -1 if it has none.
    int dictionarySize() {
        PageHeader header = readHeader(chunkStart).header;
        return header.isSetDictionary_page_header() ? header.dictionary_page_header.num_values : -1;
    }

    boolean hasDictionaryWithin(int bytes) {
        PageHeader header = readHeader(chunkStart).header;
        return header.isSetDictionary_page_header() && header.uncompressed_page_size <= bytes;
    }

    /// This uses the buffers of the current page, so it comes before that page's body.
    Dictionary dictionary() {
        if (dictionary == null) {
            Page first = readHeader(chunkStart);
            Damage.check(first.header.isSetDictionary_page_header(), "the dictionary is missing");
            boolean nullable = leaf.definition() > 0
                    && (chunk.statistics == null
                            || !chunk.statistics.isSetNull_count()
                            || chunk.statistics.null_count != 0);
            boolean binary = leaf.physical() == Type.BYTE_ARRAY || leaf.physical() == Type.FIXED_LEN_BYTE_ARRAY;
            int size = first.header.uncompressed_page_size;
            PageBytes plain = binary ? decompressToKeep(body(first), size) : decompress(body(first), size);
            dictionary = Dictionary.decode(plain, first.header.dictionary_page_header.num_values, column, nullable);
        }
        return dictionary;
    }

    private DataPage openFirstVersion(Page current) {
        DataPageHeader header = Objects.requireNonNull(current.header.data_page_header);
        Dictionary used = usesDictionary(header.encoding) ? dictionary() : null;
        PageBytes rest = decompress(body(current), current.header.uncompressed_page_size);
        HybridDecoder repetitions = null;
        HybridDecoder definitions = null;
        if (leaf.repetition() > 0) {
            LeadingLevels levels = LeadingLevels.of(rest, header.repetition_level_encoding, leaf.repetition(), entries);
            repetitions = levels(levels.runs(), leaf.repetition(), 0, repetitionBytes);
            rest = levels.rest();
        }
        if (leaf.definition() > 0) {
            LeadingLevels levels = LeadingLevels.of(rest, header.definition_level_encoding, leaf.definition(), entries);
            definitions = levels(levels.runs(), leaf.definition(), leaf.definition(), definitionBytes);
            rest = levels.rest();
        }
        return new DataPage(column, repetitions, definitions, header.encoding, rest, used);
    }

    /// The second version keeps its levels in front of what is compressed.
    private DataPage openSecondVersion(Page current) {
        DataPageHeaderV2 header = Objects.requireNonNull(current.header.data_page_header_v2);
        Dictionary used = usesDictionary(header.encoding) ? dictionary() : null;
        PageBytes body = body(current);
        PageBytes repeated = body.slice(0, header.repetition_levels_byte_length);
        PageBytes defined = body.slice(repeated.size(), header.definition_levels_byte_length);
        HybridDecoder repetitions = levels(repeated, leaf.repetition(), 0, repetitionBytes);
        HybridDecoder definitions = levels(defined, leaf.definition(), leaf.definition(), definitionBytes);
        int levelsLength = repeated.size() + defined.size();
        PageBytes values = body.from(levelsLength);
        if (header.is_compressed) {
            values = decompress(values, current.header.uncompressed_page_size - levelsLength);
        }
        return new DataPage(column, repetitions, definitions, header.encoding, values, used);
    }

    static boolean usesDictionary(Encoding encoding) {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    /// Returns null if every level is the `usual` one. Others are copied, because the page's window moves on.
    private @Nullable HybridDecoder levels(PageBytes bytes, int greatest, int usual, MemoryWindow copy) {
        int width = Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
        if (greatest == 0 || new HybridDecoder(bytes.whole(), width).startsWith(usual, entries)) {
            return null;
        }
        PageBytes kept = copy.reset(bytes.size());
        bytes.copyTo(kept.data());
        return new HybridDecoder(kept, width);
    }

    private PageBytes body(Page of) {
        PageBytes body = new PageBytes(stored, of.start, of.header.compressed_page_size);
        if (of.header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            int at = body.at(0, body.size());
            checksum.update(body.data(), at, body.size());
            Damage.check((int) checksum.getValue() == of.header.crc, "a page does not match its checksum");
        }
        return body;
    }

    private void checkSize(PageBytes compressed, int size) {
        Damage.check(
                size >= 0
                        && size <= codec.maxDecompressedLength(compressed.size())
                        && size <= Math.max(PLAUSIBLE_PAGE, chunk.total_uncompressed_size),
                "a page's size is damaged");
    }

    /// Into memory that is not the pool's.
    private PageBytes decompressToKeep(PageBytes compressed, int size) {
        checkSize(compressed, size);
        int length = codec == Codec.UNCOMPRESSED ? size : compressed.size();
        int at = compressed.at(0, length);
        byte[] owned = new byte[Math.addExact(size, Window.SLACK)];
        codec.decompress(compressed.data(), at, length, owned, size);
        return new PageBytes(new MemoryWindow(owned, size), 0, size);
    }

    private PageBytes decompress(PageBytes compressed, int size) {
        checkSize(compressed, size);
        if (codec == Codec.UNCOMPRESSED || size == 0) {
            return compressed.slice(0, size);
        }
        if (codec == Codec.SNAPPY) {
            closeStreamed();
            streamed = new SnappyWindow(compressed, size);
            return new PageBytes(streamed, 0, size);
        }
        int at = compressed.at(0, compressed.size());
        PageBytes plain = decompressed.reset(size);
        codec.decompress(compressed.data(), at, compressed.size(), plain.data(), size);
        return plain;
    }

    /// A header does not say how long it is, so this tries with more and more bytes.
    private Page readHeader(long position) {
        file.checkRange(position, 1);
        int most = (int) Math.min(file.size() - position, LARGEST_HEADER);
        for (int length = Math.min(most, USUAL_HEADER); ; length = Math.min(most, 8 * length)) {
            PageHeader header = new PageHeader();
            int at = stored.peek(position, length);
            int used = Thrift.read(header, stored.data, at, length);
            if (used >= 0) {
                file.checkRange(position + used, header.compressed_page_size);
                Damage.check(
                        header.compressed_page_size <= Math.max(PLAUSIBLE_PAGE, chunk.total_compressed_size),
                        "a page's size is damaged");
                return new Page(header, position + used);
            }
            Damage.check(length < most, "a page's header is damaged");
        }
    }

    private void closeStreamed() {
        if (streamed != null) {
            streamed.close();
        }
    }

    @Override
    public void close() {
        closeStreamed();
        stored.close();
        decompressed.close();
        repetitionBytes.close();
        definitionBytes.close();
    }
}
