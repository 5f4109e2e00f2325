package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.nested.Generators;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One call of a generator, in a select list, in LATERAL VIEW or as a table function.
record Generation(Expression rows, boolean numbered, boolean outer, List<Column> columns) {

    /// The generator that a select item is, if it is one.
    static Expr.@Nullable Call callIn(Expr item) {
        return switch (item) {
            case Expr.Alias alias -> callIn(alias.value());
            case Expr.MultiAlias alias -> callIn(alias.value());
            case Expr.Call call when Generators.exists(call.name()) -> call;
            default -> null;
        };
    }

    /// @param aliases the names of the columns, or none for their usual ones
    static Generation of(Expr.Call call, boolean keepsEmpty, List<String> aliases, ExpressionResolver resolver) {
        try {
            FunctionCalls.requireScalarSyntax(call);
            Expr.Call positional = new Expr.Call(
                    call.name(), NamedArguments.positional(call.name(), call.arguments()), false, null, call.origin());
            Expression rows = Functions.bind(
                    call.name(),
                    FunctionCalls.arguments(positional, resolver),
                    resolver.context().mode());
            boolean outer = keepsEmpty || Generators.isOuter(call.name());
            boolean numbered = Generators.isNumbered(call.name());
            List<Field> fields = new ArrayList<>(Generators.members(rows));
            if (numbered) {
                fields.addFirst(new Field("pos", SimpleType.INT, false));
            }
            if (!aliases.isEmpty() && aliases.size() != fields.size()) {
                throw VonkException.analysis(
                        "UDTF_ALIAS_NUMBER_MISMATCH",
                        Names.quote(call.name()) + " makes " + fields.size() + " columns here, but is given "
                                + aliases.size() + " names.");
            }
            List<Column> columns = new ArrayList<>();
            for (Field field : fields) {
                String name = aliases.isEmpty() ? field.name() : aliases.get(columns.size());
                columns.add(Column.fresh(name, field.type(), field.nullable() || outer));
            }
            return new Generation(rows, numbered, outer, List.copyOf(columns));
        } catch (VonkException e) {
            throw e.at(call.origin());
        }
    }

    static Resolved table(Expr.Call call, Context context) {
        Generation generation =
                of(call, false, List.of(), ExpressionResolver.ofConstants(context, Clause.TABLE_ARGUMENT));
        return Resolved.leaf(generation.over(Scan.of(MemoryTable.ONE_ROW), each -> each));
    }

    static Resolved lateralView(Relation.LateralView view, Context context) {
        Resolved input = context.resolve(view.input());
        Expr.Call call = view.generator();
        if (!Generators.exists(call.name())) {
            String name = Names.quote(call.name());
            throw (Functions.exists(call.name()) || Aggregates.exists(call.name())
                            ? VonkException.analysis(
                                    "UNSUPPORTED_GENERATOR.NOT_GENERATOR",
                                    "LATERAL VIEW needs a generator such as explode, and " + name + " is none.")
                            : VonkException.analysis("ROUTINE_NOT_FOUND", "There is no generator " + name + "."))
                    .at(call.origin());
        }
        Namespace namespace = Namespace.of(context, input);
        Generation generation =
                of(call, view.outer(), view.names(), ExpressionResolver.of(context, namespace, Clause.TABLE_ARGUMENT));
        Scope output = input.scope()
                .and(Scope.of(generation.columns())
                        .map(each -> new Attribute(each.column(), List.of(view.qualifier()), each.identity())));
        return input.projected(namespace.restore(generation.over(namespace.plan(input), each -> each), output), output);
    }

    /// @param overInput makes the arguments read the output of `input`
    LogicalPlan over(LogicalPlan input, UnaryOperator<Expression> overInput) {
        return new Generate(input, overInput.apply(rows), numbered, outer, columns);
    }

    static VonkException misplaced(Expr.Call call, Clause clause) {
        boolean nested = clause == Clause.SELECT || clause == Clause.TABLE_ARGUMENT || clause.isInAggregate();
        return VonkException.analysis(
                "UNSUPPORTED_GENERATOR." + (nested ? "NESTED_IN_EXPRESSIONS" : "OUTSIDE_SELECT"),
                Names.quote(call.name())
                        + " makes rows, so it must be a whole select item, or stand after FROM or LATERAL VIEW.");
    }

    static VonkException misplacedAliases() {
        return VonkException.analysis(
                "MULTI_ALIAS_WITHOUT_GENERATOR", "Only a generator such as explode can be given a list of names.");
    }
}
