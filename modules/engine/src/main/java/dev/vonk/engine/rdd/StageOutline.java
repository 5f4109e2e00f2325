package dev.vonk.engine.rdd;

import dev.vonk.engine.events.Event.RddNode;
import java.util.List;

/// The RDDs of a stage as plain data, which keeps none of them alive.
public final class StageOutline {
    /// Of a longer chain only the end is told.
    private static final int MOST_RDDS = 200;

    private StageOutline() {}

    public static List<RddNode> of(Rdd<?> last) {
        List<Rdd<?>> rdds = last.stage();
        return rdds.stream()
                .skip(Math.max(0, rdds.size() - MOST_RDDS))
                .map(rdd -> new RddNode(
                        rdd.id(),
                        rdd.toString(),
                        rdd.inputs().stream().map(Rdd::id).toList(),
                        rdd.step() instanceof Step.ShuffleRead,
                        rdd.level().isValid()))
                .toList();
    }
}
