package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.csv.CsvInference;
import dev.vonk.functions.csv.CsvReader;
import dev.vonk.functions.csv.CsvTokenizer;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.document.RecordReader;
import dev.vonk.functions.document.RowReader;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.json.JsonReader;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.xml.XmlReader;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Parses a file's records, about a batch at a time, and converts only the fields that the scan reads.
final class TextFileReader implements SplitReader {
    /// A batch of long records ends early.
    private static final int BATCH_BYTES = 8 << 20;

    private final TextFormat format;
    private final Options options;
    private final StructType schema;
    private final int batchSize;
    /// For each field of the schema, its place among those that are parsed, or -1.
    private final int[] places;

    private final Records records;
    private final RowReader reader;
    /// One list, because a JSON record may be an array of rows.
    private final Sink parsed;

    private List<Vector> columns = List.of();
    private int runStart;
    private int runLength;

    TextFileReader(TextFormat format, TextFormat.Part part, StructType schema, Pruner pruner, int batchSize) {
        this.format = format;
        this.schema = schema;
        this.batchSize = batchSize;
        options = new Options(format.options());
        int corruptField = ParseMode.of(options, schema).corruptField();
        // Whoever reads nothing but the corrupt records wants all of them. A wildcard is for what no field takes.
        boolean readsAll = (corruptField >= 0
                        && IntStream.range(0, schema.fields().size())
                                .allMatch(field -> pruner.reads(field) == (field == corruptField)))
                || (format.syntax() == TextSyntax.XML && schema.names().contains(XmlReader.wildcard(options)));
        List<Field> fields = new ArrayList<>();
        places = new int[schema.fields().size()];
        for (int field = 0; field < places.length; field++) {
            places[field] = readsAll || pruner.reads(field) ? fields.size() : -1;
            if (places[field] >= 0) {
                fields.add(schema.fields().get(field));
            }
        }
        StructType type = new StructType(fields);
        parsed = new Sink(new ArrayType(type, true), 1, new Scratch());
        records = part.open(format.layout());
        try {
            reader = reader(type, corruptField, part.from() == 0);
        } catch (RuntimeException e) {
            records.close();
            throw e;
        }
    }

    @Override
    public int next() {
        runStart += runLength;
        if (runStart == parsed.elements().size()) {
            try {
                parseMore();
            } catch (VonkException e) {
                throw e.kind() == VonkException.Kind.UNSUPPORTED ? e : records.located(e);
            }
        }
        runLength = Math.min(batchSize, parsed.elements().size() - runStart);
        return runLength;
    }

    @Override
    public Vector column(int field, Selection rows, Scratch scratch) {
        Vector column = columns.get(places[field]);
        if (runStart == 0) {
            return column.take(rows, scratch);
        }
        int[] taken = scratch.ints(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            taken[i] = runStart + rows.rows()[i];
        }
        return column.take(taken, rows.count(), scratch);
    }

    @Override
    public void close() {
        records.close();
    }

    private void parseMore() {
        parsed.clear();
        int list = parsed.add();
        Sink rows = parsed.elements();
        runStart = 0;
        Text record;
        for (long bytes = 0; rows.size() < batchSize && (record = records.next()) != null; ) {
            bytes += record.length();
            reader.read(record, parsed, list);
            if (bytes >= BATCH_BYTES && rows.size() > 0) {
                break;
            } else if (bytes >= BATCH_BYTES) {
                // Records that were dropped have left their strings behind.
                parsed.clear();
                list = parsed.add();
                bytes = 0;
            }
        }
        columns = ((StructVector) rows.build()).fields();
    }

    private RowReader reader(StructType type, int corruptField, boolean atStart) {
        ParseMode mode = ParseMode.of(options, type);
        return switch (format.syntax()) {
            case CSV -> new RowReader(csv(type, corruptField, atStart), false, mode);
            case JSON -> JsonReader.rows(type, options, format.mode(), format.keepsSource());
            case XML -> new RowReader(new XmlReader(mode.corruptField(), options, format.mode()), false, mode);
            case TEXT -> new RowReader(new Verbatim(!type.fields().isEmpty()), false, mode);
        };
    }

    private RecordReader csv(StructType type, int corruptField, boolean atStart) {
        int[] inFile = IntStream.range(0, places.length)
                .filter(field -> field != corruptField)
                .toArray();
        int[] wanted = IntStream.of(inFile).map(field -> places[field]).toArray();
        boolean whole =
                !format.prunes() || format.hasDefaults() || IntStream.of(wanted).allMatch(place -> place >= 0);
        List<String> header = List.of();
        if (atStart && options.flag("header", false)) {
            try {
                Text first = records.next();
                header = first == null ? header : new CsvTokenizer(options).values(first);
                if (first != null && options.singleVariant() == null && !options.flag("enforceSchema", true)) {
                    CsvInference.checkHeader(
                            header,
                            IntStream.of(inFile).mapToObj(schema.names()::get).toList(),
                            format.caseSensitive());
                }
            } catch (VonkException e) {
                throw records.located(e);
            }
        }
        CsvReader csv = new CsvReader(type, new CsvReader.Columns(wanted, whole, header), options, format.mode());
        return format.hasDefaults() ? new WholeOnly(csv) : csv;
    }

    /// A line of a text file is its own value.
    private record Verbatim(boolean wanted) implements RecordReader {
        @Override
        public Outcome read(Text record, Sink out, int row) {
            out.beginStruct(row);
            if (wanted) {
                out.member(0).setBytes(row, record);
            }
            return Outcome.WHOLE;
        }

        @Override
        public String problem() {
            throw new IllegalStateException("No line is malformed");
        }
    }

    private record WholeOnly(RecordReader reader) implements RecordReader {
        @Override
        public Outcome read(Text record, Sink out, int row) {
            if (reader.read(record, out, row) != Outcome.WHOLE) {
                throw VonkException.unsupported("a malformed CSV record in a table with DEFAULT values: " + problem());
            }
            return Outcome.WHOLE;
        }

        @Override
        public String problem() {
            return reader.problem();
        }
    }
}
