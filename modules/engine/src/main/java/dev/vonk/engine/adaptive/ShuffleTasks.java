package dev.vonk.engine.adaptive;

import dev.vonk.data.Setting;
import dev.vonk.engine.adaptive.CoalescePartitions.Group;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.Partitioning;
import dev.vonk.plan.physical.Partitioning.Sizing;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.profile.Decision;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Cuts finished shuffles into the work of the tasks that read them, and reports where it departs from the plan.
public record ShuffleTasks(TaskSizes sizes, Consumer<Decision> decisions) {
    /// For any read but that of a partitioned join.
    public List<Work> of(ShuffleRead read, ShuffleSize size, int mappers) {
        Partitioning partitioning = read.partitioning();
        if (partitioning instanceof Partitioning.AsIs) {
            return IntStream.range(0, mappers)
                    .<Work>mapToObj(mapper -> new Work.ReadBlocks(new BlockRange(mapper, mapper + 1, 0, 1), 0))
                    .toList();
        }
        if (partitioning instanceof Partitioning.Any) {
            return evenParts(size, size.rows()).stream()
                    .<Work>map(range -> new Work.ReadBlocks(range, 0))
                    .toList();
        }

        boolean own = partitioning instanceof Partitioning.Hash;
        if (!own && partitioning.sizing() == Sizing.EXACT) {
            return IntStream.range(0, size.reducers())
                    .<Work>mapToObj(reducer -> new Work.ReadBlocks(
                            BlockRange.ofReducers(reducer, reducer + 1), size.rowsByReducer()[reducer]))
                    .toList();
        }
        return (partitioning.sizing() == Sizing.FILES ? new ShuffleTasks(sizes.forFiles(), decisions) : this)
                .resized(read, size, own);
    }

    private List<Work> resized(ShuffleRead read, ShuffleSize size, boolean own) {
        Sizing sizing = read.partitioning().sizing();
        int[] parts = sizing == Sizing.BALANCED || sizing == Sizing.FILES
                ? SplitSkewedPartitions.ofRebalance(size, sizes)
                : SplitSkewedPartitions.unsplit(size);
        reportSplits(read, parts);
        List<Work> work = new ArrayList<>();
        for (Group group :
                coalesce(read, List.of(size), reducer -> parts[reducer] > 1, !own || sizes.areSetInBytes())) {
            long rows = size.rows(group.first(), group.end()) / parts[group.first()];
            size.parts(group.first(), group.end(), parts[group.first()])
                    .forEach(range -> work.add(new Work.ReadBlocks(range, rows)));
        }
        return work;
    }

    /// For a join that reads both its sides from shuffles.
    public List<Work> of(HashJoin join, ShuffleSize probe, ShuffleSize build) {
        List<Work> work = new ArrayList<>();
        if (join.strategy() == JoinStrategy.CARTESIAN) {
            long pairs = (long) ((double) probe.rows() * build.rows());
            long buildParts = Math.max(build.rows() / sizes.largeRows(), build.bytes() / sizes.advisoryBytes());
            addPairs(evenParts(probe, pairs), build.parts(0, build.reducers(), buildParts), 0, work);
            return work;
        }
        int[] probeParts = SplitSkewedPartitions.ofJoinSide(join, false, probe, sizes);
        int[] buildParts = SplitSkewedPartitions.ofJoinSide(join, true, build, sizes);
        reportSplits((ShuffleRead) join.probe(), probeParts);
        reportSplits((ShuffleRead) join.build(), buildParts);
        IntPredicate isSplit = reducer -> probeParts[reducer] > 1 || buildParts[reducer] > 1;
        for (Group group :
                coalesce((ShuffleRead) join.probe(), List.of(probe, build), isSplit, sizes.areSetInBytes())) {
            int first = group.first();
            addPairs(
                    probe.parts(first, group.end(), probeParts[first]),
                    build.parts(first, group.end(), buildParts[first]),
                    probe.rows(first, group.end()) / probeParts[first],
                    work);
        }
        return work;
    }

    /// Into how many ranges to cut the rows of a stage.
    public int ranges(Partitioning.Range range, int stage, ShuffleSize size) {
        long enough = Math.max(1, Math.ceilDiv(size.bytes(), sizes.targetBytes(size.bytes())));
        if (range.sizing() == Sizing.EXACT
                || enough >= range.partitions()
                || !sizes.allows(Setting.COALESCES_PARTITIONS)) {
            return range.partitions();
        }
        decisions.accept(
                new Decision(stage, CoalescePartitions.NAME, range.partitions() + " ranges made as " + enough));
        return (int) enough;
    }

    /// `effort` is that of reading all rows, counted in rows.
    private List<BlockRange> evenParts(ShuffleSize size, long effort) {
        return size.parts(0, size.reducers(), Math.min(sizes.plentyOfTasks(), effort / sizes.targetRows(effort)));
    }

    private static void addPairs(
            List<BlockRange> probeParts, List<BlockRange> buildParts, long probeRows, List<Work> work) {
        probeParts.forEach(
                probe -> buildParts.forEach(build -> work.add(new Work.ReadBlocks(probe, probeRows, build))));
    }

    private List<Group> coalesce(ShuffleRead read, List<ShuffleSize> shuffles, IntPredicate apart, boolean inBytes) {
        List<Group> groups = CoalescePartitions.of(shuffles, apart, inBytes, sizes);
        int reducers = shuffles.getFirst().reducers();
        if (groups.size() < reducers) {
            decisions.accept(new Decision(
                    read.shuffle(), CoalescePartitions.NAME, reducers + " partitions read as " + groups.size()));
        }
        return groups;
    }

    private void reportSplits(ShuffleRead read, int[] parts) {
        int skewed = 0;
        long total = 0;
        for (int count : parts) {
            skewed += count > 1 ? 1 : 0;
            total += count > 1 ? count : 0;
        }
        if (skewed > 0) {
            String detail = skewed + " of " + parts.length + " partitions read in " + total + " parts";
            decisions.accept(new Decision(read.shuffle(), SplitSkewedPartitions.NAME, detail));
        }
    }
}
