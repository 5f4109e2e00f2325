package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Objects;

/// `repartition` and `coalesce`.
final class Partitioning {
    private Partitioning() {}

    static Resolved repartition(Relation.Repartition verb, Context context) {
        Resolved input = context.resolve(verb.input());
        Namespace namespace = Namespace.withDropped(context, input);
        ExpressionResolver resolver = ExpressionResolver.of(context, namespace, Clause.PARTITIONING);
        List<Expression> keys = verb.keys().stream().map(resolver::resolve).toList();
        if (keys.stream().anyMatch(key -> Ordering.holdsMap(key.type()))) {
            throw VonkException.unsupported("partitioning by a map");
        }
        int partitions = Objects.requireNonNullElse(
                verb.partitions(), context.query().settings().get(Setting.SHUFFLE_PARTITIONS));
        LogicalPlan plan = new Repartition(namespace.plan(input), positive(partitions), keys);
        return input.then(namespace.restore(plan, input.scope()));
    }

    static Resolved coalesce(Relation.Coalesce verb, Context context) {
        Resolved input = context.resolve(verb.input());
        return input.then(new Coalesce(input.plan(), positive(verb.partitions())));
    }

    private static int positive(int partitions) {
        if (partitions <= 0) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "VALUE_NOT_POSITIVE",
                    "There must be at least one partition, not " + partitions + ".");
        }
        return partitions;
    }
}
