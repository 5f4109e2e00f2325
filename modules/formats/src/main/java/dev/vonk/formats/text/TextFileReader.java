package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.file.DataFile;
import dev.vonk.functions.csv.CsvReader;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordReader;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.json.JsonReader;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.table.SplitReader;
import java.util.Arrays;
import java.util.List;

/// Parses a file's lines, about a batch at a time. They go into one list of structs, because a line of JSON may be an
/// array of rows.
final class TextFileReader implements SplitReader {
    /// A batch of long lines ends early.
    private static final int BATCH_BYTES = 8 << 20;

    private final TextFormat format;
    private final ArrayType listType;
    private final int batchSize;
    private final RecordReader records;
    private final Lines lines;
    private final Scratch memory = new Scratch();
    private final long emptyMark = memory.mark();
    private boolean beforeHeader;
    private List<Vector> columns = List.of();
    /// Where in `columns` each row is. What a bad record left behind is not among them.
    private int[] positions = new int[64];
    private int parsed;
    private int runStart;
    private int runLength;

    TextFileReader(TextFormat format, DataFile file, StructType schema, int batchSize) {
        this.format = format;
        this.batchSize = batchSize;
        listType = new ArrayType(schema, true);
        Options options = new Options(format.options());
        records = switch (format.syntax()) {
            case CSV -> new CsvReader(schema, -1, options, format.mode());
            case JSON -> new JsonReader(listType, -1, options, format.mode());
        };
        beforeHeader = format.hasHeader();
        lines = new Lines(file);
    }

    @Override
    public int next() {
        runStart += runLength;
        if (runStart == parsed) {
            parseMore();
        }
        runLength = Math.min(batchSize, parsed - runStart);
        return runLength;
    }

    @Override
    public Vector column(int field, Selection rows, Scratch scratch) {
        int[] taken = scratch.ints(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            taken[i] = positions[runStart + rows.rows()[i]];
        }
        return columns.get(field).take(taken, rows.count(), scratch);
    }

    @Override
    public void close() {
        lines.close();
    }

    private void parseMore() {
        memory.release(emptyMark);
        Sink list = new Sink(listType, 1, memory);
        runStart = 0;
        parsed = 0;
        long bytes = 0;
        while (parsed == 0 || (parsed < batchSize && bytes < BATCH_BYTES)) {
            Text line = lines.next();
            if (line == null) {
                break;
            }
            bytes += line.length();
            if (beforeHeader) {
                beforeHeader = false;
            } else if (format.syntax() == TextSyntax.CSV) {
                parseCsv(line, list.elements());
            } else {
                parseJson(line, list);
            }
        }
        columns = ((StructVector) list.elements().build()).fields();
    }

    private void parseCsv(Text line, Sink rows) {
        int row = rows.add();
        if (records.read(line, rows, row) != RecordReader.Outcome.WHOLE && format.hasDefaults()) {
            throw VonkException.unsupported(
                    "a malformed CSV record in a table with DEFAULT values: " + records.problem());
        }
        keep(row);
    }

    /// A line that is neither an object nor an array of objects is one row of nulls.
    private void parseJson(Text line, Sink list) {
        Sink rows = list.elements();
        int first = rows.size();
        boolean failed = records.read(line, list, 0) == RecordReader.Outcome.FAILED;
        for (int row = first; row < rows.size(); row++) {
            failed |= rows.isNull(row);
        }
        if (failed) {
            first = rows.add();
            rows.beginStruct(first);
        }
        for (int row = first; row < rows.size(); row++) {
            keep(row);
        }
    }

    private void keep(int row) {
        if (parsed == positions.length) {
            positions = Arrays.copyOf(positions, 2 * parsed);
        }
        positions[parsed++] = row;
    }
}
