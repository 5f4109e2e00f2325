package dev.vonk.connect.translate;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StringType;
import dev.vonk.syntax.DottedName;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.connect.proto.CallFunction;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.SubqueryExpression;

/// Translates columns.
final class Expressions {
    /// Its internal functions. A user's own may have any other name that begins with `pandas_`.
    private static final Set<String> PANDAS_ON_SPARK = Set.of(
            "distributed_sequence_id",
            "pandas_covar",
            "pandas_kurt",
            "pandas_mode",
            "pandas_product",
            "pandas_skew",
            "pandas_stddev",
            "pandas_var");

    private final Translation translation;

    Expressions(Translation translation) {
        this.translation = translation;
    }

    List<Expr> all(List<Expression> expressions) {
        List<Expr> translated = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            translated.add(one(expression));
        }
        return translated;
    }

    Expr one(Expression expression) {
        return switch (expression.getExprTypeCase()) {
            case LITERAL -> Literals.translate(expression.getLiteral());
            case UNRESOLVED_ATTRIBUTE -> column(expression.getUnresolvedAttribute());
            case UNRESOLVED_STAR -> star(expression.getUnresolvedStar());
            case UNRESOLVED_FUNCTION -> function(expression.getUnresolvedFunction());
            case CALL_FUNCTION -> {
                CallFunction call = expression.getCallFunction();
                List<String> name = SqlParser.multipartName(call.getFunctionName());

                yield new Expr.Call(
                        String.join(".", name).toLowerCase(Locale.ROOT),
                        all(call.getArgumentsList()),
                        false,
                        null,
                        null);
            }
            case EXPRESSION_STRING ->
                SqlParser.expression(expression.getExpressionString().getExpression());
            case ALIAS ->
                expression.getAlias().getNameCount() > 1
                        ? new Expr.MultiAlias(
                                one(expression.getAlias().getExpr()),
                                List.copyOf(expression.getAlias().getNameList()))
                        : alias(expression.getAlias());
            case NAMED_ARGUMENT_EXPRESSION ->
                new Expr.NamedArgument(
                        expression.getNamedArgumentExpression().getKey(),
                        one(expression.getNamedArgumentExpression().getValue()),
                        null);
            case CAST -> cast(expression.getCast());
            case UNRESOLVED_EXTRACT_VALUE -> {
                Expression.UnresolvedExtractValue extract = expression.getUnresolvedExtractValue();
                yield new Expr.Extract(one(extract.getChild()), one(extract.getExtraction()), null);
            }
            case LAMBDA_FUNCTION -> lambda(expression.getLambdaFunction());
            case UNRESOLVED_NAMED_LAMBDA_VARIABLE ->
                new Expr.Name(expression.getUnresolvedNamedLambdaVariable().getNamePartsList(), null, null);
            case SUBQUERY_EXPRESSION -> subquery(expression.getSubqueryExpression());
            case SORT_ORDER -> throw VonkException.unsupported("asc and desc outside a sort");
            case WINDOW -> new Windows(this).over(expression.getWindow());
            case UNRESOLVED_REGEX -> regex(expression.getUnresolvedRegex());
            case UPDATE_FIELDS -> updateFields(expression.getUpdateFields());
            case COMMON_INLINE_USER_DEFINED_FUNCTION ->
                expression.getCommonInlineUserDefinedFunction().hasPythonUdf()
                        ? translation.python.call(expression.getCommonInlineUserDefinedFunction())
                        : translation.jvm.call(expression.getCommonInlineUserDefinedFunction());
            case TYPED_AGGREGATE_EXPRESSION ->
                translation.jvm.aggregator(
                        expression.getTypedAggregateExpression().getScalarScalaUdf());
            case EXTENSION ->
                throw VonkException.unsupported(
                        "the extension " + expression.getExtension().getTypeUrl());
            default -> throw Refusals.unsupported("expression", expression.getExprTypeCase());
        };
    }

    Expr.Alias alias(Expression.Alias alias) {
        Refusals.refuseIf(alias.getNameCount() != 1, "several names for one column");
        return new Expr.Alias(one(alias.getExpr()), alias.getName(0), alias.hasMetadata() ? alias.getMetadata() : null);
    }

    Expr.SortKey sortKey(Expression.SortOrder order) {
        boolean ascending = order.getDirection() != Expression.SortOrder.SortDirection.SORT_DIRECTION_DESCENDING;
        boolean nullsFirst = switch (order.getNullOrdering()) {
            case SORT_NULLS_FIRST -> true;
            case SORT_NULLS_LAST -> false;
            default -> ascending;
        };
        return new Expr.SortKey(one(order.getChild()), ascending, nullsFirst);
    }

    private static Expr column(Expression.UnresolvedAttribute column) {
        return new Expr.Name(
                DottedName.split(column.getUnparsedIdentifier()), column.hasPlanId() ? column.getPlanId() : null, null);
    }

    /// The pattern stands between backticks, perhaps after a qualifier. Anything else is a column's name.
    private static Expr regex(Expression.UnresolvedRegex regex) {
        Matcher quoted = Pattern.compile("(?:(.+)[.])?`(.+)`").matcher(regex.getColName());
        if (!quoted.matches()) {
            return new Expr.Name(
                    DottedName.split(regex.getColName()), regex.hasPlanId() ? regex.getPlanId() : null, null);
        }
        return new Expr.Star(
                quoted.group(1) == null ? List.of() : List.of(quoted.group(1)), null, null, List.of(), quoted.group(2));
    }

    private static Expr star(Expression.UnresolvedStar star) {
        List<String> qualifier = List.of();
        if (star.hasUnparsedTarget()) {
            String target = star.getUnparsedTarget();
            if (!target.endsWith(".*")) {
                throw Refusals.invalid("the star " + target + " does not end in .*");
            }
            qualifier = DottedName.split(target.substring(0, target.length() - 2));
        }
        return new Expr.Star(qualifier, star.hasPlanId() ? star.getPlanId() : null, null);
    }

    private Expr function(Expression.UnresolvedFunction function) {
        String name = function.getFunctionName().toLowerCase(Locale.ROOT);
        Refusals.refuseIf(PANDAS_ON_SPARK.contains(name), "pandas-on-Spark");
        List<Expr> arguments = all(function.getArgumentsList());
        return switch (name) {
            case "when" -> caseOf(arguments);
            case "!=" -> Expr.Call.of("not", new Expr.Call("=", arguments, false, null, null));
            default -> new Expr.Call(name.equals("==") ? "=" : name, arguments, function.getIsDistinct(), null, null);
        };
    }

    /// Conditions and results in turn, and then perhaps the value of `otherwise`.
    private static Expr caseOf(List<Expr> arguments) {
        if (arguments.size() < 2) {
            throw Refusals.invalid("`when` needs a condition and a value");
        }
        List<Expr.When> branches = new ArrayList<>();
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            branches.add(new Expr.When(arguments.get(i), arguments.get(i + 1)));
        }
        return new Expr.Case(null, branches, arguments.size() % 2 == 1 ? arguments.getLast() : null, null);
    }

    private Expr cast(Expression.Cast cast) {
        boolean isTry = switch (cast.getEvalMode()) {
            case EVAL_MODE_UNSPECIFIED -> false;
            case EVAL_MODE_TRY -> true;
            default -> throw VonkException.unsupported("a cast that overrides the session's ANSI mode");
        };
        DataType type = cast.hasType() ? Types.fromProto(cast.getType()) : SqlParser.dataType(cast.getTypeStr());
        return new Expr.Cast(one(cast.getExpr()), type, isTry, null);
    }

    private Expr updateFields(Expression.UpdateFields update) {
        Expr struct = one(update.getStructExpression());
        Expr path = new Expr.Literal(StringType.STRING, Bytes.of(update.getFieldName()));
        return update.hasValueExpression()
                ? Expr.Call.of("update_fields", struct, path, one(update.getValueExpression()))
                : Expr.Call.of("update_fields", struct, path);
    }

    private Expr lambda(Expression.LambdaFunction lambda) {
        return new Expr.Lambda(
                lambda.getArgumentsList().stream()
                        .map(parameter -> String.join(".", parameter.getNamePartsList()))
                        .toList(),
                one(lambda.getFunction()));
    }

    private Expr subquery(SubqueryExpression subquery) {
        Relation query = translation.referenced(subquery.getPlanId());
        return switch (subquery.getSubqueryType()) {
            case SUBQUERY_TYPE_SCALAR -> new Expr.ScalarSubquery(query, null);
            case SUBQUERY_TYPE_EXISTS -> new Expr.Exists(query, null);
            case SUBQUERY_TYPE_IN -> new Expr.InSubquery(all(subquery.getInSubqueryValuesList()), query, null);
            case SUBQUERY_TYPE_TABLE_ARG -> translation.python.tableArgument(query, subquery.getTableArgOptions());
            default -> throw Refusals.invalid("it names no kind of subquery");
        };
    }
}
