package dev.vonk.functions.csv;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordWriter;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Prints structs as CSV records, with no line end.
public final class CsvWriter implements RecordWriter {
    private final List<DataType> types;
    private final Dialect dialect;
    private final Formats formats;
    private final @Nullable String nullValue;
    private final String emptyValue;
    private final byte comment;
    private final boolean trimsStart;
    private final boolean trimsEnd;
    private final boolean quotesAll;
    private final boolean quotesQuotes;

    public CsvWriter(StructType type, Options options, Mode mode) {
        options.refuse("lineSep");
        types = type.types();
        dialect = Dialect.of(options);
        formats = new Formats(options, mode);
        nullValue = options.get("nullValue");
        emptyValue = options.get("emptyValue", "\"\"");
        comment = options.character("comment", '#');
        trimsStart = options.flag("ignoreLeadingWhiteSpace", true);
        trimsEnd = options.flag("ignoreTrailingWhiteSpace", true);
        quotesAll = options.flag("quoteAll", false);
        quotesQuotes = options.flag("escapeQuotes", true);
    }

    @Override
    public void write(Vector values, int row, TextWriter out) {
        List<Vector> fields = ((StructVector) Vectors.entries(values)).fields();
        int entry = Vectors.entryOf(values, row);
        for (int i = 0; i < types.size(); i++) {
            int start = (i > 0 ? out.append(dialect.separator()) : out).position();
            boolean isNull = fields.get(i).isNull(entry);
            if (!isNull) {
                print(types.get(i), fields.get(i), entry, out);
                trim(out, start);
            } else if (nullValue != null) {
                out.append(nullValue);
            }
            if (!isNull && out.position() == start && !quotesAll) {
                out.append(emptyValue);
            } else if (quotesAll || needsQuotes(out.since(start), i == 0)) {
                if (!isNull && out.position() == start && !emptyValue.equals("\"\"")) {
                    out.append(emptyValue);
                }
                quote(out.takeBack(start), out);
            }
        }
    }

    private void trim(TextWriter out, int start) {
        byte[] data = out.data();
        int from = start;
        int to = out.position();
        while (trimsStart && from < to && Dialect.isBlank(data[from])) {
            from++;
        }
        while (trimsEnd && from < to && Dialect.isBlank(data[to - 1])) {
            to--;
        }
        if (from > start) {
            System.arraycopy(data, from, data, start, to - from);
        }
        out.rewind(start + to - from);
    }

    private boolean needsQuotes(Text value, boolean first) {
        for (int i = 0; i < value.length(); i++) {
            byte character = value.at(i);
            if (character == '\n'
                    || character == '\r'
                    || (character == dialect.quote() && (quotesQuotes || i == 0))
                    || (character == dialect.separator().at(0) && value.hasAt(i, dialect.separator()))) {
                return true;
            }
        }
        return first && value.length() > 0 && value.at(0) == comment;
    }

    private void quote(Text value, TextWriter out) {
        out.append((char) dialect.quote());
        for (int i = 0; i < value.length(); i++) {
            byte character = value.at(i);
            if (character == dialect.quote() || character == dialect.escape()) {
                out.append((char) (character == dialect.quote() ? dialect.escape() : dialect.escapeOfEscape()));
            }
            out.append((char) character);
        }
        out.append((char) dialect.quote());
    }

    /// Nested values look as they do when cast to a string, except for their nulls.
    private void print(DataType type, Vector vector, int position, TextWriter out) {
        FlatVector values = Vectors.entries(vector);
        int row = Vectors.entryOf(vector, position);
        if (values instanceof StructVector struct) {
            out.append('{');
            for (int i = 0; i < struct.fields().size(); i++) {
                printMember(
                        ((StructType) type).fields().get(i).type(),
                        struct.fields().get(i),
                        row,
                        i == 0 ? "" : ",",
                        out);
            }
            out.append('}');
        } else if (values instanceof ListVector lists) {
            out.append(type instanceof MapType ? '{' : '[');
            for (int i = 0; i < lists.lengths()[row]; i++) {
                int element = lists.starts()[row] + i;
                if (type instanceof MapType map) {
                    List<Vector> halves = ((StructVector) Vectors.entries(lists.elements())).fields();
                    int entry = Vectors.entryOf(lists.elements(), element);
                    printMember(map.key(), halves.getFirst(), entry, i == 0 ? "" : ",", out);
                    printMember(map.value(), halves.getLast(), entry, " ->", out);
                } else {
                    printMember(((ArrayType) type).element(), lists.elements(), element, i == 0 ? "" : ",", out);
                }
            }
            out.append(type instanceof MapType ? '}' : ']');
        } else {
            formats.print(type, values, row, out);
        }
    }

    private void printMember(DataType type, Vector values, int row, String before, TextWriter out) {
        out.append(before);
        if (!values.isNull(row)) {
            print(type, values, row, before.isEmpty() ? out : out.append(' '));
        } else if (nullValue != null) {
            out.append(' ').append(nullValue);
        }
    }
}
