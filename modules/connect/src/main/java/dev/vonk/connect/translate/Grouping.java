package dev.vonk.connect.translate;

import dev.vonk.engine.PivotValues;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Groupings;
import dev.vonk.syntax.Relation;
import java.util.List;
import org.apache.spark.connect.proto.Aggregate;
import org.apache.spark.connect.proto.Unpivot;

/// `groupBy` and its relatives.
final class Grouping {
    private Grouping() {}

    static Relation unpivot(Unpivot unpivot, Translation translation) {
        return new Relation.Unpivot(
                translation.relation(unpivot.getInput()),
                translation.expressions.all(unpivot.getIdsList()),
                unpivot.hasValues()
                        ? translation.expressions.all(unpivot.getValues().getValuesList()).stream()
                                .map(value -> new Relation.UnpivotGroup(List.of(value), null))
                                .toList()
                        : null,
                unpivot.getVariableColumnName(),
                List.of(unpivot.getValueColumnName()),
                true);
    }

    static Relation aggregate(Aggregate aggregate, Translation translation) {
        if (JvmFunctions.isTyped(aggregate)) {
            return translation.jvm.aggregate(aggregate);
        }
        Relation input = translation.relation(aggregate.getInput());
        List<Expr> keys = translation.expressions.all(aggregate.getGroupingExpressionsList());
        List<Expr> aggregates = translation.expressions.all(aggregate.getAggregateExpressionsList());
        List<List<Expr>> elements = keys.stream().map(List::of).toList();
        return switch (aggregate.getGroupType()) {
            case GROUP_TYPE_GROUPBY -> new Relation.Aggregate(input, keys, aggregates);
            case GROUP_TYPE_ROLLUP -> new Relation.Aggregate(input, List.of(Groupings.rollup(elements)), aggregates);
            case GROUP_TYPE_CUBE -> new Relation.Aggregate(input, List.of(Groupings.cube(elements)), aggregates);
            case GROUP_TYPE_GROUPING_SETS -> {
                List<List<Expr>> sets = aggregate.getGroupingSetsList().stream()
                        .map(set -> translation.expressions.all(set.getGroupingSetList()))
                        .toList();
                if (sets.isEmpty()) {
                    throw Refusals.invalid("it lists no grouping set");
                }
                yield new Relation.Aggregate(input, List.of(new Expr.GroupingSets(keys, sets)), aggregates);
            }
            case GROUP_TYPE_PIVOT -> {
                Expr column = translation.expressions.one(aggregate.getPivot().getCol());
                List<Expr> values = aggregate.getPivot().getValuesList().stream()
                        .<Expr>map(Literals::translate)
                        .toList();
                yield new Relation.Pivot(
                        input,
                        keys,
                        column,
                        values.isEmpty() ? PivotValues.of(translation.session, input, column, translation.job) : values,
                        aggregates);
            }
            default -> throw Refusals.invalid("it names no kind of grouping");
        };
    }
}
