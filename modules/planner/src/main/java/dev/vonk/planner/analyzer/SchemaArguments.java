package dev.vonk.planner.analyzer;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Some functions take a type, written as text. Functions cannot parse SQL, so they get a NULL of that type instead.
final class SchemaArguments {
    private static final Map<String, Integer> POSITIONS = Map.of(
            "from_json", 1, "from_csv", 1, "from_xml", 1, "parse_records", 1, "variant_get", 2, "try_variant_get", 2);

    private SchemaArguments() {}

    static List<Expression> parsed(String function, List<Expression> arguments, Settings settings) {
        Integer position = POSITIONS.get(function);
        if (position == null || position >= arguments.size()) {
            return arguments;
        }
        Expression written = arguments.get(position);
        Object text = written.type() instanceof StringType && dev.vonk.functions.declare.Constants.isFoldable(written)
                ? Evaluator.constant(written)
                : null;
        if (text == null) {
            throw VonkException.analysis(
                    "INVALID_SCHEMA.NON_STRING_LITERAL",
                    "Argument " + (position + 1) + " of " + Names.quote(function)
                            + " must be a constant string that describes a type.");
        }
        List<Expression> replaced = new ArrayList<>(arguments);
        replaced.set(position, new Literal(SqlParser.under(settings, () -> type(text.toString())), null));
        return replaced;
    }

    /// A type in SQL or in Spark's JSON, or a list of columns.
    private static DataType type(String text) {
        if (text.stripLeading().startsWith("{") || text.startsWith("\"")) {
            return TypeJson.parse(text);
        }
        try {
            return SqlParser.dataType(text);
        } catch (VonkException asType) {
            try {
                return SqlParser.schema(text);
            } catch (VonkException asColumns) {
                throw asColumns.kind() == VonkException.Kind.PARSE ? asType : asColumns;
            }
        }
    }
}
