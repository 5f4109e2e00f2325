package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.write.PhysicalType.Bounds;
import dev.vonk.formats.parquet.write.Shredder.Slots;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Cuts one leaf column into pages, row group after row group.
///
/// A chunk starts out as dictionary ids, and no page is written until it is clear whether the dictionary pays. All
/// its pages then have one encoding, which lets a reader filter on the dictionary alone.
final class ColumnWriter {
    /// A page whose values are not encoded yet. `slots` counts nulls too.
    record Page(byte[] levels, int rows, int slots, int values) {}

    private final ParquetEncoding options;
    private final SchemaNode leaf;
    private final PhysicalType type;
    private final ChunkBuffer chunk;
    private final Levels repetitions;
    private final Levels definitions;

    private final DictionaryEncoder dictionary;
    private final List<Page> waiting = new ArrayList<>();
    private boolean usingDictionary;
    private long distinct = -1;

    /// The values of the page being filled or written.
    private final ByteSink values = new ByteSink();

    private @Nullable Bounds bounds;
    private int pageRows;
    private int pageSlots;
    private int pageValues;

    ColumnWriter(SchemaNode leaf, ParquetEncoding options, PageCompressor compressor) {
        this.options = options;
        this.leaf = leaf;
        type = PhysicalType.of(leaf.element());
        chunk = new ChunkBuffer(leaf, type, compressor);
        repetitions = new Levels(leaf.repetition());
        definitions = new Levels(leaf.definition());
        dictionary = new DictionaryEncoder(type);
        usingDictionary = triesDictionary();
    }

    /// Appends the slots of `rows` whole rows, so that a page may end after them.
    ///
    /// @param shared whether `entries` is a dictionary or a constant
    void write(FlatVector entries, boolean shared, Slots slots, int rows, Scratch scratch) {
        repetitions.append(slots.repetitions(), slots.count());
        definitions.append(slots.definitions(), slots.count());
        pageRows += rows;
        pageSlots += slots.count();
        pageValues += slots.filled();
        int count = slots.filled();
        if (count > 0 && type instanceof ByteArrayType bytes && bytes.decimalWidth() > 0) {
            FlatVector decimals = bytes.decimalBytes(entries.take(slots.rows(), count, scratch), scratch);
            append(decimals, false, Selection.all(count).rows(), count, scratch);
        } else if (count > 0) {
            append(entries, shared, slots.rows(), count, scratch);
        }
        if (pageRows >= options.pageRows()
                || values.size() >= options.pageBytes()
                || pageSlots >= options.pageBytes()) {
            endPage();
        }
    }

    /// Ends the row group. The chunk must be drained before more is written.
    ChunkBuffer endChunk() {
        endPage();
        if (usingDictionary) {
            distinct = dictionary.size();
            if (dictionary.pays()) {
                writeWithDictionary();
            } else {
                giveUpDictionary();
            }
        }
        chunk.setDistinct(distinct);
        distinct = -1;
        dictionary.clear();
        usingDictionary = triesDictionary();
        return chunk;
    }

    /// About what the chunk will take in the file.
    long encodedBytes() {
        return chunk.size() + values.size() + dictionary.encodedBytes();
    }

    long bytes() {
        return chunk.bytes() + values.array().length + dictionary.bytes() + repetitions.bytes() + definitions.bytes();
    }

    private boolean triesDictionary() {
        return options.dictionaries() && leaf.element().getType() != Type.BOOLEAN;
    }

    private void append(FlatVector entries, boolean shared, int[] rows, int count, Scratch scratch) {
        if (!usingDictionary) {
            appendPlain(entries, rows, 0, count);
            return;
        }
        dictionary.append(entries, shared, rows, count, scratch);
        if (dictionary.isHopeless()) {
            giveUpDictionary();
        }
    }

    private void appendPlain(FlatVector entries, int[] rows, int from, int to) {
        if (from < to) {
            type.writePlain(entries, rows, from, to, values);
            Bounds added = type.bounds(entries, rows, from, to);
            bounds = bounds == null ? added : bounds.union(added, type);
        }
    }

    private void endPage() {
        if (pageRows == 0) {
            return;
        }
        ByteSink levels = new ByteSink();
        repetitions.drainTo(levels);
        definitions.drainTo(levels);
        Page page = new Page(levels.toByteArray(), pageRows, pageSlots, pageValues);
        pageRows = 0;
        pageSlots = 0;
        pageValues = 0;
        if (usingDictionary) {
            waiting.add(page);
        } else {
            writePage(page, Encoding.PLAIN);
        }
    }

    /// Writes the waiting pages plain, and goes on plain with the one that is being filled.
    private void giveUpDictionary() {
        int from = 0;
        for (Page page : waiting) {
            appendPlain(dictionary.entries(), dictionary.ids(), from, from + page.values());
            writePage(page, Encoding.PLAIN);
            from += page.values();
        }
        appendPlain(dictionary.entries(), dictionary.ids(), from, dictionary.count());
        waiting.clear();
        dictionary.clear();
        usingDictionary = false;
    }

    private void writeWithDictionary() {
        type.writePlain(dictionary.entries(), Selection.all(dictionary.size()).rows(), 0, dictionary.size(), values);
        chunk.addDictionary(values, dictionary.size());
        values.resize(0);
        int from = 0;
        for (Page page : waiting) {
            int to = from + page.values();
            values.write(dictionary.width());
            RunLengthEncoder.encode(dictionary.ids(), from, to, dictionary.width(), values);
            bounds = from == to ? null : dictionary.bounds(from, to);
            writePage(page, Encoding.RLE_DICTIONARY);
            from = to;
        }
        waiting.clear();
    }

    private void writePage(Page page, Encoding encoding) {
        if (leaf.element().getType() == Type.BOOLEAN) {
            packBooleans();
        }
        chunk.addPage(page, encoding, values, bounds);
        values.resize(0);
        bounds = null;
    }

    /// Turns bytes into bits, in place. The multiplication gathers eight bytes' lowest bits in the highest byte.
    private void packBooleans() {
        byte[] array = values.array();
        for (int at = 0; at < values.size(); at += Byte.SIZE) {
            long eight = ByteSink.word(array, at, Math.min(Byte.SIZE, values.size() - at));
            array[at / Byte.SIZE] = (byte) (eight * 0x0102040810204080L >>> 56);
        }
        values.resize(Math.ceilDiv(values.size(), Byte.SIZE));
    }
}
