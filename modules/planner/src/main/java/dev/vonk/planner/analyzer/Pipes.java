package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.PipeStep;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.stream.Stream;

/// The steps of pipe syntax that no other relation expresses.
final class Pipes {
    private static final Expr.Star ALL_COLUMNS = new Expr.Star(List.of(), null, null);

    private Pipes() {}

    static Resolved resolve(Relation.Piped piped, Context context) {
        Resolved input = context.resolve(piped.input());
        QueryBlock block = new QueryBlock(context, input);
        return switch (piped.step()) {
            case PipeStep.Pass _ -> new Resolved(input.plan(), input.scope(), List.of(input));
            case PipeStep.Select select -> {
                select.items().forEach(block.selectList()::add);
                Resolved rows = rowByRow(block, "SELECT");
                yield select.distinct() ? Deduplication.distinct(rows) : rows;
            }
            case PipeStep.Extend extend -> {
                if (extend.items().stream().anyMatch(Expr.Star.class::isInstance)) {
                    throw Stars.misplaced();
                }
                block.selectList().add(ALL_COLUMNS);
                extend.items().forEach(block.selectList()::add);
                yield rowByRow(block, "EXTEND");
            }
            case PipeStep.Assign assign -> {
                Namespace namespace = Namespace.of(context, input);
                Reference target = namespace.find(assign.column());
                if (target == null) {
                    throw namespace
                            .unresolved(assign.column())
                            .at(assign.column().origin());
                }
                for (Attribute each : input.scope().visible()) {
                    if (each.equals(target.attribute())) {
                        block.selectList().add(new Expr.Alias(assign.value(), each.name()));
                    } else {
                        block.selectList().passOn(each, each.name(), null);
                    }
                }
                yield rowByRow(block, "SET");
            }
            case PipeStep.Drop drop -> {
                block.selectList().add(new Expr.Star(List.of(), null, null, drop.columns(), null));
                yield block.finish();
            }
            case PipeStep.Aggregate aggregate -> aggregate(aggregate, block, input, context);
        };
    }

    private static Resolved rowByRow(QueryBlock block, String operator) {
        if (block.aggregation().hasMeasures()) {
            throw VonkException.analysis(
                    "PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION",
                    "|> " + operator + " takes no aggregate function. Use |> AGGREGATE.");
        }
        return block.finish();
    }

    private static Resolved aggregate(PipeStep.Aggregate aggregate, QueryBlock block, Resolved input, Context context) {
        if (Stream.concat(aggregate.keys().stream(), aggregate.aggregates().stream())
                .anyMatch(item -> Syntax.isAll(item, input.scope(), context.identifiers())
                        || Syntax.contains(
                                item,
                                part -> part instanceof Expr.Over
                                        || (part instanceof Expr.Call call && GroupingSets.defines(call.name()))))) {
            throw VonkException.analysis(
                    "UNSUPPORTED_FEATURE.PIPE_OPERATOR_AGGREGATE_UNSUPPORTED_CASE",
                    "|> AGGREGATE takes no window function, `grouping`, `grouping_id` or GROUP BY ALL.");
        }
        SelectList select = block.selectList();
        List<Attribute> columns = input.scope().visible();
        for (Expr key : aggregate.keys()) {
            Long position = Syntax.ordinal(key);
            if (position == null) {
                select.add(key);
            } else if (position < 1 || position > columns.size()) {
                throw VonkException.analysis(
                        "GROUP_BY_POS_OUT_OF_RANGE",
                        "GROUP BY " + position + " is outside the input, which has " + columns.size() + " columns.");
            } else {
                Attribute column = columns.get(position.intValue() - 1);
                select.passOn(column, column.name(), null);
            }
        }
        int keys = select.items().size();
        for (Expr item : aggregate.aggregates()) {
            select.add(item);
            if (!block.aggregation().usesMeasure(select.items().getLast().value())) {
                throw VonkException.analysis(
                                "PIPE_OPERATOR_AGGREGATE_EXPRESSION_CONTAINS_NO_AGGREGATE_FUNCTION",
                                "Each item of |> AGGREGATE needs an aggregate function. Keys go after GROUP BY.")
                        .at(Syntax.origin(item));
            }
        }
        return block.groupedByLeading(keys);
    }
}
