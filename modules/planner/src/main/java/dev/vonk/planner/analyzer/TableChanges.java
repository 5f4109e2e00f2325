package dev.vonk.planner.analyzer;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// `table_changes(name, start [, end])` and `table_changes_by_path`, which are reads with the options of Delta's
/// change data feed.
final class TableChanges {
    static final Set<String> NAMES = Set.of("table_changes", "table_changes_by_path");

    private TableChanges() {}

    static Resolved resolve(String name, Relation.TableFunction function, Context context) {
        if (function.arguments().size() < 2 || function.arguments().size() > 3) {
            throw analysis(
                    "INCORRECT_NUMBER_OF_ARGUMENTS", Names.quote(name) + " takes a table, a start and perhaps an end.");
        }
        List<Expression> arguments = function.arguments().stream()
                .map(ExpressionResolver.ofConstants(context, Clause.TABLE_ARGUMENT)::resolve)
                .toList();
        Map<String, String> options = new HashMap<>(Map.of("readChangeFeed", "true"));
        for (int i = 1; i < arguments.size(); i++) {
            DataType type = arguments.get(i).type();
            if (!type.isIntegral() && !(type instanceof StringType) && type != SimpleType.TIMESTAMP) {
                throw analysis(
                        "DELTA_UNSUPPORTED_EXPRESSION",
                        "The start and the end are versions or timestamps, and not " + type.sql() + ".");
            }
            options.put(
                    (i == 1 ? "starting" : "ending") + (type.isIntegral() ? "Version" : "Timestamp"),
                    text(arguments.get(i), context));
        }
        String table = text(arguments.getFirst(), context);
        return context.resolve(
                name.endsWith("path")
                        ? new Relation.Read("delta", List.of(table), options, null)
                        : new Relation.Named(SqlParser.multipartName(table), options, null, function.origin()));
    }

    private static String text(Expression argument, Context context) {
        Object value = Constants.isSameForAllRows(argument)
                ? Constants.fold(QueryTime.asOfNow(Functions.cast(argument, StringType.STRING, context.mode())))
                : null;
        if (value == null) {
            throw analysis(
                    "DELTA_CDC_NON_CONSTANT_ARGUMENT",
                    "The table, the start and the end must be constants, and not NULL.");
        }
        return value.toString();
    }
}
