package dev.vonk.engine.scheduler;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.engine.adaptive.JoinShape;
import dev.vonk.engine.adaptive.PruneEmptyStages;
import dev.vonk.engine.adaptive.Surprise;
import dev.vonk.engine.adaptive.TaskSizes;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.Empty;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.Filter;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Project;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Unary;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.physical.Replanner;
import dev.vonk.plan.physical.Replanner.FinishedSide;
import dev.vonk.plan.profile.Decision;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Runs one query. It cuts the plan into stages at its exchanges, runs them from the leaves up, and puts a read of
/// each one's output in its place. Whenever a side of a join has run, what it measured may change the joins that
/// remain.
final class StageScheduler {
    private final Replanner replanner;
    private final Backend.Run backend;
    private final TaskSizes sizes;
    private final Shuffles shuffles;
    private final StageRunner stages;
    private final Profiler profiler;
    private final boolean adapts;
    /// The shuffles that were once found too large to share, so that no later plan tries again.
    private final Set<Integer> unshareable = new HashSet<>();

    /// The shuffles that have led to a new plan.
    private final Set<Integer> heeded = new HashSet<>();

    private StageScheduler(PhysicalQuery query, Backend.Run backend, TaskSizes sizes, JobState job, QueryState state) {
        this.replanner = query.replanner();
        this.backend = backend;
        this.sizes = sizes;
        this.shuffles = new Shuffles(backend, query.tables(), job);
        this.stages = new StageRunner(query.tables(), backend, shuffles, sizes, job, state);
        this.profiler = state.profiler();
        this.adapts = sizes.settings().get(Setting.ADAPTIVE);
    }

    static void run(
            PhysicalQuery query,
            Backend.Run backend,
            int slots,
            Settings settings,
            JobState job,
            QueryState state,
            Backend.Results results) {
        StageScheduler scheduler = new StageScheduler(query, backend, new TaskSizes(settings, slots), job, state);
        scheduler.shuffles.expect(query.root());
        scheduler.stages.runResultStage(scheduler.runStagesBelow(query.root()), results);
    }

    /// Returns the plan with reads in the place of its exchanges.
    private PhysicalPlan runStagesBelow(PhysicalPlan plan) {
        return switch (plan) {
            case Exchange exchange ->
                requireNonNull(shuffles.read(
                        exchange,
                        () -> stages.runExchange(
                                runStagesBelow(exchange.input()), exchange.partitioning(), exchange.ordered())));
            case HashJoin join -> new JoinTree(join).run();
            default -> PhysicalPlans.mapInputs(plan, this::runStagesBelow);
        };
    }

    /// A join and those below it, with nothing but filters and projections between them: what can be planned again
    /// as a whole. Its methods return null once that has happened, and leave the rest of the old plan unrun.
    private final class JoinTree {
        private final HashJoin top;
        /// The sides that have run, of the joins on the way down to the one in hand.
        private final IdentityHashMap<PhysicalPlan, FinishedSide> finished = new IdentityHashMap<>();
        /// Those of these joins that have made their table or their filters.
        private final List<HashJoin> prepared = new ArrayList<>();

        private @Nullable PhysicalPlan replacement;

        JoinTree(HashJoin top) {
            this.top = top;
        }

        PhysicalPlan run() {
            PhysicalPlan ready = join(top);
            return ready != null ? ready : runStagesBelow(requireNonNull(replacement));
        }

        private @Nullable PhysicalPlan below(PhysicalPlan plan) {
            return switch (plan) {
                case HashJoin join -> join(join);
                case Project _, Filter _ -> {
                    PhysicalPlan input = below(((Unary) plan).input());
                    yield input == null ? null : PhysicalPlans.withInputs(plan, List.of(input));
                }
                default -> runStagesBelow(plan);
            };
        }

        private @Nullable PhysicalPlan join(HashJoin join) {
            FinishedSide build = side(join, true);
            if (build == null) {
                return null;
            }
            if (isEmptiedBy(join, true, build)) {
                shuffles.forget(join.probe(), _ -> false);
                return empty(join);
            }
            if (replans(join, true, build)) {
                return null;
            }
            HashJoin built = (HashJoin) PhysicalPlans.withInputs(join, List.of(build.read(), join.probe()));
            prepared.add(built);
            PhysicalPlan probe;
            if (join.strategy().isBroadcast()) {
                stages.share(built);
                probe = below(join.probe());
            } else {
                stages.makeFilters(built);
                FinishedSide side = side(join, false);
                if (side != null && isEmptiedBy(join, false, side)) {
                    stages.dropFilters(prepared.removeLast());
                    return empty(join);
                }
                probe = side == null || replans(join, false, side) ? null : side.read();
            }
            if (probe == null) {
                return null;
            }
            prepared.removeLast();
            finished.remove(join.build());
            finished.remove(join.probe());
            return PhysicalPlans.withInputs(join, List.of(build.read(), probe));
        }

        private @Nullable FinishedSide side(HashJoin join, boolean buildSide) {
            PhysicalPlan side = buildSide ? join.build() : join.probe();
            ShuffleRead read = side instanceof Exchange exchange
                    ? shuffles.read(exchange, () -> {
                        PhysicalPlan input = below(exchange.input());
                        return input == null
                                ? null
                                : stages.runExchange(input, exchange.partitioning(), exchange.ordered());
                    })
                    : (ShuffleRead) side;
            if (read == null) {
                return null;
            }
            long rows = shuffles.size(read).rows();
            long bytes = shuffles.size(read).bytes();
            if (rows >= sizes.largeRows() && !backend.canShare(rows, bytes)) {
                unshareable.add(read.shuffle());
            }
            FinishedSide done = new FinishedSide(read, rows, bytes, !unshareable.contains(read.shuffle()));
            finished.put(side, done);
            return done;
        }

        private boolean isEmptiedBy(HashJoin join, boolean buildSide, FinishedSide side) {
            Optional<Decision> decision = adapts ? PruneEmptyStages.decide(join, buildSide, side) : Optional.empty();
            decision.ifPresent(profiler::decided);
            return decision.isPresent();
        }

        private PhysicalPlan empty(HashJoin join) {
            for (PhysicalPlan side : PhysicalPlans.inputs(join)) {
                Optional.ofNullable(finished.remove(side)).ifPresent(done -> shuffles.release(done.read()));
            }
            return new Empty(join.types());
        }

        /// The same rows take a few bytes more or less once they are dealt out anew. Heeding that near a
        /// threshold would change the plan back and forth for ever.
        private boolean isNews(PhysicalPlan side, FinishedSide done) {
            PhysicalPlan source = side instanceof Exchange exchange ? exchange.input() : null;
            while (source instanceof Project project) {
                source = project.input();
            }
            return !(source instanceof ShuffleRead)
                    && !heeded.contains(done.read().shuffle());
        }

        private boolean replans(HashJoin join, boolean buildSide, FinishedSide side) {
            Surprise surprise = adapts && isNews(buildSide ? join.build() : join.probe(), side)
                    ? Surprise.of(join, buildSide, replanner.expectation(join, buildSide), side, sizes)
                            .orElse(null)
                    : null;
            PhysicalPlan next = surprise == null
                    ? null
                    : replanner.replan(top, finished, surprise.reorder()).orElse(null);
            if (surprise == null || next == null) {
                return false;
            }
            Optional<Decision> decision = JoinShape.of(top, finished)
                    .changeTo(JoinShape.of(next, finished), side.read().shuffle(), surprise);
            if (decision.isEmpty()) {
                return false;
            }
            profiler.decided(decision.get());
            heeded.add(side.read().shuffle());
            shuffles.expect(next);
            // Stages of still earlier plans are read by the new one too.
            shuffles.forget(top, node -> node instanceof ShuffleRead || finished.containsKey(node));
            for (HashJoin abandoned : prepared) {
                stages.dropFilters(abandoned);
                if (abandoned.strategy().isBroadcast()) {
                    shuffles.unshare((ShuffleRead) abandoned.build());
                }
            }
            replacement = next;
            return true;
        }
    }
}
