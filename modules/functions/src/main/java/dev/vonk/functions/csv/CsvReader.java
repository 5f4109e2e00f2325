package dev.vonk.functions.csv;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Formats.Leaf;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordReader;
import dev.vonk.functions.document.RecordReader.Outcome;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Mode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads CSV records as structs, straight into a [Sink]. A value that does not suit its type is null, and the rest is
/// kept.
public final class CsvReader implements RecordReader {
    private final CsvTokenizer tokenizer;
    private final Text nullValue;
    private final Text emptyValue;
    /// For each column of a record, its field and how to read it.
    private final int[] fields;

    private final Leaf[] leaves;
    private int found;
    private @Nullable DataType unsuited;

    /// @param skippedField a field that has no column, or -1
    public CsvReader(StructType type, int skippedField, Options options, Mode mode) {
        options.refuse("singleVariantColumn");
        options.refuse("comment");
        options.refuse("lineSep");
        tokenizer = new CsvTokenizer(options);
        nullValue = Formats.textOf(options.get("nullValue", ""));
        emptyValue = Formats.textOf(options.get("emptyValue", ""));
        Formats formats = new Formats(options, mode);
        fields = new int[type.fields().size() - (skippedField < 0 ? 0 : 1)];
        Arrays.setAll(fields, column -> skippedField >= 0 && column >= skippedField ? column + 1 : column);
        leaves = new Leaf[fields.length];
        Arrays.setAll(leaves, column -> leaf(type.fields().get(fields[column]).type(), formats, options));
    }

    @Override
    public Outcome read(Text record, Sink out, int row) {
        out.beginStruct(row);
        unsuited = null;
        tokenizer.open(record);
        for (found = 0; tokenizer.hasNext(); found++) {
            Text value = tokenizer.next();
            boolean absent = value.length() == 0 && !tokenizer.wasQuoted();
            value = value.length() == 0 ? new Text(emptyValue.data()) : value;
            if (found < fields.length
                    && !absent
                    && !value.sameAs(nullValue)
                    && !leaves[found].parse(value, out.member(fields[found]), row)) {
                unsuited = out.member(fields[found]).type();
            }
        }
        return unsuited == null && (found == fields.length || record.length() == 0) ? Outcome.WHOLE : Outcome.PARTIAL;
    }

    @Override
    public String problem() {
        return unsuited != null
                ? "a value is no " + unsuited.sql()
                : "it has " + found + " values, not " + fields.length;
    }

    static Leaf leaf(DataType type, Formats formats, Options options) {
        if (type == SimpleType.VARIANT) {
            throw VonkException.unsupported("reading CSV as VARIANT");
        } else if (Types.isNested(type)) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "UNSUPPORTED_DATATYPE",
                    "CSV cannot be read as " + type.sql() + ".");
        }
        Leaf plain = formats.parser(type);
        if (!type.isFloating()) {
            return plain;
        }
        Text nan = Formats.textOf(options.get("nanValue", "NaN"));
        Text greatest = Formats.textOf(options.get("positiveInf", "Inf"));
        Text least = Formats.textOf(options.get("negativeInf", "-Inf"));
        return (text, out, row) -> {
            if (text.sameAs(nan) || text.sameAs(greatest) || text.sameAs(least)) {
                out.setDouble(
                        row,
                        text.sameAs(nan)
                                ? Double.NaN
                                : text.sameAs(least) ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
                return true;
            }
            return plain.parse(text, out, row);
        };
    }
}
