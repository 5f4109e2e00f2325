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
import dev.vonk.functions.document.ValuePrinter;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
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
    private final Text separator;
    private final Text lineSeparator;
    /// Null for a nested type.
    private final @Nullable ValuePrinter[] printers;
    private final boolean plainNeedsNoQuotes;

    public CsvWriter(StructType type, Options options, Mode mode) {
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
        lineSeparator = Formats.textOf(Objects.requireNonNullElse(options.lineSeparator(), "\n"));
        separator = dialect.separator();
        printers = types.stream()
                .map(each -> Types.isNested(each) ? null : formats.printer(each))
                .toArray(ValuePrinter[]::new);
        plainNeedsNoQuotes = !quotesAll
                && IntStream.of(separator.at(0), dialect.quote(), comment, lineSeparator.at(0))
                        .noneMatch(mark -> Character.isLetterOrDigit(mark) || "+-.".indexOf(mark) >= 0);
    }

    @Override
    public void write(Vector values, int row, TextWriter out) {
        List<Vector> fields = ((StructVector) Vectors.entries(values)).fields();
        int entry = Vectors.entryOf(values, row);
        for (int i = 0; i < printers.length; i++) {
            if (i > 0) {
                var _ = separator.length() == 1 ? out.append((char) separator.at(0)) : out.append(separator);
            }
            int start = out.position();
            Vector field = fields.get(i);
            FlatVector entries = Vectors.entries(field);
            int position = Vectors.entryOf(field, entry);
            ValuePrinter printer = printers[i];
            if (Vectors.isNull(entries, position)) {
                quoteIfNeeded(nullValue == null ? out : out.append(nullValue), start, i == 0);
            } else if (printer == null) {
                print(types.get(i), entries, position, out);
                finish(out, start, i == 0);
            } else {
                printer.print(entries, position, out);
                if (!printer.isPlain() || !plainNeedsNoQuotes) {
                    finish(out, start, i == 0);
                }
            }
        }
    }

    /// Makes a value of what was printed from `start` on.
    private void finish(TextWriter out, int start, boolean first) {
        trim(out, start);
        if (out.position() > start) {
            quoteIfNeeded(out, start, first);
        } else if (quotesAll) {
            quote(emptyValue.equals("\"\"") ? out : out.append(emptyValue), start);
        } else {
            out.append(emptyValue);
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

    private void quoteIfNeeded(TextWriter out, int start, boolean first) {
        byte[] data = out.data();
        int end = out.position();
        boolean needed = quotesAll || (first && start < end && data[start] == comment);
        for (int at = start; !needed && (at = nextSuspect(data, at, end)) < end; at++) {
            byte character = data[at];
            needed = character == '\n'
                    || character == '\r'
                    || character == lineSeparator.at(0)
                    || (character == dialect.quote() && (quotesQuotes || at == start))
                    || (character == separator.at(0)
                            && (separator.length() == 1 || out.since(at).hasAt(0, separator)));
        }
        if (needed) {
            quote(out, start);
        }
    }

    /// The first byte that may call for quotes, or at least `end`.
    private int nextSuspect(byte[] data, int from, int end) {
        long separators = Words.repeated(separator.at(0));
        long quotes = Words.repeated(dialect.quote());
        long lineEnds = Words.repeated(lineSeparator.at(0));
        for (int at = from; at < end; at += Long.BYTES) {
            long word = Words.at(data, at);
            long marks = Words.equal(word, separators)
                    | Words.equal(word, quotes)
                    | Words.equal(word, lineEnds)
                    | Words.below(word, '\r' + 1);
            if (marks != 0) {
                return at + Words.firstMarked(marks);
            }
        }
        return end;
    }

    /// Puts quotes around what was printed from `start` on.
    private void quote(TextWriter out, int start) {
        int end = out.position();
        if (Words.find(out.data(), start, end, Words.repeated(dialect.quote()), Words.repeated(dialect.escape()))
                == end) {
            byte[] data = out.append(' ').append((char) dialect.quote()).data();
            System.arraycopy(data, start, data, start + 1, end - start);
            data[start] = dialect.quote();
            return;
        }
        Text value = out.takeBack(start);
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
            formats.printer(type).print(values, row, out);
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
