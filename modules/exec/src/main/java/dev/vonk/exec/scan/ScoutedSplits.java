package dev.vonk.exec.scan;

import dev.vonk.exec.sort.CutOff;
import dev.vonk.plan.table.Split;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What the [TopKScout]s of all tasks of a scan have found. Each split is handed out once, so no row counts twice.
public final class ScoutedSplits {
    private final Iterator<Split> ahead;
    private final Set<Split> handedOut = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Split> underWay = Collections.newSetFromMap(new IdentityHashMap<>());
    /// The least prefix of each scouted split that may hold one of the first rows.
    private final IdentityHashMap<Split, Long> candidates = new IdentityHashMap<>();

    private long[] least = new long[0];
    private boolean givenUp;

    public ScoutedSplits(Stream<Split> splits) {
        // Only a divisible split is cheap to read again in part.
        ahead = splits.filter(Split::isDivisible).iterator();
    }

    synchronized @Nullable Split next() {
        if (givenUp || !ahead.hasNext()) {
            return null;
        }
        Split split = ahead.next();
        handedOut.add(split);
        underWay.add(split);
        return split;
    }

    /// @param prefixes the least of the split, in order
    synchronized void add(Split split, long[] prefixes, CutOff cutOff) {
        least = merge(least, prefixes, prefixes.length, cutOff);
        underWay.remove(split);
        if (prefixes.length > 0) {
            candidates.put(split, prefixes[0]);
        }
        candidates.values().removeIf(best -> !cutOff.admits(best));
        // More splits than rows are left only if their keys tie, which no scouting resolves.
        givenUp |= candidates.size() > cutOff.limit();
    }

    synchronized boolean wasHandedOut(Split split) {
        return handedOut.contains(split);
    }

    synchronized boolean isCandidate(Split split) {
        return underWay.contains(split) || candidates.containsKey(split);
    }

    /// The least of `sorted` and the first `count` of `more`: in order, and as many as the top-K keeps. If there
    /// are so many, the cut-off moves to the last.
    static long[] merge(long[] sorted, long[] more, int count, CutOff cutOff) {
        int limit = (int) cutOff.limit();
        long[] all = Arrays.copyOf(sorted, sorted.length + count);
        System.arraycopy(more, 0, all, sorted.length, count);
        Arrays.sort(all);
        if (all.length < limit) {
            return all;
        }
        cutOff.moveTo(all[limit - 1]);
        return Arrays.copyOf(all, limit);
    }
}
