package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.collation.CollationListing;
import dev.vonk.functions.nested.Generators;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.table.RangeTable;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/// Finds the function behind a call that stands after FROM, and has the small built-in ones.
final class TableFunctions {
    /// Spark's table functions that Vonk lacks.
    private static final Set<String> UNSUPPORTED_FUNCTIONS = Set.of("python_worker_logs");

    private TableFunctions() {}

    /// Whether this is the name of a built-in that can stand only in FROM.
    static boolean isOnlyForTables(String name) {
        return Set.of("range", "sql_keywords", "collations").contains(name);
    }

    static Resolved resolve(Relation.TableFunction function, Context context) {
        String name = function.name().toLowerCase(Locale.ROOT);
        try {
            if (context.query().catalog().userFunction(name) instanceof PythonFunction python
                    && python.shape() == PythonFunction.Shape.TABLE) {
                return PythonTables.resolve(python, function.arguments(), context);
            } else if (SqlFunctionCalls.find(name, context) instanceof Catalog.Routine routine) {
                return SqlFunctionCalls.table(routine, function, context);
            } else if (name.equals("range")) {
                return range(rangeOf(NamedArguments.positional(name, function.arguments()), context), context);
            } else if (Generators.exists(name)) {
                return Generation.table(
                        new Expr.Call(name, function.arguments(), false, null, function.origin()), context);
            } else if (TableChanges.NAMES.contains(name)) {
                return TableChanges.resolve(name, function, context);
            } else if (name.equals("sql_keywords")) {
                return keywords(function, context);
            } else if (name.equals("collations")) {
                return collations(function, context);
            }
            throw UNSUPPORTED_FUNCTIONS.contains(name)
                    ? VonkException.unsupported("the table function " + Names.quote(name))
                    : VonkException.analysis(
                            "UNRESOLVABLE_TABLE_VALUED_FUNCTION",
                            "There is no table function " + Names.quote(function.name()) + ".");
        } catch (VonkException e) {
            throw e.at(function.origin());
        }
    }

    static Resolved range(Relation.Range range, Context context) {
        int partitions = Objects.requireNonNullElse(
                range.partitions(), context.query().settings().get(Setting.PARALLELISM));
        return Resolved.scan(new RangeTable(range.start(), range.end(), range.step(), partitions));
    }

    private static Resolved keywords(Relation.TableFunction function, Context context) {
        FunctionCalls.requireNoArguments("sql_keywords", function.arguments());
        List<List<Expr>> rows = Resources.lines("keywords.txt").stream()
                .flatMap(line -> Stream.of(line.split(" ")))
                .map(word -> List.<Expr>of(
                        new Expr.Literal(StringType.STRING, Bytes.of(word)),
                        new Expr.Literal(SimpleType.BOOLEAN, false)))
                .toList();
        return context.resolve(
                new Relation.ToDf(new Relation.InlineTable(rows, null), List.of("keyword", "reserved"), null));
    }

    private static Resolved collations(Relation.TableFunction function, Context context) {
        FunctionCalls.requireNoArguments("collations", function.arguments());
        List<List<Expr>> rows = CollationListing.rows().stream()
                .map(row -> row.stream()
                        .<Expr>map(cell -> new Expr.Literal(StringType.STRING, cell.isEmpty() ? null : Bytes.of(cell)))
                        .toList())
                .toList();
        return context.resolve(new Relation.ToDf(new Relation.InlineTable(rows, null), CollationListing.COLUMNS, null));
    }

    private static Relation.Range rangeOf(List<Expr> arguments, Context context) {
        if (arguments.isEmpty() || arguments.size() > 4) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "`range` takes (end), or (start, end) with a step and a number of partitions if wanted.");
        }
        long first = integer(arguments.getFirst(), SimpleType.LONG, context);
        if (arguments.size() == 1) {
            return new Relation.Range(0, first, 1, null);
        }
        return new Relation.Range(
                first,
                integer(arguments.get(1), SimpleType.LONG, context),
                arguments.size() > 2 ? integer(arguments.get(2), SimpleType.LONG, context) : 1,
                arguments.size() > 3
                        ? Integer.valueOf((int) integer(arguments.get(3), SimpleType.INT, context))
                        : null);
    }

    private static long integer(Expr argument, DataType type, Context context) {
        Expression value =
                ExpressionResolver.ofConstants(context, Clause.TABLE_ARGUMENT).resolve(argument);
        if (!Constants.isFoldable(value)) {
            throw VonkException.analysis("NON_FOLDABLE_ARGUMENT", "The arguments of `range` must be constants.");
        }
        if ((value.type().isNumeric() || value.type() instanceof StringType)
                && Constants.fold(Functions.cast(value, type, context.mode())) instanceof Long number) {
            return number;
        }
        throw VonkException.analysis(
                "UNEXPECTED_INPUT_TYPE", "The arguments of `range` must be numbers, and not NULL.");
    }
}
