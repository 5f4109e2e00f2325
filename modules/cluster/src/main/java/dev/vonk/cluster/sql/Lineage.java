package dev.vonk.cluster.sql;

import dev.vonk.engine.scheduler.Backend;
import dev.vonk.exec.task.Stage;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlans;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/// The pieces that one query has made or reads. Spark makes lost blocks again, and this tells whether that was safe.
final class Lineage implements AutoCloseable {
    private final List<Piece> own = new ArrayList<>();

    /// With how many breaks of each this query can live: those from before it read the piece.
    private final IdentityHashMap<Piece, Integer> watched = new IdentityHashMap<>();

    private final Set<Piece> exact = new HashSet<>();

    /// Whether rows which a task of this stage makes again may differ from the first in more than their order.
    static boolean isFragile(Stage stage) {
        return PhysicalPlans.nodes(stage.root()).stream()
                .anyMatch(node -> PhysicalPlans.isVolatile(node)
                        || switch (node) {
                            case PhysicalPlan.Exchange exchange ->
                                exchange.partitioning() instanceof Partitioning.RoundRobin;
                            case PhysicalPlan.Aggregate aggregate -> aggregate.step() != PhysicalPlan.Step.PARTIAL;
                            case PhysicalPlan.Scan _,
                                    PhysicalPlan.ShuffleRead _,
                                    PhysicalPlan.Empty _,
                                    PhysicalPlan.Filter _,
                                    PhysicalPlan.Project _,
                                    PhysicalPlan.Expand _,
                                    PhysicalPlan.Generate _,
                                    PhysicalPlan.Union _,
                                    PhysicalPlan.Coalesce _,
                                    PhysicalPlan.HashJoin _ -> false;
                            default -> true;
                        });
    }

    void add(Piece piece) {
        own.add(piece);
    }

    /// Notes pieces that tasks are about to read.
    ///
    /// @param isExact whether they must be as they were when they were first written, even for an earlier query
    void watch(Collection<Piece> pieces, boolean isExact) {
        Set<Piece> all = new HashSet<>();
        pieces.forEach(piece -> piece.collectLineage(all));
        all.forEach(piece -> watched.putIfAbsent(piece, piece.breaks()));
        if (isExact) {
            exact.addAll(all);
        }
    }

    void check() {
        if (exact.stream().anyMatch(piece -> piece.breaks() > 0)) {
            throw Backend.Unrepeatable.failure();
        }
        watched.forEach((piece, known) -> {
            if (piece.breaks() > known) {
                throw new Backend.Unrepeatable();
            }
        });
    }

    /// Frees a piece that no other reads.
    void drop(Piece piece) {
        own.remove(piece);
        piece.release();
    }

    @Override
    public void close() {
        for (Piece piece : own) {
            piece.forgetWatcher();
            piece.release();
        }
    }
}
