package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// PIVOT, as an aggregation with a filtered measure for each new column.
final class Pivots {
    private static final String PIVOT_VALUE = "pivot value";

    /// One of the values that get columns, as the pivot column's type.
    private record Heading(String name, Expression value) {}

    private final Relation.Pivot pivot;
    private final Context context;
    private final Resolved input;

    private Pivots(Relation.Pivot pivot, Context context) {
        this.pivot = pivot;
        this.context = context;
        this.input = context.resolve(pivot.input());
    }

    static Resolved resolve(Relation.Pivot pivot, Context context) {
        return new Pivots(pivot, context).resolve();
    }

    private Resolved resolve() {
        // Resolved alone first, for their names and types and the columns that they read.
        QueryBlock trial = new QueryBlock(context, input);
        trial.selectList().add(new Expr.Alias(pivot.column(), PIVOT_VALUE));
        pivot.aggregates().forEach(trial.selectList()::add);
        List<SelectList.Item> items = trial.selectList().items();
        Expression column = items.getFirst().value();
        List<SelectList.Item> aggregates = items.subList(1, items.size());
        if (Types.holdsMap(column.type())) {
            throw VonkException.analysis(
                    "INCOMPARABLE_PIVOT_COLUMN",
                    "One cannot pivot on " + column.type().sql() + ", whose values cannot be compared.");
        }
        for (SelectList.Item item : aggregates) {
            if (trial.aggregation().ungrouped(item.value()).isPresent()) {
                throw VonkException.analysis(
                                "_LEGACY_ERROR_TEMP_1006",
                                "PIVOT takes aggregates, and "
                                        + Names.quote(item.output().name()) + " reads a column outside one.")
                        .at(item.origin());
            }
        }
        List<Heading> headings = pivot.values().stream()
                .map(value -> heading(value, column.type()))
                .toList();

        QueryBlock block = new QueryBlock(context, input);
        if (pivot.keys() != null) {
            pivot.keys().forEach(block.selectList()::add);
        } else {
            input.scope().visible().stream()
                    .filter(each -> !Expressions.columns(column).contains(each.column())
                            && !trial.aggregation().isReadByMeasure(each.column()))
                    .forEach(key -> block.selectList().passOn(key, key.name(), null));
        }
        List<String> names =
                aggregates.stream().map(item -> item.output().name()).toList();
        boolean plain = aggregates.stream()
                .map(item -> item.value().type())
                .allMatch(type -> type.isNumeric() || type == SimpleType.BOOLEAN);
        return plain ? inTwoSteps(block, headings, names) : inOneStep(block, column, headings, names);
    }

    /// Aggregates once, with the pivot column as one more key, and then moves the results into their columns. As
    /// in Spark, a cell with no rows is then null, even for `count`.
    private Resolved inTwoSteps(QueryBlock block, List<Heading> headings, List<String> names) {
        int keys = block.selectList().items().size();
        block.selectList().add(new Expr.Alias(pivot.column(), PIVOT_VALUE));
        pivot.aggregates().forEach(block.selectList()::add);
        Resolved cells = block.groupedByLeading(keys + 1);
        List<Column> columns = cells.scope().columns();
        List<Attribute> output = new ArrayList<>(cells.scope().visible().subList(0, keys));
        List<Measure> measures = new ArrayList<>();
        for (Heading heading : headings) {
            for (int i = 0; i < names.size(); i++) {
                AggregateCall only = Aggregates.bind("max", List.of(columns.get(keys + 1 + i)), context.mode())
                        .with(false, matches(columns.get(keys), heading));
                measures.add(new Measure(Column.fresh(name(heading, names, i), only.type(), true), only));
                output.add(Attribute.of(measures.getLast().column()));
            }
        }
        return new Resolved(
                new Aggregate(cells.plan(), List.copyOf(columns.subList(0, keys)), List.copyOf(measures)),
                new Scope(List.copyOf(output), List.of()),
                List.of(cells));
    }

    private Resolved inOneStep(QueryBlock block, Expression column, List<Heading> headings, List<String> names) {
        int keys = block.selectList().items().size();
        for (Heading heading : headings) {
            Expression matches = matches(column, heading);
            block.aggregation()
                    .restrict(call -> call.with(
                            call.distinct(),
                            call.filter() == null ? matches : Expressions.and(List.of(matches, call.filter()))));
            for (int i = 0; i < names.size(); i++) {
                block.selectList()
                        .add(new Expr.Alias(ignoringNulls(pivot.aggregates().get(i)), name(heading, names, i)));
            }
        }
        return block.groupedByLeading(keys);
    }

    /// Spark's `first` and `last` skip nulls in such a pivot.
    private static Expr ignoringNulls(Expr aggregate) {
        return switch (aggregate) {
            case Expr.Alias alias -> ignoringNulls(alias.value());
            case Expr.Call call
            when Set.of("first", "first_value", "last", "last_value").contains(call.name()) && call.filter() == null ->
                Expr.Call.of(call.name(), call.arguments().getFirst(), new Expr.Literal(SimpleType.BOOLEAN, true));
            default -> aggregate;
        };
    }

    private Expression matches(Expression column, Heading heading) {
        return Functions.bind(Call.EQUAL_NULL_SAFE, List.of(column, heading.value), context.mode());
    }

    private static String name(Heading heading, List<String> aggregates, int position) {
        return aggregates.size() == 1 ? heading.name : heading.name + "_" + aggregates.get(position);
    }

    private Heading heading(Expr written, DataType type) {
        Expression value = ExpressionResolver.of(context, Namespace.of(context, input), Clause.VALUES)
                .resolve(written);
        if (!Constants.isFoldable(value)) {
            throw VonkException.analysis("NON_LITERAL_PIVOT_VALUES", "The values of a PIVOT must be constants.")
                    .at(Syntax.origin(written));
        }
        Expression cast;
        try {
            cast = Functions.cast(value, type, context.mode());
        } catch (VonkException _) {
            throw VonkException.analysis(
                            "PIVOT_VALUE_DATA_TYPE_MISMATCH",
                            "A value of type " + value.type().sql() + " cannot be one of a pivot column of type "
                                    + type.sql() + ".")
                    .at(Syntax.origin(written));
        }
        String name = written instanceof Expr.Alias alias
                ? alias.name()
                : String.valueOf(Constants.fold(Functions.cast(value, StringType.STRING, context.mode())));
        return new Heading(name, new Literal(type, Constants.fold(cast)));
    }
}
