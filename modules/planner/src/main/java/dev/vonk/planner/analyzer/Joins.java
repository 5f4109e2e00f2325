package dev.vonk.planner.analyzer;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Joins with ON, with USING, and natural ones.
final class Joins {
    private Joins() {}

    static Resolved join(Relation.Join join, Context context) {
        Resolved left = context.resolve(join.left());
        if (join.right() instanceof Relation.Lateral lateral) {
            return lateral(join, left, lateral.input(), context);
        }
        Resolved right = context.resolve(join.right());
        JoinKind kind = switch (join.type()) {
            case INNER, CROSS -> JoinKind.INNER;
            case LEFT -> JoinKind.LEFT;
            case RIGHT -> JoinKind.RIGHT;
            case FULL -> JoinKind.FULL;
            case SEMI -> JoinKind.SEMI;
            case ANTI -> JoinKind.ANTI;
        };
        SubqueryRules.checkJoin(kind, left.plan(), right.plan(), context);
        List<String> using = join.natural() ? commonNames(left, right, context.identifiers()) : join.using();
        return using.isEmpty()
                ? on(kind, left, right, join.condition(), false, context)
                : using(kind, left, right, using, context);
    }

    /// The right side is a subquery, to which the left side is the outer query.
    private static Resolved lateral(Relation.Join join, Resolved left, Relation query, Context context) {
        JoinKind kind = switch (join.type()) {
            case INNER, CROSS -> JoinKind.INNER;
            case LEFT -> JoinKind.LEFT;
            default ->
                throw VonkException.parse(
                        "INVALID_LATERAL_JOIN_TYPE",
                        "A LATERAL join is INNER, CROSS or LEFT, and this one is " + join.type() + ".");
        };
        Namespace outer = Namespace.of(context, left);
        Resolved right = context.within(new Correlation(ExpressionResolver.of(context, outer, Clause.ON)))
                .resolve(query);
        SubqueryRules.checkLateral(left.plan(), right.plan());
        LogicalPlan carried = outer.plan(left);
        Resolved joined = on(
                kind,
                new Resolved(
                        carried, left.scope(), left.inputs(), left.transparent(), left.successors(), left.planId()),
                right,
                join.condition(),
                true,
                context);
        return new Resolved(outer.restore(joined.plan(), joined.scope()), joined.scope(), joined.inputs());
    }

    private static Resolved on(
            JoinKind kind, Resolved left, Resolved right, @Nullable Expr on, boolean lateral, Context context) {
        Namespace namespace = Namespace.of(context, left, right);
        Expression condition = on == null
                ? Literal.TRUE
                : ExpressionResolver.of(context, namespace, Clause.ON)
                        .condition(on, "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE");
        if (on != null && Expressions.isVolatile(condition)) {
            throw VonkException.analysis(
                            lateral
                                    ? SubqueryRules.CATEGORY + "LATERAL_JOIN_CONDITION_NON_DETERMINISTIC"
                                    : "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
                            "A join's condition must be deterministic. Compute the value in a column first.")
                    .at(Syntax.origin(on));
        }
        Scope output = output(kind, left, right);
        LogicalPlan plan = new Join(kind, namespace.plan(left), namespace.plan(right), condition);
        return new Resolved(namespace.restore(plan, output), output, List.of(left, right));
    }

    /// Each pair of keys becomes one column, and these come first. The keys that are left over are hidden.
    private static Resolved using(JoinKind kind, Resolved left, Resolved right, List<String> names, Context context) {
        Scope joined = output(kind, left, right);
        List<Expression> equalities = new ArrayList<>();
        List<Attribute> visible = new ArrayList<>();
        List<Assignment> assignments = new ArrayList<>();
        Set<Column> keys = new HashSet<>();
        for (String name : names) {
            Column leftKey = key(name, left, "left", context);
            Column rightKey = key(name, right, "right", context);
            if (!keys.add(leftKey)) {
                continue;
            }
            keys.add(rightKey);
            equalities.add(Functions.bind(Call.EQUAL, List.of(leftKey, rightKey), context.mode()));
            if (kind == JoinKind.FULL) {
                Expression either = Functions.bind(
                        "coalesce", List.of(leftKey.asNullable(), rightKey.asNullable()), context.mode());
                visible.add(Attribute.of(Column.fresh(leftKey.name(), either)));
                assignments.add(new Assignment(visible.getLast().column(), either));
            } else {
                visible.add(requireNonNull(joined.holding(kind == JoinKind.RIGHT ? rightKey : leftKey)));
                assignments.add(Assignment.identity(visible.getLast().column()));
            }
        }
        List<Attribute> hidden = new ArrayList<>();
        for (Attribute attribute : joined.visible()) {
            if (!keys.contains(attribute.column())) {
                visible.add(attribute);
                assignments.add(Assignment.identity(attribute.column()));
            } else if (!visible.contains(attribute)) {
                hidden.add(attribute);
            }
        }
        hidden.addAll(joined.hidden());
        LogicalPlan plan = new Join(kind, left.plan(), right.plan(), Expressions.and(equalities));
        return new Resolved(
                new Project(plan, List.copyOf(assignments)),
                new Scope(List.copyOf(visible), List.copyOf(hidden)),
                List.of(left, right));
    }

    private static Scope output(JoinKind kind, Resolved left, Resolved right) {
        Scope first = padded(left.scope(), kind.padsLeft());
        return kind.outputsRight() ? first.and(padded(right.scope(), kind.padsRight())) : first;
    }

    private static Scope padded(Scope side, boolean withNulls) {
        return withNulls
                ? side.map(attribute -> attribute.heldIn(attribute.column().asNullable()))
                : side;
    }

    private static Column key(String name, Resolved input, String side, Context context) {
        List<Attribute> matches = input.scope().called(name, context.identifiers());
        if (matches.isEmpty()) {
            throw VonkException.analysis(
                    "UNRESOLVED_USING_COLUMN_FOR_JOIN",
                    "The " + side + " side of the join has no column " + Names.quote(name) + "."
                            + Suggestions.didYouMean(name, input.scope().names()));
        }
        return matches.getFirst().column();
    }

    private static List<String> commonNames(Resolved left, Resolved right, Identifiers identifiers) {
        return left.scope().names().stream()
                .filter(name -> !right.scope().called(name, identifiers).isEmpty())
                .toList();
    }
}
