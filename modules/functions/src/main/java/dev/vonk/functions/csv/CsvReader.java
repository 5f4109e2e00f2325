package dev.vonk.functions.csv;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordReader;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.document.ValueParser;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantBuilder;
import dev.vonk.functions.variant.VariantTexts;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reads CSV records as structs, straight into a [Sink]. A value that does not suit its type is null, and the rest is
/// kept.
public final class CsvReader implements RecordReader {
    /// Which of a record's values are wanted.
    ///
    /// @param fields for each column, its field in the struct that is read, or -1
    /// @param counts whether a record with more or fewer values than that is malformed
    /// @param names the columns' names in a single variant. Without any, they are numbered.
    public record Columns(int[] fields, boolean counts, List<String> names) {
        /// A column for each field but one, which may be -1.
        public static Columns allBut(int skippedField, StructType type) {
            int[] fields = IntStream.range(0, type.fields().size())
                    .filter(field -> field != skippedField)
                    .toArray();
            return new Columns(fields, true, List.of());
        }
    }

    private final StructType type;
    private final CsvTokenizer tokenizer;
    private final Formats formats;
    private final Text nullValue;
    private final Text emptyValue;
    private final byte comment;
    private final int[] fields;
    private final boolean counts;
    private final List<String> names;
    private final ValueParser[] parsers;
    /// The values from here on need not be looked at.
    private final int needed;
    private final boolean singleVariant;
    private final VariantBuilder variant = new VariantBuilder();
    private final List<VariantTexts> variantColumns = new ArrayList<>();
    private final Mode mode;
    private int found;
    private @Nullable String unsuited;

    public CsvReader(StructType type, Columns columns, Options options, Mode mode) {
        this.type = type;
        this.mode = mode;
        tokenizer = new CsvTokenizer(options);
        formats = new Formats(options, mode);
        nullValue = Formats.textOf(options.get("nullValue", ""));
        emptyValue = Formats.textOf(options.get("emptyValue", ""));
        comment = options.character("comment", '\0');
        singleVariant = options.singleVariant() != null;
        fields = columns.fields();
        counts = columns.counts();
        names = columns.names();
        parsers = type.types().stream().map(each -> parser(each, options)).toArray(ValueParser[]::new);
        int last = fields.length;
        while (last > 0 && fields[last - 1] < 0) {
            last--;
        }
        needed = counts ? Integer.MAX_VALUE : last;
    }

    @Override
    public Outcome read(Text record, Sink out, int row) {
        out.beginStruct(row);
        unsuited = null;
        found = 0;
        if (record.length() == 0 || (comment != 0 && record.at(0) == comment)) {
            return Outcome.PARTIAL;
        }
        tokenizer.open(record);
        if (singleVariant) {
            return readSingleVariant(out, row);
        }
        int column = 0;
        for (; column < needed && tokenizer.hasNext(); column++) {
            Text value = tokenizer.next();
            int field = column < fields.length ? fields[column] : -1;
            if (field >= 0
                    && (value = unlessNull(value)) != null
                    && !parsers[field].parse(value, out.member(field), row)) {
                unsuited = type.fields().get(field).name();
            }
        }
        found = column;
        return unsuited == null && (!counts || found == fields.length) ? Outcome.WHOLE : Outcome.PARTIAL;
    }

    @Override
    public String problem() {
        return unsuited != null
                ? "`" + unsuited + "` is no "
                        + type.types().get(type.names().indexOf(unsuited)).sql()
                : "it has " + found + " values, not " + (singleVariant ? names.size() : fields.length);
    }

    private @Nullable Text unlessNull(Text value) {
        if (value.length() > 0) {
            return value.sameAs(nullValue) ? null : value;
        }
        return !tokenizer.wasQuoted() || emptyValue.sameAs(nullValue) ? null : new Text(emptyValue.data());
    }

    private Outcome readSingleVariant(Sink out, int row) {
        int object = variant.clear().open();
        for (; tokenizer.hasNext(); found++) {
            Text value = unlessNull(tokenizer.next());
            if (names.isEmpty() || found < names.size()) {
                if (found == variantColumns.size()) {
                    variantColumns.add(new VariantTexts(formats, mode));
                }
                variant.member(names.isEmpty() ? "_c" + found : names.get(found));
                variantColumns.get(found).addInColumn(value, variant);
            }
        }
        if (!variant.close(object, true)) {
            throw VonkException.execution("VARIANT_DUPLICATE_KEY", "The header has the same name twice.", null);
        } else if (fields.length > 0 && fields[0] >= 0) {
            variant.finish(out.member(fields[0]), row);
        }
        return names.isEmpty() || found == names.size() ? Outcome.WHOLE : Outcome.PARTIAL;
    }

    private ValueParser parser(DataType wanted, Options options) {
        if (wanted == SimpleType.VARIANT) {
            VariantTexts column = new VariantTexts(formats, mode);
            return new ValueParser(wanted, false, (text, out, row) -> {
                column.addInColumn(text, variant.clear());
                variant.finish(out, row);
                return true;
            });
        } else if (Types.isNested(wanted)) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "UNSUPPORTED_DATATYPE",
                    "CSV cannot be read as " + wanted.sql() + ".");
        }
        return wanted.isFloating() ? floating(wanted, formats, options) : formats.parser(wanted);
    }

    static ValueParser floating(DataType type, Formats formats, Options options) {
        ValueParser plain = formats.parser(type);
        Text nan = Formats.textOf(options.get("nanValue", "NaN"));
        Text greatest = Formats.textOf(options.get("positiveInf", "Inf"));
        Text least = Formats.textOf(options.get("negativeInf", "-Inf"));
        boolean wordsAreNumbers = plain.isPlain(nan) || plain.isPlain(greatest) || plain.isPlain(least);
        return new ValueParser(type, !wordsAreNumbers, (text, out, row) -> {
            if (text.sameAs(nan) || text.sameAs(greatest) || text.sameAs(least)) {
                out.setDouble(
                        row,
                        text.sameAs(nan)
                                ? Double.NaN
                                : text.sameAs(least) ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
                return true;
            }
            return plain.parse(text, out, row);
        });
    }
}
