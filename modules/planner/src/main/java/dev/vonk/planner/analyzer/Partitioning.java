package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Placement;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.physical.Partitioning.Sizing;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// `repartition` and `coalesce`.
final class Partitioning {
    private Partitioning() {}

    static Resolved repartition(Relation.Repartition verb, Context context) {
        return repartition(
                context.resolve(verb.input()), verb.partitions(), verb.keys(), new Placement.Hash(), context);
    }

    static Resolved byRange(Resolved input, FrameVerb.RepartitionByRange verb, Context context) {
        List<dev.vonk.plan.physical.Ordering> order = new ArrayList<>();
        verb.keys()
                .forEach(key -> order.add(
                        new dev.vonk.plan.physical.Ordering(order.size(), key.ascending(), key.nullsFirst())));
        return repartition(
                input,
                verb.partitions(),
                verb.keys().stream().map(Expr.SortKey::value).toList(),
                new Placement.Range(order),
                context);
    }

    static Resolved byId(Resolved input, FrameVerb.RepartitionById verb, Context context) {
        Expr id = Expr.Call.of(
                "coalesce",
                new Expr.Cast(verb.id(), SimpleType.INT, false, null),
                new Expr.Literal(SimpleType.INT, 0L));
        return repartition(input, verb.partitions(), List.of(id), new Placement.Direct(), context);
    }

    /// The number, if there is one, is only where adaptive execution starts from. Without that, the hint does
    /// nothing.
    static Resolved rebalance(Resolved input, @Nullable Integer partitions, List<Expr> keys, Context context) {
        return context.query().settings().get(Setting.ADAPTIVE)
                ? repartition(input, partitions, keys, new Placement.Hash(), Sizing.BALANCED, context)
                : input.then(input.plan());
    }

    private static Resolved repartition(
            Resolved input, @Nullable Integer wanted, List<Expr> written, Placement placement, Context context) {
        Sizing sizing = wanted != null ? Sizing.EXACT : written.isEmpty() ? Sizing.BALANCED : Sizing.JOINABLE;
        return repartition(input, wanted, written, placement, sizing, context);
    }

    private static Resolved repartition(
            Resolved input,
            @Nullable Integer wanted,
            List<Expr> written,
            Placement placement,
            Sizing sizing,
            Context context) {
        Namespace namespace = Namespace.withDropped(context, input);
        ExpressionResolver resolver = ExpressionResolver.of(context, namespace, Clause.PARTITIONING);
        List<Expression> keys = written.stream().map(resolver::resolve).toList();
        keys.forEach(key ->
                Ordering.refuseVariants(key.type(), "UNSUPPORTED_FEATURE.PARTITION_BY_VARIANT", "for partitioning"));
        if (keys.stream().anyMatch(key -> Types.holdsMap(key.type()))) {
            throw VonkException.unsupported("partitioning by a map");
        }
        int partitions = Objects.requireNonNullElse(
                wanted, usualPartitions(context.query().settings()));
        LogicalPlan plan = new Repartition(namespace.plan(input), positive(partitions), keys, placement, sizing);
        return input.then(namespace.restore(plan, input.scope()));
    }

    private static int usualPartitions(Settings settings) {
        boolean startsHigh = settings.isExplicit(Setting.INITIAL_PARTITIONS)
                && settings.get(Setting.ADAPTIVE)
                && settings.get(Setting.COALESCES_PARTITIONS);
        return settings.get(startsHigh ? Setting.INITIAL_PARTITIONS : Setting.SHUFFLE_PARTITIONS);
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
