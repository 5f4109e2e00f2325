package dev.vonk.functions.csv;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.stream.IntStream;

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
                        (StructType) site.type(),
                        CsvReader.Columns.allBut(mode.corruptField(), (StructType) site.type()),
                        Documents.options(site),
                        site.mode()));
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
            Text text = Formats.textOf(record);
            List<String> names = IntStream.range(
                            0, new CsvTokenizer(options).values(text).size())
                    .mapToObj(column -> "_c" + column)
                    .toList();
            CsvInference inference = new CsvInference(names, options, call.mode());
            var _ = inference.add(text);
            return inference.settle(inference.found());
        });
    }
}
