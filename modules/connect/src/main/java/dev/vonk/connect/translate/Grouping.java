package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.Relation;
import org.apache.spark.connect.proto.Aggregate;

/// `groupBy` and its relatives.
final class Grouping {
    private Grouping() {}

    static Relation aggregate(Aggregate aggregate, Translation translation) {
        return switch (aggregate.getGroupType()) {
            case GROUP_TYPE_GROUPBY ->
                new Relation.Aggregate(
                        translation.relation(aggregate.getInput()),
                        translation.expressions.all(aggregate.getGroupingExpressionsList()),
                        translation.expressions.all(aggregate.getAggregateExpressionsList()));
            case GROUP_TYPE_ROLLUP -> throw VonkException.unsupported("rollup");
            case GROUP_TYPE_CUBE -> throw VonkException.unsupported("cube");
            case GROUP_TYPE_PIVOT -> throw VonkException.unsupported("pivot");
            case GROUP_TYPE_GROUPING_SETS -> throw VonkException.unsupported("grouping sets");
            default -> throw Refusals.invalid("it names no kind of grouping");
        };
    }
}
