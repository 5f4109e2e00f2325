package dev.vonk.engine;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.data.vector.Batch;
import dev.vonk.formats.text.TextFormat;
import dev.vonk.formats.text.TextInference;
import dev.vonk.formats.text.TextSyntax;
import dev.vonk.functions.csv.CsvInference;
import dev.vonk.functions.csv.CsvTokenizer;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.Text;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Reads a Dataset of strings as CSV, JSON or XML, with a record in each. Only a header and inference run it at once.
public final class ParsedStrings {
    private static final Expr VALUE = new Expr.Name(List.of("value"), null, null);

    private ParsedStrings() {}

    public static Relation of(
            Session session,
            Relation strings,
            String formatName,
            @Nullable StructType declared,
            Map<String, String> given,
            Job job) {
        StructType columns = session.schema(strings);
        if (columns.fields().size() != 1 || !(columns.types().getFirst() instanceof StringType)) {
            throw VonkException.analysis(
                    "UNSUPPORTED_DESERIALIZER.DATA_TYPE_MISMATCH",
                    "Only a Dataset of one STRING column can be parsed, not one of " + columns.sql() + ".");
        }
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(given);
        values.put("format", formatName);
        values.put("multiLine", "false");
        values.putIfAbsent("rowTag", "ROW");
        Options options = new Options(values);
        TextFormat format =
                TextFormat.of(Objects.requireNonNull(TextSyntax.named(formatName)), values, session.settings(), false);
        Relation named = new Relation.Project(
                new Relation.ToDf(strings, List.of("value"), null),
                List.of(new Expr.Cast(VALUE, StringType.STRING, false, null)));
        Relation records = where(new Relation.ToDf(named, List.of("value"), null), Expr.Call.of("isnotnull", VALUE));
        Text first = null;
        if (format.syntax() == TextSyntax.CSV) {
            records = withoutBlanksAndComments(records, options);
            boolean header = options.flag("header", false);
            first = header || declared == null ? first(session, records, job) : null;
            if (header && first != null) {
                checkHeader(first, declared, options, format);
                records = where(records, not(Expr.Call.of("=", VALUE, literal(first.toString()))));
            }
        }
        StructType schema =
                declared != null ? declared : infer(session, records, new TextInference(format, first), job);
        List<Expr> entries = new ArrayList<>();
        values.forEach((name, value) -> entries.addAll(List.of(literal(name), literal(value))));
        Expr rows = Expr.Call.of(
                "parse_records",
                VALUE,
                literal(TypeJson.print(schema)),
                Expr.Call.of("map", entries.toArray(Expr[]::new)));
        return new Relation.Project(
                records, schema.fields().isEmpty() ? List.of() : List.of(Expr.Call.of("inline", rows)));
    }

    private static Relation withoutBlanksAndComments(Relation lines, Options options) {
        Relation filled = where(lines, not(Expr.Call.of("=", Expr.Call.of("trim", VALUE), literal(""))));
        String comment = options.get("comment", "");
        return comment.isEmpty() ? filled : where(filled, not(Expr.Call.of("startswith", VALUE, literal(comment))));
    }

    private static @Nullable Text first(Session session, Relation records, Job job) {
        List<List<@Nullable Object>> rows =
                session.collect(new Relation.Limit(records, new Expr.Literal(SimpleType.INT, 1L)), job);
        return !rows.isEmpty() && rows.getFirst().getFirst() instanceof Bytes(byte[] line) ? new Text(line) : null;
    }

    private static void checkHeader(Text header, @Nullable StructType declared, Options options, TextFormat format) {
        if (declared != null && !options.flag("enforceSchema", true)) {
            List<String> names = new ArrayList<>(declared.names());
            names.remove(ParseMode.corruptName(options));
            CsvInference.checkHeader(new CsvTokenizer(options).values(header), names, format.caseSensitive());
        }
    }

    private static StructType infer(Session session, Relation records, TextInference inference, Job job) {
        StructType settled = inference.settled();
        if (settled != null) {
            return settled;
        }
        TextInference.Share share = inference.start(0);
        try (Result result = session.execute(records, job)) {
            for (Batch batch; (batch = result.next()) != null; ) {
                Texts texts = new Texts(batch.column(0));
                for (int row = 0; row < batch.size(); row++) {
                    share.add(texts.at(row));
                }
            }
        }
        return inference.finish(List.of(share.found()));
    }

    private static Relation where(Relation input, Expr condition) {
        return new Relation.Filter(input, condition);
    }

    private static Expr not(Expr condition) {
        return Expr.Call.of("not", condition);
    }

    private static Expr literal(String text) {
        return new Expr.Literal(StringType.STRING, Bytes.of(text));
    }
}
