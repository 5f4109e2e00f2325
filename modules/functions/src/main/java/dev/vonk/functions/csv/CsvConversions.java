package dev.vonk.functions.csv;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/// Between CSV records and structs.
final class CsvConversions {
    private CsvConversions() {}

    @Scalar(
            names = "from_csv",
            types = {"any, any", "any, any, any"},
            about = "Parses a CSV record as the struct that a schema describes. A map of options may follow.",
            example = "from_csv('1,\"x, y\"', 'a INT, b STRING') => {1, x, y}")
    static Expression bindFrom(Binding call) {
        if (!(call.type(1) instanceof StructType)) {
            throw VonkException.analysis(
                    "INVALID_SCHEMA.NON_STRUCT_TYPE",
                    "A CSV record is a struct, not " + call.type(1).sql() + ".");
        }
        return Documents.bindReading(call, CsvConversions::from);
    }

    @Scalar(names = "from_csv", types = "string, const map -> struct", nulls = Nulls.STRICT_AND_MORE, readsMode = true)
    static Kernel from(Site site) {
        return Documents.reading(
                site,
                mode -> new CsvReader(
                        (StructType) site.type(), mode.corruptField(), Documents.options(site), site.mode()));
    }

    @Scalar(
            names = "to_csv",
            types = {"any", "any, any"},
            about = "A struct as a CSV record. A map of options may follow.",
            example = "to_csv(struct(1, 'x, y')) => 1,\"x, y\"")
    static Expression bindTo(Binding call) {
        if (call.type(0) == SimpleType.NULL) {
            return new Literal(StringType.STRING, null);
        } else if (!(call.type(0) instanceof StructType) || Types.contains(call.type(0), SimpleType.VARIANT)) {
            throw call.mismatch("UNSUPPORTED_INPUT_TYPE", "it takes a struct with no variants in it");
        }
        return Documents.bindWriting(call, CsvConversions::to);
    }

    @Scalar(names = "to_csv", types = "struct, const map -> string", nulls = Nulls.STRICT_AND_MORE, readsMode = true)
    static Kernel to(Site site) {
        return Documents.writing(new CsvWriter((StructType) site.type(0), Documents.options(site), site.mode()));
    }

    @Scalar(
            names = "schema_of_csv",
            types = {"any", "any, any"},
            about = "The schema that suits a constant CSV record. A map of options may follow.",
            example = "schema_of_csv('1,x') => STRUCT<_c0: INT, _c1: STRING>")
    static Expression bindSchema(Binding call) {
        return Documents.bindInference(call, (record, options) -> {
            Formats formats = new Formats(options, call.mode());
            CsvTokenizer values = new CsvTokenizer(options);
            List<Field> fields = new ArrayList<>();
            values.open(Formats.textOf(record));
            while (values.hasNext()) {
                fields.add(new Field(
                        "_c" + fields.size(), typeOf(values.next().toString(), formats, options, call.mode()), true));
            }
            return new StructType(fields);
        });
    }

    private static DataType typeOf(String value, Formats formats, Options options, Mode mode) {
        if (value.isEmpty() || value.equals(options.get("nullValue"))) {
            return StringType.STRING;
        } else if (formats.reads(SimpleType.LONG, value)) {
            return formats.reads(SimpleType.INT, value) ? SimpleType.INT : SimpleType.LONG;
        } else if (value.matches("[+-]?\\d[\\d,]{0,60}")) {
            return Inference.decimal(new BigDecimal(value.replace(",", "")));
        }
        boolean number = CsvReader.leaf(SimpleType.DOUBLE, formats, options)
                .parse(Formats.textOf(value), new Sink(SimpleType.DOUBLE, 1, new Scratch()), 0);
        return number ? SimpleType.DOUBLE : Inference.ofText(value, formats, options, mode);
    }
}
