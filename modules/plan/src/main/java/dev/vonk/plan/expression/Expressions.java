package dev.vonk.plan.expression;

import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Coalesce;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// Walks and rewrites expressions. A rewrite that changes nothing returns the object that it was given.
public final class Expressions {
    private Expressions() {}

    /// The operands. A subquery's plan is not among them.
    public static List<Expression> children(Expression expression) {
        return switch (expression) {
            case Column _, Input _, Literal _ -> List.of();
            case Call call -> call.arguments();
            case And and -> and.terms();
            case Or or -> or.terms();
            case Coalesce coalesce -> coalesce.values();
            case Lambda lambda -> List.of(lambda.body());
            case Subquery subquery -> subquery.values();
            case InList(Expression value, List<Expression> items) -> {
                List<Expression> all = new ArrayList<>(List.of(value));
                all.addAll(items);
                yield all;
            }
            case Case(List<When> branches, Expression otherwise) -> {
                List<Expression> all = new ArrayList<>();
                for (When branch : branches) {
                    all.add(branch.condition());
                    all.add(branch.result());
                }
                all.add(otherwise);
                yield all;
            }
        };
    }

    public static Expression mapChildren(Expression expression, UnaryOperator<Expression> change) {
        List<Expression> before = children(expression);
        List<Expression> after = mapAll(before, change);
        if (after == before) {
            return expression;
        }
        return switch (expression) {
            case Column _, Input _, Literal _ -> expression;
            case Call call -> call.withArguments(after);
            case And _ -> new And(after);
            case Or _ -> new Or(after);
            case Coalesce _ -> new Coalesce(after);
            case Lambda lambda -> new Lambda(lambda.parameters(), after.getFirst());
            case Subquery subquery -> new Subquery(subquery.kind(), subquery.query(), after);
            case InList _ -> new InList(after.getFirst(), List.copyOf(after.subList(1, after.size())));
            case Case _ -> {
                List<When> branches = new ArrayList<>();
                for (int i = 0; i + 1 < after.size(); i += 2) {
                    branches.add(new When(after.get(i), after.get(i + 1)));
                }
                yield new Case(List.copyOf(branches), after.getLast());
            }
        };
    }

    /// Applies `change` to each item, and returns the list itself if every item came back as it was.
    public static <T> List<T> mapAll(List<T> items, UnaryOperator<T> change) {
        List<T> changed = items;
        for (int i = 0; i < items.size(); i++) {
            T item = change.apply(items.get(i));
            if (item != items.get(i)) {
                changed = changed == items ? new ArrayList<>(items) : changed;
                changed.set(i, item);
            }
        }
        return changed == items ? items : List.copyOf(changed);
    }

    /// Rewrites operands before the expressions that use them.
    public static Expression transformUp(Expression expression, UnaryOperator<Expression> change) {
        return change.apply(mapChildren(expression, child -> transformUp(child, change)));
    }

    /// As [#transformUp], and also rewrites the expressions in the plans of subqueries.
    public static Expression transformWithSubqueries(Expression expression, UnaryOperator<Expression> change) {
        UnaryOperator<LogicalPlan> inPlan = query -> Plans.transformExpressions(query, change);
        return transformUp(expression, node -> change.apply(withQuery(node, inPlan)));
    }

    /// Applies `change` to the plan of each subquery in the expression.
    public static Expression mapSubqueries(Expression expression, UnaryOperator<LogicalPlan> change) {
        return transformUp(expression, node -> withQuery(node, change));
    }

    private static Expression withQuery(Expression node, UnaryOperator<LogicalPlan> change) {
        if (!(node instanceof Subquery(var kind, var query, var values))) {
            return node;
        }
        LogicalPlan changed = change.apply(query);
        return changed == query ? node : new Subquery(kind, changed, values);
    }

    /// Replaces columns, also where a subquery uses them.
    public static Expression substitute(Expression expression, Map<Column, ? extends Expression> replacements) {
        return transformWithSubqueries(
                expression,
                node -> node instanceof Column column && replacements.containsKey(column)
                        ? replacements.get(column)
                        : node);
    }

    public static boolean contains(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    /// The columns that the expression needs from outside, those of its subqueries included.
    public static Set<Column> columns(Expression expression) {
        Set<Column> found = new LinkedHashSet<>();
        collectColumns(expression, found);
        return found;
    }

    public static void collectColumns(Expression expression, Set<Column> found) {
        if (expression instanceof Column column) {
            found.add(column);
        }
        for (Expression child : children(expression)) {
            collectColumns(child, found);
        }
        if (expression instanceof Lambda lambda) {
            lambda.parameters().forEach(found::remove);
        } else if (expression instanceof Subquery subquery) {
            found.addAll(Plans.outerColumns(subquery.query()));
        }
    }

    /// The positions that an expression of a physical plan reads.
    public static BitSet inputs(Expression expression) {
        BitSet positions = new BitSet();
        if (expression instanceof Input input) {
            positions.set(input.position());
        }
        children(expression).forEach(child -> positions.or(inputs(child)));
        return positions;
    }

    public static boolean hasSubquery(Expression expression) {
        return contains(expression, Subquery.class::isInstance);
    }

    public static boolean canFail(Expression expression) {
        return contains(
                expression,
                node -> node instanceof Subquery
                        || (node instanceof Call call && call.traits().canFail()));
    }

    public static boolean isVolatile(Expression expression) {
        return contains(
                expression, node -> node instanceof Call call && call.traits().isVolatile());
    }

    /// The terms that must all be true for `condition` to be true, in order.
    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof And(List<Expression> terms)) {
            return terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        }
        return condition.equals(Literal.TRUE) ? List.of() : List.of(condition);
    }

    public static Expression and(List<Expression> terms) {
        return switch (terms.size()) {
            case 0 -> Literal.TRUE;
            case 1 -> terms.getFirst();
            default -> new And(List.copyOf(terms));
        };
    }
}
