package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlFunction;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A SQL function's body, analysed in the function's own surroundings, with a new column for each parameter.
public final class FunctionBody {
    private static final String INVALID = "USER_DEFINED_FUNCTIONS.";

    private final SqlFunction function;
    private final Context context;
    private final Scope parameters;

    FunctionBody(Catalog.Routine routine) {
        function = routine.function();
        context = Context.of(
                new Query(routine.catalog(), routine.settings(), new RecentPlans().visit(routine.settings())));
        parameters = new Scope(
                function.parameters().stream()
                        .map(parameter -> Column.fresh(parameter.name(), parameter.type(), true))
                        .map(column ->
                                new Attribute(column, List.of(routine.name().getLast()), column.id()))
                        .toList(),
                List.of());
    }

    /// Fails unless the definition is sound. Returns the type of its result, which for a table is a struct.
    public static DataType check(Catalog.Routine routine) {
        return new FunctionBody(routine).check();
    }

    List<Column> parameters() {
        return parameters.columns();
    }

    /// @param names is told how the default is spelled
    Expression defaultValue(Expr value, @Nullable ColumnNames names) {
        Namespace none = Namespace.of(context);
        return new ExpressionResolver(context, none, Clause.FUNCTION_BODY, none::find, null, names).resolve(value);
    }

    Expr parse(String sql) {
        return SqlParser.under(context.query().settings(), () -> SqlParser.functionBody(sql));
    }

    /// The result of a scalar function.
    ///
    /// @param caller as in Spark, its mode decides how the result is cast to the declared type
    Expression value(Mode caller) {
        Expr body = withoutSelect(parse(function.body()));
        if (!Syntax.isPlain(body)) {
            throw VonkException.analysis(
                    INVALID + "CANNOT_CONTAIN_COMPLEX_FUNCTIONS",
                    "A scalar function can use an aggregate, a window function or a generator only inside a query.");
        }
        Expression value = resolver().resolve(body);
        return function.result() == null ? value : Functions.cast(value, function.result(), caller);
    }

    /// The rows of a table function, to which the parameters are outer columns.
    LogicalPlan rows(Mode caller) {
        if (!(parse(function.body()) instanceof Expr.ScalarSubquery body)) {
            throw VonkException.analysis(
                    INVALID + "SQL_TABLE_UDF_BODY_MUST_BE_A_QUERY", "A table function must RETURN a query.");
        }
        LogicalPlan rows = context.within(new Correlation(resolver()))
                .resolve(body.query())
                .plan();
        if (!(function.result() instanceof StructType declared)) {
            return rows;
        }
        List<Column> columns = rows.output();
        if (columns.size() != declared.fields().size()) {
            throw VonkException.analysis(
                    INVALID + "RETURN_COLUMN_COUNT_MISMATCH",
                    "The function declares " + declared.fields().size() + " columns, and its query gives "
                            + columns.size() + ".");
        }
        List<Assignment> assignments = new ArrayList<>();
        for (Field field : declared.fields()) {
            Expression value = Functions.cast(columns.get(assignments.size()), field.type(), caller);
            assignments.add(new Assignment(Column.fresh(field.name(), value), value));
        }
        return new Project(rows, List.copyOf(assignments));
    }

    private DataType check() {
        requireDistinct(parameters.names(), "DUPLICATE_ROUTINE_PARAMETER_NAMES", "parameters");
        for (SqlFunction.Parameter parameter : function.parameters()) {
            if (parameter.defaultValue() != null) {
                Expression value = defaultValue(parse(parameter.defaultValue()), null);
                if (Expressions.hasSubquery(value)) {
                    throw VonkException.analysis(
                            INVALID + "NOT_A_VALID_DEFAULT_EXPRESSION",
                            "The default of " + Names.quote(parameter.name()) + " cannot hold a subquery.");
                }
                var _ = Functions.cast(value, parameter.type(), context.mode());
            }
        }
        DataType result = function.returnsTable()
                ? rows(context.mode()).schema()
                : value(context.mode()).type();
        if (function.returnsTable()) {
            requireDistinct(((StructType) result).names(), "DUPLICATE_ROUTINE_RETURNS_COLUMNS", "columns");
        }
        return Objects.requireNonNullElse(function.result(), result);
    }

    private void requireDistinct(List<String> names, String condition, String what) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(context.identifiers().key(name))) {
                throw VonkException.analysis(
                        condition, "The function has two " + what + " called " + Names.quote(name) + ".");
            }
        }
    }

    private ExpressionResolver resolver() {
        Resolved input = new Resolved(Scan.of(MemoryTable.ONE_ROW), parameters, List.of());
        return ExpressionResolver.of(context, Namespace.of(context, input), Clause.FUNCTION_BODY);
    }

    /// `RETURN SELECT x + 1` is `RETURN x + 1`, which needs no join.
    private static Expr withoutSelect(Expr body) {
        return body instanceof Expr.ScalarSubquery(Relation.Select select, var _)
                        && select.from() instanceof Relation.OneRow
                        && select.where() == null
                        && select.groupBy() == null
                        && select.having() == null
                        && select.orderBy().isEmpty()
                        && select.items().size() == 1
                        && !(select.items().getFirst() instanceof Expr.Star)
                        && Syntax.isPlain(select.items().getFirst())
                ? select.items().getFirst()
                : body;
    }
}
