package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The columns that a projection puts out, resolved from left to right so that an item may use an earlier one's alias.
final class SelectList {
    /// @param value reads the input's columns, aggregates, and the outputs of earlier items
    /// @param layer how many lateral aliases lie between the item and the input
    record Item(
            Attribute output,
            Expression value,
            int layer,
            @Nullable Origin origin) {}

    private final Context context;
    private final Namespace namespace;
    private final Aggregation aggregation;
    private final List<Item> items = new ArrayList<>();
    private final Set<Column> passedOn = new HashSet<>();
    private final List<Generation> generations = new ArrayList<>();
    /// The items that have an alias, or the name of a member that they take, by its [Identifiers#key].
    private final Map<String, List<Item>> aliases = new HashMap<>();
    /// The layer of the item that is being resolved.
    private int layer;

    SelectList(Context context, Namespace namespace, Aggregation aggregation) {
        this.context = context;
        this.namespace = namespace;
        this.aggregation = aggregation;
    }

    List<Item> items() {
        return items;
    }

    Scope output() {
        return new Scope(items.stream().map(Item::output).toList(), List.of());
    }

    void add(Expr item) {
        layer = 0;
        Expr.Call generator = Generation.callIn(item);
        if (generator != null) {
            generate(generator, item);
            return;
        }
        switch (item) {
            case Expr _
            when Stars.isStar(item, resolver(null)) ->
                Stars.expand(item, resolver(null)).forEach(each -> add(each, Syntax.origin(item)));
            case Expr.Alias alias -> {
                Expression value = resolver(null).resolve(alias.value());
                Column column = Column.fresh(alias.name(), value);
                Attribute output =
                        Attribute.of(alias.metadata() == null ? column : column.withMetadata(alias.metadata()));
                items.add(new Item(output, value, layer, Syntax.origin(item)));
                offerAlias(items.getLast());
            }
            default -> {
                ColumnNames names = new ColumnNames(context.mode());
                Expression value = resolver(names).resolve(item);
                Attribute input = item instanceof Expr.Name && value instanceof Column column
                        ? namespace.scope().holding(column)
                        : null;
                if (input == null) {
                    compute(names.ofItem(item), value, Syntax.origin(item));
                    if (item instanceof Expr.Name name && name.parts().size() > 1) {
                        offerAlias(items.getLast());
                    }
                } else {
                    passOn(input, names.ofItem(item), Syntax.origin(item));
                }
            }
        }
    }

    void add(Stars.Item item, @Nullable Origin origin) {
        if (item.attribute() == null) {
            compute(item.name(), item.value(), origin);
        } else {
            passOn(item.attribute(), item.name(), origin);
        }
    }

    /// Adds a column of the input, which keeps its id and its qualifier. `name` may differ from its own in case.
    void passOn(Attribute input, String name, @Nullable Origin origin) {
        Column column = input.column();
        Attribute output;
        if (!passedOn.add(column)) {
            output = input.heldIn(Column.fresh(name, column));
        } else if (name.equals(column.name())) {
            output = input;
        } else {
            output = input.heldIn(column.withName(name));
        }
        items.add(new Item(output, column, 0, origin));
    }

    /// The first item that is called `name`, by an alias or otherwise.
    Optional<Item> called(String name) {
        return items.stream()
                .filter(item -> context.identifiers().same(item.output().name(), name))
                .findFirst();
    }

    /// Gives the items columns that fit `values`, which take the place of their own: one that was passed on is a
    /// new column now, and any may have become nullable. Returns the values as they read those columns.
    List<Expression> reassign(List<Expression> values) {
        Map<Column, Column> renewed = new HashMap<>();
        List<Expression> result = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            Expression value = Expressions.substitute(values.get(i), renewed);
            Column before = item.output().column();
            Column after = before.equals(item.value())
                    ? Column.fresh(before.name(), value)
                    : new Column(before.id(), before.name(), before.type(), value.nullable(), before.metadata());
            renewed.put(before, after);
            items.set(i, new Item(item.output().heldIn(after), item.value(), item.layer(), item.origin()));
            result.add(value);
        }
        return result;
    }

    /// Computes the items over `input`, in one projection for each layer. `values` has one entry for each item.
    LogicalPlan plan(LogicalPlan input, List<Expression> values) {
        int last = items.stream().mapToInt(Item::layer).max().orElse(0);
        LogicalPlan plan = input;
        for (int step = 0; step < last; step++) {
            List<Assignment> assignments =
                    new ArrayList<>(Project.of(plan, plan.output()).assignments());
            for (int i = 0; i < items.size(); i++) {
                Column column = items.get(i).output().column();
                if (items.get(i).layer() == step && !column.equals(values.get(i))) {
                    assignments.add(new Assignment(column, values.get(i)));
                }
            }
            plan = new Project(plan, List.copyOf(assignments));
        }
        List<Assignment> assignments = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            Column column = items.get(i).output().column();
            assignments.add(new Assignment(column, items.get(i).layer() == last ? values.get(i) : column));
        }
        return new Project(plan, List.copyOf(assignments));
    }

    /// The item's value, or for a generator's column what it is generated from.
    Expression beforeGenerators(Item item) {
        return generations.stream()
                .filter(generation ->
                        generation.columns().contains(item.output().column()))
                .map(Generation::rows)
                .findFirst()
                .orElse(item.value());
    }

    /// Adds the rows of the list's generators, one after another.
    LogicalPlan generated(LogicalPlan input, UnaryOperator<Expression> overInput) {
        LogicalPlan plan = input;
        for (Generation generation : generations) {
            if (generation.columns().stream().anyMatch(aggregation::isReadByKey)) {
                throw VonkException.analysis(
                        "UNSUPPORTED_GENERATOR.OUTSIDE_SELECT",
                        "A generator runs after the grouping, so its columns cannot be keys. Use it in a subquery.");
            }
            plan = generation.over(plan, overInput);
        }
        return plan;
    }

    /// As in Spark, windows see the generated rows, unless it is they that feed a generator.
    LogicalPlan generatedWithWindows(LogicalPlan input, Windows windows) {
        return generations.stream().anyMatch(generation -> windows.isReadBy(generation.rows()))
                ? generated(windows.plan(input, each -> each), each -> each)
                : windows.plan(generated(input, each -> each), each -> each);
    }

    private void generate(Expr.Call generator, Expr item) {
        List<String> names = switch (item) {
            case Expr.Alias alias -> List.of(alias.name());
            case Expr.MultiAlias alias -> alias.names();
            default -> List.of();
        };
        Generation generation = Generation.of(generator, false, names, resolver(null));
        Set<Column> read = Expressions.columns(generation.rows());
        if (items.stream()
                .anyMatch(earlier -> read.contains(earlier.output().column())
                        && !earlier.output().column().equals(earlier.value()))) {
            throw VonkException.analysis(
                            "UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_GENERATOR",
                            "A generator cannot use the alias of another select item.")
                    .at(generator.origin());
        }
        generations.add(generation);
        for (Column column : generation.columns()) {
            items.add(new Item(Attribute.of(column), column, 0, generator.origin()));
            offerAlias(items.getLast());
        }
    }

    private void offerAlias(Item item) {
        aliases.computeIfAbsent(context.identifiers().key(item.output().name()), _ -> new ArrayList<>())
                .add(item);
    }

    private void compute(String name, Expression value, @Nullable Origin origin) {
        items.add(new Item(Attribute.of(Column.fresh(name, value)), value, layer, origin));
    }

    private ExpressionResolver resolver(@Nullable ColumnNames names) {
        return new ExpressionResolver(context, namespace, Clause.SELECT, this::find, aggregation, names);
    }

    private @Nullable Reference find(Expr.Name name) {
        Reference input = namespace.find(name);
        List<Item> earlier = aliases.get(context.identifiers().key(name.parts().getFirst()));
        if (input != null || earlier == null || name.planId() != null) {
            return input;
        }
        if (earlier.size() > 1) {
            throw VonkException.analysis(
                    "AMBIGUOUS_LATERAL_COLUMN_ALIAS",
                    earlier.size() + " earlier select items are called "
                            + Names.quote(name.parts().getFirst()) + ".");
        }
        layer = Math.max(layer, earlier.getFirst().layer() + 1);
        return new Reference(
                earlier.getFirst().output(),
                name.parts().subList(1, name.parts().size()));
    }
}
