package dev.vonk.engine.scheduler;

import dev.vonk.exec.task.Work;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.table.Split;
import java.util.ArrayList;
import java.util.List;

/// Cuts a scan's splits where they are too few to keep all threads equally busy. A part may have to decompress the
/// rows before its own, so as few are cut as can be.
final class SplitBalance {
    private static final long FEWEST_ROWS = 40_000;
    /// With more splits than this for each thread, one more or less hardly counts.
    private static final int ENOUGH_ROUNDS = 8;

    private SplitBalance() {}

    /// For threads that take work from a queue: what would be left for a last, incomplete round is shared out.
    ///
    /// @param rowWeight how many times the usual work each row makes, as in a join with no keys
    static List<Work> forQueue(List<Work> work, int threads, long rowWeight) {
        int left = work.size() % threads;
        if (left == 0 || work.size() > ENOUGH_ROUNDS * threads) {
            return work;
        }
        List<Work> balanced = new ArrayList<>(work.subList(0, work.size() - left));
        for (Work last : work.subList(work.size() - left, work.size())) {
            int parts = Math.min(threads / left, mostParts(last, rowWeight));
            parts = parts > 1 && Optimization.DIVIDE_ROW_GROUPS.applies() ? parts : 1;
            for (int part = 0; part < parts; part++) {
                balanced.add(part(last, part, part + 1, parts));
            }
        }
        return balanced;
    }

    /// Equal runs of the work, in its order.
    static List<List<Work>> inRuns(List<Work> work, int count) {
        List<List<Work>> runs = new ArrayList<>();
        boolean cuts = work.size() % Math.max(1, count) != 0
                && work.size() < ENOUGH_ROUNDS * count
                && work.stream().allMatch(each -> mostParts(each, 1) > 1)
                && Optimization.DIVIDE_ROW_GROUPS.applies();
        for (long run = 0; run < count; run++) {
            // In parts of which each piece of work has `count`.
            long from = run * work.size();
            long to = from + work.size();
            if (!cuts) {
                runs.add(work.subList((int) (from / count), (int) (to / count)));
                continue;
            }
            List<Work> own = new ArrayList<>();
            for (long start = from / count * count; start < to; start += count) {
                own.add(part(
                        work.get((int) (start / count)),
                        Math.max(0, from - start),
                        Math.min(count, to - start),
                        count));
            }
            runs.add(own);
        }
        return runs;
    }

    private static int mostParts(Work work, long rowWeight) {
        return work instanceof Work.ReadSplit(Split split) && split.isDivisible()
                ? Math.clamp(split.estimatedRows() / Math.ceilDiv(FEWEST_ROWS, rowWeight), 1, Integer.MAX_VALUE)
                : 1;
    }

    private static Work part(Work work, long from, long to, int of) {
        return to - from < of && work instanceof Work.ReadSplit(Split split)
                ? new Work.ReadSplit(split.part((double) from / of, (double) to / of))
                : work;
    }
}
