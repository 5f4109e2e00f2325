package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.CallBuilder.call;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.lowerCase;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.data.error.Origin;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.grammar.SqlGrammar.AllMembersContext;
import dev.vonk.syntax.grammar.SqlGrammar.BinaryContext;
import dev.vonk.syntax.grammar.SqlGrammar.CallContext;
import dev.vonk.syntax.grammar.SqlGrammar.CallWithKeywordsContext;
import dev.vonk.syntax.grammar.SqlGrammar.CaseWhenContext;
import dev.vonk.syntax.grammar.SqlGrammar.CastContext;
import dev.vonk.syntax.grammar.SqlGrammar.CollatedContext;
import dev.vonk.syntax.grammar.SqlGrammar.ColumnContext;
import dev.vonk.syntax.grammar.SqlGrammar.ConditionContext;
import dev.vonk.syntax.grammar.SqlGrammar.ConjunctionContext;
import dev.vonk.syntax.grammar.SqlGrammar.ConstantContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExistsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExpressionContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExpressionsContext;
import dev.vonk.syntax.grammar.SqlGrammar.MemberContext;
import dev.vonk.syntax.grammar.SqlGrammar.NegationContext;
import dev.vonk.syntax.grammar.SqlGrammar.ParenthesisedContext;
import dev.vonk.syntax.grammar.SqlGrammar.PrimaryContext;
import dev.vonk.syntax.grammar.SqlGrammar.QualifiedCallContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectItemContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectedContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectorContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShiftContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShiftOperatorContext;
import dev.vonk.syntax.grammar.SqlGrammar.ShortCastContext;
import dev.vonk.syntax.grammar.SqlGrammar.StarContext;
import dev.vonk.syntax.grammar.SqlGrammar.StarExceptContext;
import dev.vonk.syntax.grammar.SqlGrammar.SubqueryContext;
import dev.vonk.syntax.grammar.SqlGrammar.SubscriptContext;
import dev.vonk.syntax.grammar.SqlGrammar.TestedContext;
import dev.vonk.syntax.grammar.SqlGrammar.UnaryContext;
import dev.vonk.syntax.grammar.SqlGrammar.ValueContext;
import dev.vonk.syntax.grammar.SqlGrammar.VariantPathContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Operators, and the operands that they join. Predicates are in [PredicateBuilder], and functions in [CallBuilder].
public final class ExpressionBuilder {
    private ExpressionBuilder() {}

    public static Expr selectItem(SelectItemContext item) {
        if (item.nameList() != null) {
            return new Expr.MultiAlias(expression(item.expression()), NameBuilder.names(item.nameList()));
        }
        return aliased(item.expression(), item.name() != null ? item.name() : item.bareAlias());
    }

    static Expr aliased(ExpressionContext expression, @Nullable ParserRuleContext alias) {
        return alias == null ? expression(expression) : new Expr.Alias(expression(expression), name(alias));
    }

    static List<Expr> expressions(ExpressionsContext list) {
        return list.expression().stream().map(ExpressionBuilder::expression).toList();
    }

    static Expr expression(ExpressionContext expression) {
        // Loops rather than streams, whose frames would cut the depth of nesting that fits the stack.
        List<Expr> alternatives = new ArrayList<>();
        for (ConjunctionContext conjunction : expression.conjunction()) {
            List<Expr> conditions = new ArrayList<>();
            for (ConditionContext condition : conjunction.condition()) {
                conditions.add(condition(condition));
            }
            alternatives.add(balanced("and", conditions, conjunction));
        }
        return balanced("or", alternatives, expression);
    }

    static @Nullable Expr optional(@Nullable ExpressionContext expression) {
        return expression == null ? null : expression(expression);
    }

    /// A tree of the least depth, so that a chain of thousands of conditions overflows no stack.
    static Expr balanced(String operator, List<Expr> operands, ParserRuleContext place) {
        if (operands.size() == 1) {
            return operands.getFirst();
        }
        int middle = (operands.size() + 1) / 2;
        return call(
                operator,
                place,
                balanced(operator, operands.subList(0, middle), place),
                balanced(operator, operands.subList(middle, operands.size()), place));
    }

    static Expr value(ValueContext value) {
        return switch (value) {
            case SelectedContext selected -> {
                Expr result = primary(selected.primary());
                for (SelectorContext selector : selected.selector()) {
                    result = select(result, selector, origin(selected.start, selector.stop));
                }
                yield result;
            }
            case UnaryContext unary ->
                call(
                        switch (unary.operator.getText()) {
                            case "-" -> "negative";
                            case "+" -> "positive";
                            default -> "~";
                        },
                        unary,
                        value(unary.value()));
            case BinaryContext binary -> binary(binary, value(binary.value(0)), value(binary.value(1)));
            case ShiftContext shift ->
                call(shiftOperator(shift.shiftOperator()), shift, value(shift.value(0)), value(shift.value(1)));
            default -> throw unhandled(value);
        };
    }

    /// The members of `(a, b)`, or else the expression alone.
    static List<Expr> rowMembers(Expr row) {
        if (row instanceof Expr.Call call && call.name().equals("struct")) {
            return call.arguments().stream()
                    .map(member -> member instanceof Expr.Alias alias ? alias.value() : member)
                    .toList();
        }
        return List.of(row);
    }

    private static Expr condition(ConditionContext condition) {
        return switch (condition) {
            case NegationContext negation -> call("not", negation, condition(negation.condition()));
            case TestedContext tested ->
                tested.test() == null ? value(tested.value()) : PredicateBuilder.predicate(tested);
            default -> throw unhandled(condition);
        };
    }

    private static Expr binary(BinaryContext binary, Expr left, Expr right) {
        String operator = lowerCase(binary.operator);
        return switch (operator) {
            case "<>", "!=" -> call("not", binary, call("=", binary, left, right));
            case "==" -> call("=", binary, left, right);
            case "!>" -> call("<=", binary, left, right);
            case "!<" -> call(">=", binary, left, right);
            case "||" -> call("concat", binary, left, right);
            default -> call(operator, binary, left, right);
        };
    }

    private static String shiftOperator(ShiftOperatorContext operator) {
        String text = operator.getText();
        if (operator.stop.getStopIndex() + 1 - operator.start.getStartIndex() != text.length()) {
            throw error("PARSE_SYNTAX_ERROR", "Syntax error: one '>' follows another.", operator);
        }
        return text;
    }

    private static Expr select(Expr base, SelectorContext selector, Origin origin) {
        return switch (selector) {
            case MemberContext member
            when base instanceof Expr.Name name -> {
                List<String> parts = new ArrayList<>(name.parts());
                parts.add(name(member.name()));
                yield new Expr.Name(List.copyOf(parts), null, origin);
            }
            case MemberContext member -> new Expr.Extract(base, LiteralBuilder.of(name(member.name())), origin);
            case AllMembersContext all
            when base instanceof Expr.Name name -> star(name.parts(), all.starExcept(), origin);
            case AllMembersContext _ ->
                throw error("PARSE_SYNTAX_ERROR", "Syntax error: only a name can stand before '.*'.", selector);
            case QualifiedCallContext call -> CallBuilder.qualified(base, call, origin);
            case SubscriptContext subscript -> new Expr.Extract(base, expression(subscript.expression()), origin);
            case CollatedContext collated ->
                new Expr.Call(
                        "collate",
                        List.of(base, LiteralBuilder.of(TypeBuilder.collationName(collated.collate()))),
                        false,
                        null,
                        origin);
            case VariantPathContext path -> VariantPathBuilder.path(base, path, origin);
            case ShortCastContext cast -> new Expr.Cast(base, TypeBuilder.castTarget(cast.type()), false, origin);
            default -> throw unhandled(selector);
        };
    }

    private static Expr star(List<String> qualifier, @Nullable StarExceptContext except, Origin origin) {
        return new Expr.Star(
                qualifier,
                null,
                origin,
                except == null
                        ? List.of()
                        : except.multipartName().stream()
                                .map(NameBuilder::column)
                                .toList(),
                null);
    }

    private static Expr primary(PrimaryContext primary) {
        Origin origin = origin(primary);
        return switch (primary) {
            case ColumnContext column -> new Expr.Name(List.of(name(column.name())), null, origin);
            case ConstantContext constant -> LiteralBuilder.literal(constant.literal());
            case CallContext call -> CallBuilder.function(call);
            case CallWithKeywordsContext call -> CallBuilder.withKeywords(call.keywordCall());
            case StarContext star -> star(List.of(), star.starExcept(), origin);
            case CaseWhenContext choice ->
                new Expr.Case(
                        optional(choice.operand),
                        choice.when().stream()
                                .map(when ->
                                        new Expr.When(expression(when.expression(0)), expression(when.expression(1))))
                                .toList(),
                        optional(choice.otherwise),
                        origin);
            case CastContext cast ->
                new Expr.Cast(
                        expression(cast.expression()),
                        TypeBuilder.castTarget(cast.type()),
                        cast.TRY_CAST() != null,
                        origin);
            case ExistsContext exists -> new Expr.Exists(QueryBuilder.query(exists.query()), origin);
            case SubqueryContext subquery -> new Expr.ScalarSubquery(QueryBuilder.query(subquery.query()), origin);
            case ParenthesisedContext row
            when row.argument().size() > 1 -> call("struct", row, CallBuilder.arguments(row.argument()));
            case ParenthesisedContext single -> {
                Expr inner = CallBuilder.argument(single.argument(0));
                if (inner instanceof Expr.Alias) {
                    throw error(
                            "PARSE_SYNTAX_ERROR", "Syntax error: an alias cannot stand inside parentheses.", single);
                }
                yield inner;
            }
            default -> throw unhandled(primary);
        };
    }
}
