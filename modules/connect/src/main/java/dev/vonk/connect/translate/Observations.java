package dev.vonk.connect.translate;

import dev.vonk.data.type.StructType;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.CollectMetrics;
import org.apache.spark.connect.proto.ExecutePlanResponse.ObservedMetrics;
import org.jspecify.annotations.Nullable;

/// `df.observe`. The metrics are a query of their own over the observed rows. It runs before the action does, as the
/// action may overwrite what it reads.
public final class Observations {
    private final Translation translation;
    private final Map<String, Pending> pending = new LinkedHashMap<>();
    private final List<ObservedMetrics> measured = new ArrayList<>();

    private record Pending(long planId, Relation metrics) {}

    Observations(Translation translation) {
        this.translation = translation;
    }

    Relation observe(CollectMetrics observe, long planId) {
        Relation input = translation.relation(observe.getInput());
        Relation metrics =
                new Relation.Aggregate(input, List.of(), translation.expressions.all(observe.getMetricsList()));
        var _ = translation.session.schema(metrics);
        pending.put(observe.getName(), new Pending(planId, metrics));
        return input;
    }

    /// Computes the metrics of all that has been translated, and returns them.
    public List<ObservedMetrics> measure() {
        pending.forEach((name, observation) -> {
            StructType schema = translation.session.schema(observation.metrics);
            List<@Nullable Object> row = translation
                    .session
                    .collect(observation.metrics, translation.job)
                    .getFirst();
            var metrics = ObservedMetrics.newBuilder()
                    .setName(name)
                    .setPlanId(observation.planId)
                    .addAllKeys(schema.names());
            for (int i = 0; i < row.size(); i++) {
                metrics.addValues(LiteralMessages.of(schema.types().get(i), row.get(i)));
            }
            measured.add(metrics.build());
        });
        pending.clear();
        return measured;
    }
}
