package dev.vonk.connect.translate;

import dev.vonk.data.type.SimpleType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.connect.proto.Deduplicate;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.Filter;
import org.apache.spark.connect.proto.Hint;
import org.apache.spark.connect.proto.Limit;
import org.apache.spark.connect.proto.Offset;
import org.apache.spark.connect.proto.Repartition;
import org.apache.spark.connect.proto.RepartitionByExpression;
import org.apache.spark.connect.proto.Sample;
import org.apache.spark.connect.proto.Sort;

/// The verbs that choose, order and spread rows.
final class RowVerbs {
    private RowVerbs() {}

    static Relation filter(Filter filter, Translation translation) {
        return new Relation.Filter(
                translation.relation(filter.getInput()),
                JvmFunctions.isOfRow(filter.getCondition())
                        ? translation.jvm.ofRow(filter.getCondition())
                        : translation.expressions.one(filter.getCondition()));
    }

    static Relation sort(Sort sort, Translation translation) {
        return new Relation.Sort(
                translation.relation(sort.getInput()),
                sort.getOrderList().stream()
                        .map(translation.expressions::sortKey)
                        .toList(),
                sort.getIsGlobal());
    }

    static Relation limit(Limit limit, Translation translation) {
        return new Relation.Limit(translation.relation(limit.getInput()), count(limit.getLimit()));
    }

    static Relation offset(Offset offset, Translation translation) {
        return new Relation.Offset(translation.relation(offset.getInput()), count(offset.getOffset()));
    }

    static Relation deduplicate(Deduplicate deduplicate, Translation translation) {
        Refusals.refuseIf(deduplicate.getWithinWatermark(), "Structured Streaming");
        if (deduplicate.getAllColumnsAsKeys() == (deduplicate.getColumnNamesCount() > 0)) {
            throw Refusals.invalid("dropDuplicates needs either all columns or at least one name");
        }
        return new Relation.Deduplicate(translation.relation(deduplicate.getInput()), deduplicate.getColumnNamesList());
    }

    static Relation repartition(Repartition repartition, Translation translation) {
        Relation input = translation.relation(repartition.getInput());
        return repartition.getShuffle()
                ? new Relation.Repartition(input, repartition.getNumPartitions(), List.of())
                : new Relation.Coalesce(input, repartition.getNumPartitions());
    }

    static Relation repartition(RepartitionByExpression repartition, Translation translation) {
        List<Expression> keys = repartition.getPartitionExprsList();
        Relation input = translation.relation(repartition.getInput());
        Integer count = repartition.hasNumPartitions() ? repartition.getNumPartitions() : null;
        if (!keys.isEmpty() && keys.stream().allMatch(Expression::hasSortOrder)) {
            return new Relation.Verb(
                    input,
                    new FrameVerb.RepartitionByRange(
                            count,
                            keys.stream()
                                    .map(key -> translation.expressions.sortKey(key.getSortOrder()))
                                    .toList()));
        }
        if (keys.size() == 1 && keys.getFirst().hasDirectShufflePartitionId()) {
            return new Relation.Verb(
                    input,
                    new FrameVerb.RepartitionById(
                            count,
                            translation.expressions.one(keys.getFirst()
                                    .getDirectShufflePartitionId()
                                    .getChild())));
        }
        return new Relation.Repartition(input, count, translation.expressions.all(keys));
    }

    static Relation sample(Sample sample, Translation translation) {
        return new Relation.Sample(
                translation.relation(sample.getInput()),
                sample.getLowerBound(),
                sample.getUpperBound(),
                sample.getWithReplacement(),
                sample.hasSeed()
                        ? sample.getSeed()
                        : ThreadLocalRandom.current().nextLong(),
                sample.getDeterministicOrder());
    }

    static Relation hint(Hint hint, Translation translation) {
        return new Relation.Hinted(
                translation.relation(hint.getInput()),
                hint.getName().toUpperCase(Locale.ROOT),
                translation.expressions.all(hint.getParametersList()));
    }

    private static Expr count(long rows) {
        return new Expr.Literal(SimpleType.INT, rows);
    }
}
