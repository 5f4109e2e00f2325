package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.plan.table.ColumnStatistics;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Holds rows back, a bounded number at a time, and writes them in the order, the encodings and the row groups that a
/// sample of them speaks for. The result is standard Parquet.
final class VOrderWriter implements FileEncoding.Encoder {
    private static final long BUDGET = Math.clamp(
            Runtime.getRuntime().maxMemory() / 32 / Runtime.getRuntime().availableProcessors(), 4 << 20, 96 << 20);
    private static final int STEP = 2048;
    /// Fewer rows make only a page or two, so that no order would let a reader skip much.
    private static final int FEWEST_SORTED = 1 << 14;
    private static final int SORTED_PAGE_ROWS = 1 << 13;
    private static final int SMALLEST_ROW_GROUP = 1 << 17;
    /// Smaller row groups spread better over threads, but each has its own dictionaries.
    private static final double SHARE_FOR_DICTIONARIES = 0.15;
    private static final int SAMPLED_STRETCHES = 16;
    private static final int FEWEST_SHARED_VALUES = 1 << 19;

    private final ParquetWriter writer;
    private final StructType schema;
    private final ParquetEncoding options;
    /// One for each of the writer's lanes.
    private List<Scratch> scratches;

    private HeldRows held;
    /// The held columns, while they are written.
    private final RowSource[] sources;

    /// Lowered when the rows fill the budget.
    private int mostHeld;
    /// Chosen once, so that all of a file is in one order.
    private @Nullable List<OrderKey> keys;

    VOrderWriter(ParquetWriter writer, StructType schema, ParquetEncoding options) {
        this.writer = writer;
        this.schema = schema;
        this.options = options;
        held = new HeldRows(schema);
        scratches = newScratches();
        sources = new RowSource[schema.fields().size()];
        mostHeld = Math.min(options.rowGroupRows(), Math.max(STEP, (int)
                (BUDGET / Long.BYTES / Math.max(1, schema.fields().size()) / STEP * STEP)));
        keys = options.vOrder() == ParquetEncoding.VOrder.ENCODINGS ? List.of() : null;
    }

    @Override
    public void write(Batch batch, Scratch taskScratch) throws IOException {
        for (int done = 0; done < batch.size(); ) {
            int count = Math.min(batch.size() - done, mostHeld - held.size());
            long mark = taskScratch.mark();
            long before = held.bytes();
            held.append(batch.slice(done, count, taskScratch), mostHeld, taskScratch);
            taskScratch.release(mark);
            done += count;
            if (held.bytes() > Math.max(before, 3 * BUDGET / 2)) {
                // Strings or lists have outgrown the budget. Their room is kept if it is likely to do next time.
                boolean keepsRoom = held.bytes() <= 3 * BUDGET && held.size() >= FEWEST_SORTED;
                mostHeld = keepsRoom ? held.size() : mostHeld;
                writeHeld();
                held = keepsRoom ? held : new HeldRows(schema);
            } else if (held.size() == mostHeld) {
                writeHeld();
            }
        }
    }

    @Override
    public long bytes() {
        return held.bytes() + writer.bytes();
    }

    @Override
    public void flush() throws IOException {
        writeHeld();
        held = new HeldRows(schema);
        scratches = newScratches();
        writer.flush();
    }

    @Override
    public void finish() throws IOException {
        flush();
        writer.finish();
    }

    @Override
    public Map<List<String>, ColumnStatistics> statistics() {
        return writer.statistics();
    }

    private void writeHeld() throws IOException {
        int size = held.size();
        if (size == 0) {
            return;
        }
        int[] order = order();
        int pageRows = Math.min(options.pageRows(), order == null ? size : SORTED_PAGE_ROWS);
        int groupRows = plan(order, pageRows);
        for (int from = 0; from < size; from += groupRows) {
            int start = from;
            int to = Math.min(size, from + groupRows);
            forEachField((field, lane) -> writeChunks(field, order, start, to, pageRows, lane));
            writer.writeRowGroup(to - from);
        }
        Arrays.fill(sources, null);
        held.clear();
    }

    private interface FieldWork {
        void run(int field, Scratch scratch);
    }

    /// The task's input stands still meanwhile, so many rows are shared with other cores.
    private void forEachField(FieldWork work) {
        int fields = schema.fields().size();
        writer.startColumns();
        IntStream lanes = IntStream.range(0, writer.lanes());
        ((long) held.size() * fields >= FEWEST_SHARED_VALUES ? lanes.parallel() : lanes).forEach(lane -> {
            Scratch scratch = scratches.get(lane);
            for (int field = lane; field < fields; field += writer.lanes()) {
                long mark = scratch.mark();
                work.run(field, scratch);
                scratch.release(mark);
            }
        });
    }

    private List<Scratch> newScratches() {
        return Stream.generate(Scratch::new).limit(writer.lanes()).toList();
    }

    /// Null for the order in which the rows came.
    private int @Nullable [] order() {
        if (keys == null && held.size() >= FEWEST_SORTED) {
            keys = new OrderChooser(held, schema).choose();
        }
        if (keys == null || keys.isEmpty()) {
            return null;
        }
        int[] rows = new int[held.size()];
        Arrays.setAll(rows, row -> row);
        return OrderKey.sortByAll(
                rows,
                keys.parallelStream()
                        .map(key -> key.codes(held, rows, new Scratch()))
                        .toList());
    }

    /// Gives each column its encoding, and returns how many rows a row group is to have.
    private int plan(int @Nullable [] order, int pageRows) {
        int[] positions = held.sample(
                Math.clamp(held.size() / (32 * EncodingChooser.STRETCH), 4, SAMPLED_STRETCHES),
                EncodingChooser.STRETCH);
        int[] sample = order == null ? positions : Gather.ints(order, positions, positions.length, new Scratch());
        EncodingChooser.Choice[] choices =
                new EncodingChooser.Choice[schema.fields().size()];
        forEachField((field, scratch) -> {
            ParquetWriter.FieldWriter target = writer.field(field);
            FlatVector values =
                    held.column(field).take(sample, positions.length, scratch).flatten(scratch);
            EncodingChooser.Choice choice =
                    EncodingChooser.choose(target, schema.fields().get(field).type(), values, held.size(), scratch);
            target.leaves().forEach(leaf -> leaf.plan(choice.plan(), pageRows));
            choices[field] = choice;
            HeldColumn column = held.column(field);
            sources[field] =
                    choice.plan().dictionary() == ChunkPlan.Dictionary.EXPECTED ? column.asIds(held.size()) : column;
        });
        double bits =
                1 + Stream.of(choices).mapToDouble(EncodingChooser.Choice::bits).sum();
        double dictionaryBits = Stream.of(choices)
                .mapToDouble(EncodingChooser.Choice::dictionaryBits)
                .sum();
        double affordable = Math.min(
                SHARE_FOR_DICTIONARIES * bits / Math.max(dictionaryBits, 1e-9),
                (double) held.size() / SMALLEST_ROW_GROUP);
        double needed = Math.ceil(bits / Byte.SIZE * held.size() / options.rowGroupBytes());
        int groupRows = Math.ceilDiv(held.size(), Math.max(1, (int) Math.max(affordable, needed)));
        return groupRows < pageRows ? groupRows : Math.ceilDiv(groupRows, pageRows) * pageRows;
    }

    private void writeChunks(int field, int @Nullable [] order, int from, int to, int pageRows, Scratch scratch) {
        List<ColumnWriter> leaves = writer.field(field).leaves();
        Runnable writing = () -> writeField(field, order, from, to, pageRows, scratch);
        if (leaves.size() == 1) {
            leaves.getFirst().writeChunk(scratch.ints(to - from), writing);
        } else {
            writing.run();
        }
    }

    private void writeField(int field, int @Nullable [] order, int from, int to, int pageRows, Scratch scratch) {
        ParquetWriter.FieldWriter target = writer.field(field);
        HeldColumn column = held.column(field);
        // Pages end only between steps, so a step must not be much more than a page.
        int step = Math.clamp(
                (long) options.pageBytes() * held.size() / Math.max(1, column.bytes()), 1, Math.min(STEP, pageRows));
        for (int at = from; at < to; at += step) {
            long mark = scratch.mark();
            int count = Math.min(step, to - at);
            if (order == null) {
                target.write(sources[field].slice(at, count, scratch), scratch);
            } else {
                int[] rows = scratch.ints(count);
                System.arraycopy(order, at, rows, 0, count);
                target.write(sources[field].take(rows, count, scratch), scratch);
            }
            scratch.release(mark);
        }
    }
}
