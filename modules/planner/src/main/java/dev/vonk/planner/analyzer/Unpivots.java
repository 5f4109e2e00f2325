package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// UNPIVOT, which DataFrames also call `melt`.
final class Unpivots {
    private record Group(String label, List<Column> columns) {}

    private Unpivots() {}

    static Resolved resolve(Relation.Unpivot unpivot, Context context) {
        Resolved input = context.resolve(unpivot.input());
        QueryBlock block = new QueryBlock(context, input);
        SelectList select = block.selectList();
        List<Attribute> ids = unpivot.ids() == null ? List.of() : add(unpivot.ids(), select);
        List<Group> groups = new ArrayList<>();
        if (unpivot.groups() == null) {
            addOthers(input, select).forEach(other -> groups.add(new Group(other.name(), List.of(other.column()))));
        } else {
            for (Relation.UnpivotGroup group : unpivot.groups()) {
                List<Attribute> columns = add(group.columns(), select);
                if (group.columns().size() == 1 && group.columns().getFirst() instanceof Expr.Star) {
                    columns.forEach(each -> groups.add(new Group(each.name(), List.of(each.column()))));
                } else {
                    groups.add(new Group(
                            group.label() != null
                                    ? group.label()
                                    : columns.stream().map(Attribute::name).collect(joining("_")),
                            columns.stream().map(Attribute::column).toList()));
                }
            }
            ids = unpivot.ids() == null ? addOthers(input, select) : ids;
        }
        Resolved rows = block.finish();
        Expand expand = expand(rows.plan(), groups, unpivot, context.mode());
        Scope output = new Scope(
                Stream.concat(ids.stream(), expand.added().stream().map(Attribute::of))
                        .toList(),
                List.of());
        List<Expression> present = expand.added().stream()
                .skip(1)
                .map(value -> Functions.bind(Call.IS_NOT_NULL, List.of(value), context.mode()))
                .toList();
        return new Resolved(
                Project.of(
                        unpivot.keepsNulls() ? expand : new Filter(expand, Predicates.or(present)), output.columns()),
                output,
                List.of(rows));
    }

    private static List<Attribute> add(List<Expr> items, SelectList select) {
        int before = select.items().size();
        items.forEach(select::add);
        return select.items().stream().skip(before).map(SelectList.Item::output).toList();
    }

    /// Adds the input's columns that `select` does not have yet.
    private static List<Attribute> addOthers(Resolved input, SelectList select) {
        List<Expression> taken =
                select.items().stream().map(SelectList.Item::value).toList();
        if (!taken.stream().allMatch(Column.class::isInstance)) {
            throw VonkException.analysis(
                    "UNPIVOT_REQUIRES_ATTRIBUTES", "To unpivot with expressions, list both the ids and the values.");
        }
        List<Attribute> others = input.scope().visible().stream()
                .filter(each -> !taken.contains(each.column()))
                .toList();
        others.forEach(other -> select.passOn(other, other.name(), null));
        return others;
    }

    private static Expand expand(LogicalPlan rows, List<Group> groups, Relation.Unpivot unpivot, Mode mode) {
        List<String> names = unpivot.valueNames();
        if (groups.isEmpty()) {
            throw VonkException.analysis(
                    "UNPIVOT_REQUIRES_VALUE_COLUMNS", "There must be at least one column to unpivot.");
        }
        if (groups.stream().anyMatch(group -> group.columns.size() != names.size())) {
            throw VonkException.analysis(
                    "UNPIVOT_VALUE_SIZE_MISMATCH",
                    "Each group to unpivot must have " + names.size() + " columns, one for each value column.");
        }
        List<Column> added = new ArrayList<>(List.of(Column.fresh(unpivot.labelName(), StringType.STRING, false)));
        List<List<Expression>> variants = groups.stream()
                .<List<Expression>>map(group -> new ArrayList<>(List.of(Constants.string(group.label))))
                .toList();
        for (int i = 0; i < names.size(); i++) {
            int position = i;
            List<Column> values =
                    groups.stream().map(group -> group.columns.get(position)).toList();
            DataType type = commonType(values, mode);
            added.add(Column.fresh(names.get(i), type, values.stream().anyMatch(Column::nullable)));
            for (int group = 0; group < groups.size(); group++) {
                variants.get(group).add(Functions.cast(values.get(group), type, mode));
            }
        }
        return new Expand(
                rows, List.copyOf(added), variants.stream().map(List::copyOf).toList());
    }

    /// Strings go only with strings here.
    private static DataType commonType(List<Column> values, Mode mode) {
        List<DataType> types = values.stream().map(Column::type).distinct().toList();
        boolean mixed = types.stream().anyMatch(StringType.class::isInstance)
                && types.stream().anyMatch(type -> !(type instanceof StringType) && type != SimpleType.NULL);
        return Coercion.commonType(types, mode)
                .filter(_ -> !mixed)
                .orElseThrow(() -> VonkException.analysis(
                        "UNPIVOT_VALUE_DATA_TYPE_MISMATCH",
                        "The columns to unpivot mix "
                                + types.stream().map(DataType::sql).collect(joining(" and "))
                                + ", and no type holds them all."));
    }
}
