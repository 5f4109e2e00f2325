package dev.vonk.formats.avro;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.functions.avro.AvroInput;
import dev.vonk.functions.avro.AvroSchemas;
import dev.vonk.functions.avro.Decoder;
import dev.vonk.functions.avro.Decoders;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/// Decodes the records of one range, a batch at a time, straight into the vectors of the columns that the scan reads.
final class AvroReader implements SplitReader {
    /// A batch of long records ends early.
    private static final int BATCH_BYTES = 8 << 20;

    private final AvroFormat.Range range;
    private final int batchSize;
    private final FileInput input;
    private final Container container;
    private final Decoder decoder;
    private final StructType read;
    /// For each of the table's fields, its position in `read`.
    private final int[] positions;

    private final AvroInput block = new AvroInput();
    private final Scratch memory = new Scratch();
    private final long emptyMark = memory.mark();
    private long blockStart;
    private long recordsLeft;
    private List<Vector> columns = List.of();

    AvroReader(AvroFormat.Range range, Pruner pruner, int batchSize) {
        this.range = range;
        this.batchSize = batchSize;
        List<Field> fields = range.schema().fields();
        int[] wanted = IntStream.range(0, fields.size()).filter(pruner::reads).toArray();
        read = new StructType(Arrays.stream(wanted).mapToObj(fields::get).toList());
        positions = new int[fields.size()];
        Arrays.setAll(positions, field -> Arrays.binarySearch(wanted, field));
        AvroFormat format = range.format();
        input = range.file().open();
        try {
            input.prefetch(range.start(), range.end() - range.start());
            container = new Container(input);
            Schema written = AvroSchemas.parse(container.schema());
            Schema expected = format.avroSchema() == null ? written : AvroSchemas.parse(format.avroSchema());
            decoder = new Decoders(format.options(), format.calendar(container))
                    .rows(written, expected, range.schema(), positions);
            container.seek(range.start());
        } catch (RuntimeException e) {
            input.close();
            throw Damage.report("FAILED_READ_FILE.NO_HINT", range.file().path(), e);
        }
    }

    @Override
    public int next() {
        memory.release(emptyMark);
        Sink rows = new Sink(read, batchSize, memory);
        int count = 0;
        try {
            for (long bytes = 0; count < batchSize && bytes < BATCH_BYTES && hasRecord(); recordsLeft--) {
                int before = block.remaining();
                decoder.read(block, rows, count++);
                bytes += before - block.remaining();
            }
        } catch (RuntimeException e) {
            throw Damage.report(
                    "FAILED_READ_FILE.NO_HINT",
                    "the block at byte " + blockStart + " of " + range.file().path(),
                    e);
        }
        columns = ((StructVector) rows.build(count)).fields();
        return count;
    }

    @Override
    public Vector column(int field, Selection rows, Scratch scratch) {
        return columns.get(positions[field]).take(rows, scratch);
    }

    @Override
    public void close() {
        input.close();
    }

    private boolean hasRecord() {
        while (recordsLeft == 0) {
            Damage.check(block.remaining() == 0, "it has more bytes than its records take");
            if (container.position() == input.size() || container.position() - Container.MARKER_BYTES >= range.end()) {
                input.checkUnchanged();
                return false;
            }
            blockStart = container.position();
            long count = container.readBlock();
            Text records = container.records();
            recordsLeft = block.open(records.data(), records.start(), records.length())
                    .checkCount(count);
        }
        return true;
    }
}
