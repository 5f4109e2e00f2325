package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.CallBuilder.call;
import static dev.vonk.syntax.builder.ExpressionBuilder.expressions;
import static dev.vonk.syntax.builder.ExpressionBuilder.value;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.lowerCase;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.data.Setting;
import dev.vonk.data.type.StringType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.grammar.SqlGrammar.BetweenContext;
import dev.vonk.syntax.grammar.SqlGrammar.DistinctFromContext;
import dev.vonk.syntax.grammar.SqlGrammar.InListContext;
import dev.vonk.syntax.grammar.SqlGrammar.InQueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.IsContext;
import dev.vonk.syntax.grammar.SqlGrammar.LikeContext;
import dev.vonk.syntax.grammar.SqlGrammar.LikeSeveralContext;
import dev.vonk.syntax.grammar.SqlGrammar.RegexpContext;
import dev.vonk.syntax.grammar.SqlGrammar.TestedContext;
import dev.vonk.syntax.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.List;

/// BETWEEN, IN, LIKE and IS.
final class PredicateBuilder {
    private PredicateBuilder() {}

    static Expr predicate(TestedContext tested) {
        Expr subject = value(tested.value());
        boolean negated = tested.test().getToken(SqlLexer.NOT, 0) != null;
        return switch (tested.test()) {
            case BetweenContext between ->
                not(negated, tested, between(subject, value(between.low), value(between.high), tested));
            case InQueryContext in ->
                not(
                        negated,
                        tested,
                        new Expr.InSubquery(
                                ExpressionBuilder.rowMembers(subject), QueryBuilder.query(in.query()), origin(tested)));
            case InListContext in -> {
                List<Expr> arguments = new ArrayList<>(List.of(subject));
                arguments.addAll(expressions(in.expressions()));
                yield not(negated, tested, call("in", tested, arguments));
            }
            case LikeContext like -> not(negated, tested, like(subject, like, tested));
            case LikeSeveralContext like -> likeSeveral(subject, like, negated, tested);
            case RegexpContext regexp -> not(negated, tested, call("rlike", tested, subject, value(regexp.value())));
            case IsContext is
            when is.TRUE() != null || is.FALSE() != null ->
                not(negated, tested, call("<=>", tested, subject, LiteralBuilder.of(is.TRUE() != null)));
            case IsContext _ -> call(negated ? "isnotnull" : "isnull", tested, subject);
            case DistinctFromContext distinct ->
                not(!negated, tested, call("<=>", tested, subject, value(distinct.value())));
            default -> throw unhandled(tested.test());
        };
    }

    private static Expr between(Expr subject, Expr low, Expr high, TestedContext place) {
        return Dialect.get(Setting.BETWEEN_AS_COMPARISONS)
                ? call("and", place, call(">=", place, subject, low), call("<=", place, subject, high))
                : call("between", place, subject, low, high);
    }

    private static Expr likeSeveral(Expr subject, LikeSeveralContext like, boolean negated, TestedContext place) {
        String operator = lowerCase(like.operator);
        List<Expr> operands = new ArrayList<>(expressions(like.expressions()));
        if (operator.equals("like")
                && operands.stream().allMatch(pattern -> pattern instanceof Expr.Literal(StringType _, var _))) {
            operands.addFirst(subject);
            return call((negated ? "not-" : "") + (like.ALL() != null ? "like-all" : "like-any"), place, operands);
        }
        operands.replaceAll(pattern -> not(negated, place, call(operator, place, subject, pattern)));
        return ExpressionBuilder.balanced(like.ALL() != null ? "and" : "or", operands, place);
    }

    private static Expr like(Expr subject, LikeContext like, TestedContext place) {
        if (like.string() == null) {
            return call(lowerCase(like.operator), place, subject, value(like.value()));
        }
        String escape = Strings.text(like.string());
        if (escape.length() != 1) {
            throw error("INVALID_ESC", "ESCAPE takes exactly one character.", like.string());
        }
        return call(lowerCase(like.operator), place, subject, value(like.value()), LiteralBuilder.of(escape));
    }

    private static Expr not(boolean negated, TestedContext place, Expr predicate) {
        return negated ? call("not", place, predicate) : predicate;
    }
}
