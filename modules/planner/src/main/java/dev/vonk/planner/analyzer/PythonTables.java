package dev.vonk.planner.analyzer;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.PythonFunction.Use;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.function.TableAnalysis;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls of Python table functions.
final class PythonTables {
    private PythonTables() {}

    static Resolved resolve(PythonFunction declared, List<Expr> written, Context context) {
        List<Expr> values = PythonCalls.values(written);
        Expr.TableArgument table = null;
        Resolved input = Resolved.scan(MemoryTable.ONE_ROW);
        int tableAt = -1;
        List<Expression> arguments = new ArrayList<>();
        for (Expr value : values) {
            if (!(value instanceof Expr.TableArgument found)) {
                arguments.add(ExpressionResolver.ofConstants(context, Clause.TABLE_ARGUMENT)
                        .resolve(value));
            } else if (table == null) {
                table = found;
                tableAt = arguments.size();
                input = context.resolve(found.query());
                arguments.add(PythonFrames.rowOf(input.scope()));
            } else {
                throw VonkException.analysis(
                        "TABLE_VALUED_FUNCTION_TOO_MANY_TABLE_ARGUMENTS",
                        Names.quote(declared.name()) + " can take only one table.");
            }
        }
        PythonFunction function = declared.called(PythonCalls.keywords(written), tableAt);
        List<TableAnalysis.Selected> select = List.of();
        if (function.type() == SimpleType.NULL) {
            TableAnalysis.Result analysis = analyze(function, arguments, context);
            function = analysis.function();
            table = asRequired(table, analysis);
            select = analysis.select();
        }
        boolean lateral =
                arguments.stream().anyMatch(each -> !Expressions.columns(each).isEmpty());
        if (table == null) {
            return lateral
                    ? lateral(function, arguments)
                    : PythonFrames.apply(function, input.plan(), arguments, null, List.of());
        }
        Namespace namespace = Namespace.of(context, input);
        ExpressionResolver resolver = ExpressionResolver.of(context, namespace, Clause.GROUP_BY);
        if (!select.isEmpty()) {
            arguments.set(
                    tableAt,
                    resolver.resolve(Expr.Call.of(
                            "struct",
                            select.stream().map(PythonTables::selected).toArray(Expr[]::new))));
        }
        List<Expression> keys =
                table.partitionBy().stream().map(resolver::resolve).toList();
        List<SortKey> order = resolver.sortKeys(table.orderBy());
        keys.forEach(key -> Ordering.requireOrderable(key.type()));
        order.forEach(key -> Ordering.requireOrderable(key.value().type()));
        boolean grouped = table.singlePartition() || !keys.isEmpty();
        if (!grouped && !order.isEmpty()) {
            throw VonkException.analysis(
                    "TABLE_VALUED_FUNCTION_REQUIRED_METADATA_INVALID",
                    "A table argument can be ordered only if it is partitioned, or has a single partition.");
        }
        return PythonFrames.apply(function, namespace.plan(input), arguments, grouped ? keys : null, order);
    }

    /// The rows for each outer row come as one array, which makes this a generator like any other.
    private static Resolved lateral(PythonFunction function, List<Expression> arguments) {
        if (function.kind() == PythonFunction.Kind.ARROW_TABLE) {
            throw VonkException.analysis(
                    "LATERAL_JOIN_WITH_ARROW_UDTF_UNSUPPORTED",
                    "An Arrow table function takes whole batches, so it cannot be joined laterally. Pass it a TABLE.");
        }
        List<Column> columns = PythonFrames.columnsOf(function);
        Call rows = PythonCalls.of(
                function.used(Use.LATERAL, new ArrayType(function.type(), false)), List.copyOf(arguments));
        return Resolved.leaf(new Generate(Scan.of(MemoryTable.ONE_ROW), rows, false, false, columns));
    }

    private static TableAnalysis.Result analyze(PythonFunction function, List<Expression> arguments, Context context) {
        List<TableAnalysis.Argument> known = new ArrayList<>();
        for (Expression argument : arguments) {
            boolean constant =
                    known.size() != function.table() && Constants.isFoldable(argument) && !PythonCall.isIn(argument);
            known.add(new TableAnalysis.Argument(
                    new Literal(argument.type(), constant ? Constants.fold(argument) : null), constant));
        }
        return TableAnalysis.provided().analyze(function, known, context.query().settings());
    }

    /// The table with the partitions and the order that `analyze` asked for.
    private static Expr.@Nullable TableArgument asRequired(
            Expr.@Nullable TableArgument table, TableAnalysis.Result analysis) {
        boolean partitions = analysis.singlePartition()
                || !analysis.partitionBy().isEmpty()
                || !analysis.orderBy().isEmpty();
        if (!partitions && (table != null || analysis.select().isEmpty())) {
            return table;
        }
        if (table == null || table.singlePartition() || !table.partitionBy().isEmpty()) {
            throw VonkException.analysis(
                    "TABLE_VALUED_FUNCTION_REQUIRED_METADATA_INCOMPATIBLE_WITH_CALL",
                    Names.quote(analysis.function().name())
                            + " arranges its table itself, so it needs a TABLE argument with no partitioning.");
        }
        return new Expr.TableArgument(
                table.query(),
                analysis.singlePartition(),
                analysis.partitionBy().stream().map(SqlParser::expression).toList(),
                analysis.orderBy().stream()
                        .map(key ->
                                new Expr.SortKey(SqlParser.expression(key.text()), key.ascending(), key.nullsFirst()))
                        .toList());
    }

    private static Expr selected(TableAnalysis.Selected item) {
        Expr value = SqlParser.expression(item.text());
        return item.alias().isEmpty() ? value : new Expr.Alias(value, item.alias());
    }

    static VonkException misplacedTable() {
        return VonkException.analysis(
                "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_TABLE_ARGUMENT",
                "Only a Python table function can take a TABLE argument.");
    }
}
