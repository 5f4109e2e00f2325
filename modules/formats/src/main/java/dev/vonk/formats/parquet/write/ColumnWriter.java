package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.ByteSink;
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
    /// A dictionary is quicker to filter and to pick from, so it may be this much larger.
    static final double DICTIONARY_ALLOWANCE = 1.1;

    /// A page whose values are not encoded yet. `slots` counts nulls too.
    record Page(byte[] levels, int rows, int slots, int values) {}

    private final ParquetEncoding options;
    private final SchemaNode leaf;
    private final PhysicalType type;
    private final Dialect.@Nullable StoredForm storedForm;
    private final @Nullable BloomBuilder bloom;
    private final ChunkBuffer chunk;
    private final Levels repetitions;
    private final Levels definitions;
    private final DictionaryEncoder dictionary;
    private final PageValues values;
    private final List<Page> waiting = new ArrayList<>();
    private ChunkPlan plan = ChunkPlan.UNSAMPLED;
    private int rowsPerPage;
    private boolean usingDictionary;
    private boolean ended;

    private int pageRows;
    private int pageSlots;
    private int pageValues;

    ColumnWriter(SchemaNode leaf, ParquetEncoding options, PageCompressor compressor) {
        this.options = options;
        this.leaf = leaf;
        type = PhysicalType.of(leaf.element());
        storedForm = leaf.dialect().storedForm(leaf.element());
        bloom = leaf.element().getType() == Type.BOOLEAN
                ? null
                : options.columns().bloom(leaf.path(), type);
        chunk = new ChunkBuffer(leaf, type, compressor, options.vOrder() != ParquetEncoding.VOrder.OFF);
        repetitions = new Levels(leaf.repetition());
        definitions = new Levels(leaf.definition());
        dictionary = new DictionaryEncoder(type);
        values = new PageValues(type);
        plan(plan, options.pageRows());
    }

    /// For the chunks from here on. Call it between chunks.
    void plan(ChunkPlan next, int nextRowsPerPage) {
        plan = next;
        rowsPerPage = nextRowsPerPage;
        values.setDeltaBlock(plan.deltaBlock());
        usingDictionary = plan.dictionary() != ChunkPlan.Dictionary.NONE
                && options.columns().hasDictionary(leaf.path())
                && leaf.element().getType() != Type.BOOLEAN;
    }

    /// Appends the slots of `rows` whole rows, so that a page may end after them.
    ///
    /// @param shared whether `entries` is a dictionary or a constant
    void write(FlatVector entries, boolean shared, Slots slots, int rows, Scratch scratch) {
        ended = false;
        repetitions.append(slots.repetitions(), slots.count());
        definitions.append(slots.definitions(), slots.count());
        pageRows += rows;
        pageSlots += slots.count();
        pageValues += slots.filled();
        int count = slots.filled();
        if (count > 0 && storedForm != null) {
            FlatVector stored = storedForm.of(entries.take(slots.rows(), count, scratch), scratch);
            append(stored, false, Selection.all(count).rows(), count, scratch);
        } else if (count > 0) {
            append(entries, shared, slots.rows(), count, scratch);
        }
        if (pageRows >= rowsPerPage || values.size() >= options.pageBytes() || pageSlots >= options.pageBytes()) {
            endPage();
        }
    }

    /// Runs `writing`, which writes a whole chunk, with its ids in an array that other columns use in their turn.
    void writeChunk(int[] sharedIds, Runnable writing) {
        dictionary.useForIds(sharedIds);
        writing.run();
        var _ = endChunk();
        dictionary.useForIds(new int[0]);
    }

    /// Ends the row group, if it has not ended yet. The chunk must be drained before more is written.
    ChunkBuffer endChunk() {
        if (ended) {
            return chunk;
        }
        ended = true;
        endPage();
        chunk.setDistinct(usingDictionary ? dictionary.size() : -1);
        if (usingDictionary && dictionaryPays()) {
            writeWithDictionary();
        } else if (usingDictionary) {
            giveUpDictionary();
        }
        chunk.end();
        dictionary.clear();
        plan(plan, rowsPerPage);
        return chunk;
    }

    /// The Bloom filter of the chunk that has ended, as a file holds it. Null if the column has none.
    @Nullable
    ByteSink drainBloomFilter() {
        return bloom == null ? null : bloom.drain();
    }

    /// About what the chunk will take in the file.
    long encodedBytes() {
        return chunk.size() + values.size() + dictionary.encodedBytes();
    }

    long bytes() {
        return (bloom == null ? 0 : bloom.bytes())
                + chunk.bytes()
                + values.bytes()
                + dictionary.bytes()
                + repetitions.bytes()
                + definitions.bytes();
    }

    private boolean expectsDictionary() {
        return plan.dictionary() == ChunkPlan.Dictionary.EXPECTED;
    }

    private boolean dictionaryPays() {
        return expectsDictionary()
                ? dictionary.takesLessThan(DICTIONARY_ALLOWANCE * plan.bitsPerValue())
                : dictionary.pays();
    }

    private void append(FlatVector entries, boolean shared, int[] rows, int count, Scratch scratch) {
        if (bloom != null) {
            bloom.add(entries, rows, count);
        }
        if (!usingDictionary) {
            values.append(entries, rows, 0, count);
            return;
        }
        dictionary.append(entries, shared, rows, count, scratch);
        if (expectsDictionary() ? dictionary.isOverfull() : dictionary.isHopeless()) {
            giveUpDictionary();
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
            writePage(page);
        }
    }

    /// Writes the waiting pages with no dictionary, and goes on so with the one that is being filled.
    private void giveUpDictionary() {
        int from = 0;
        for (Page page : waiting) {
            values.append(dictionary.entries(), dictionary.ids(), from, from + page.values());
            writePage(page);
            from += page.values();
        }
        values.append(dictionary.entries(), dictionary.ids(), from, dictionary.count());
        waiting.clear();
        dictionary.clear();
        usingDictionary = false;
    }

    private void writeWithDictionary() {
        ByteSink bytes = new ByteSink();
        type.writePlain(dictionary.entries(), Selection.all(dictionary.size()).rows(), 0, dictionary.size(), bytes);
        chunk.addDictionary(bytes, dictionary.size());
        int from = 0;
        for (Page page : waiting) {
            int to = from + page.values();
            bytes.resize(0);
            bytes.write(dictionary.width());
            if (expectsDictionary()) {
                RunLengthEncoder.encodeSmall(dictionary.ids(), from, to, dictionary.width(), bytes);
            } else {
                RunLengthEncoder.encode(dictionary.ids(), from, to, dictionary.width(), bytes);
            }
            chunk.addPage(
                    page,
                    new PageValues.Encoded(
                            Encoding.RLE_DICTIONARY, bytes, from == to ? null : dictionary.bounds(from, to)));
            from = to;
        }
        waiting.clear();
    }

    private void writePage(Page page) {
        chunk.addPage(page, values.encode());
        values.clear();
    }
}
