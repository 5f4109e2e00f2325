package dev.vonk.functions.document;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.csv.CsvReader;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.json.JsonReader;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.xml.XmlReader;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.Locale;

/// Reads records that are already in a column, for a reader that is given a Dataset of strings in place of files.
final class RecordFunctions {
    private RecordFunctions() {}

    @Scalar(
            names = "parse_records",
            types = "any, any, any",
            about = "The rows that a data source makes of a record. The option `format` is csv, json or xml.",
            example = "parse_records('[{\"a\": 1}, {\"a\": 2}]', 'a INT', map('format', 'json')) => [{1}, {2}]")
    static Expression bind(Binding call) {
        if (!(call.type(1) instanceof StructType) || !Documents.hasTextKeys(call.type(1))) {
            throw VonkException.analysis(
                    "INVALID_SCHEMA.NON_STRUCT_TYPE",
                    "A row is a struct whose maps have strings for keys, not "
                            + call.type(1).sql() + ".");
        }
        return Documents.bindRows(
                call, new ArrayType(CastRules.withNullableMembers(call.type(1)), false), RecordFunctions::parse);
    }

    @Scalar(
            names = "parse_records",
            types = "string, const map -> array",
            nulls = Nulls.STRICT_AND_MORE,
            readsMode = true)
    static Kernel parse(Site site) {
        RowReader reader =
                reader((StructType) ((ArrayType) site.type()).element(), Documents.options(site), site.mode());
        return (arguments, count, scratch) -> {
            Texts records = new Texts(arguments.getFirst());
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                reader.read(records.at(row), out, row);
            }
            return out.build();
        };
    }

    private static RowReader reader(StructType type, Options options, Mode mode) {
        ParseMode parseMode = ParseMode.of(options, type);
        int corruptField = parseMode.corruptField();
        return switch (options.get("format", "").toLowerCase(Locale.ROOT)) {
            case "csv" ->
                new RowReader(
                        new CsvReader(type, CsvReader.Columns.allBut(corruptField, type), options, mode),
                        false,
                        parseMode);
            case "json" -> JsonReader.rows(type, options, mode, false);
            case "xml" -> new RowReader(new XmlReader(corruptField, options, mode), false, parseMode);
            default -> throw options.invalid("format", "csv, json or xml");
        };
    }
}
