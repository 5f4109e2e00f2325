package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.syntax.DottedName;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// `df.na`. NaN counts as missing too.
record MissingValues(Resolved input, Context context) {
    Resolved fill(FrameVerb.FillNulls fill) {
        boolean oneForAll = fill.values().size() == 1;
        List<Expression> targets = columns(input, fill.columns(), context);
        Map<Expression, Expression> filled = new HashMap<>();
        for (int i = 0; i < targets.size(); i++) {
            Expression target = targets.get(i);
            Expr.Literal value = fill.values().get(oneForAll ? 0 : i);
            if (!oneForAll || suits(value.type(), target.type())) {
                Expression present = target.type().isFloating() ? call("when", isPresent(target), target) : target;
                filled.put(target, call("coalesce", present, cast(value, target.type())));
            }
        }
        return with(filled);
    }

    Resolved drop(FrameVerb.DropNulls drop) {
        List<Expression> present = columns(input, drop.columns(), context).stream()
                .map(this::isPresent)
                .toList();
        Integer fewest = drop.fewestPresent();
        if (fewest == null || fewest == present.size()) {
            return input.then(new Filter(input.plan(), Expressions.and(present)));
        }
        Expression count = new Literal(SimpleType.INT, 0L);
        for (Expression each : present) {
            count = call("+", count, Functions.cast(each, SimpleType.INT, context.mode()));
        }
        return input.then(new Filter(input.plan(), call(">=", count, new Literal(SimpleType.INT, (long) fewest))));
    }

    Resolved replace(FrameVerb.Replace replace) {
        Map<Expression, Expression> replaced = new HashMap<>();
        for (Expression target : columns(input, replace.columns(), context)) {
            if (!(target instanceof Column)) {
                throw VonkException.unsupported("`replace` in a member of a struct");
            }
            List<Expression> branches = new ArrayList<>();
            for (int i = 0; i < replace.from().size(); i++) {
                Expr.Literal from = replace.from().get(i);
                if (suits(from.type(), target.type())) {
                    branches.add(call("=", target, new Literal(from.type(), from.value())));
                    branches.add(cast(replace.to().get(i), target.type()));
                }
            }
            if (!branches.isEmpty()) {
                branches.add(target);
                replaced.put(target, Functions.bind("when", branches, context.mode()));
            }
        }
        return with(replaced);
    }

    /// The columns of these names, or all if there are none.
    static List<Expression> columns(Resolved input, List<String> names, Context context) {
        if (names.isEmpty() || names.equals(List.of("*"))) {
            return List.copyOf(input.scope().columns());
        }
        ExpressionResolver resolver = ExpressionResolver.of(context, Namespace.of(context, input), Clause.SELECT);
        return names.stream()
                .map(name -> resolver.resolve(new Expr.Name(DottedName.split(name), null, null)))
                .toList();
    }

    private static boolean suits(DataType value, DataType column) {
        return value.isNumeric()
                ? column.isNumeric()
                : value instanceof StringType ? column instanceof StringType : value.equals(column);
    }

    private Resolved with(Map<Expression, Expression> changed) {
        List<Assignment> assignments = new ArrayList<>();
        List<Attribute> output = new ArrayList<>();
        for (Attribute attribute : input.scope().visible()) {
            Expression value = changed.getOrDefault(attribute.column(), attribute.column());
            output.add(value == attribute.column() ? attribute : Attribute.of(Column.fresh(attribute.name(), value)));
            assignments.add(new Assignment(output.getLast().column(), value));
        }
        return input.projected(
                new Project(input.plan(), assignments),
                new Scope(output, input.scope().hidden()));
    }

    private Expression isPresent(Expression value) {
        Expression notNull = call("isnotnull", value);
        return value.type().isFloating() ? call("and", notNull, call("not", call("isnan", value))) : notNull;
    }

    /// Folded, so that the result is known not to be null.
    private Expression cast(Expr.Literal value, DataType type) {
        return new Literal(
                type, Constants.fold(Functions.cast(new Literal(value.type(), value.value()), type, context.mode())));
    }

    private Expression call(String function, Expression... arguments) {
        return Functions.bind(function, List.of(arguments), context.mode());
    }
}
