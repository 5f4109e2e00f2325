package dev.vonk.cluster.sql;

import dev.vonk.exec.task.Work;
import dev.vonk.plan.table.KeptTable;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.plan.table.RangeTable;
import dev.vonk.plan.table.Split;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Which executor read each split last, and so has its columns in its cache. A split is known by its hash alone: a
/// mistake costs only a read from the file.
final class Homes {
    private static final int MOST_SPLITS = 1 << 18;

    private final Map<Integer, String> executors = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) {
            return size() > MOST_SPLITS;
        }
    };

    static int[] keysOf(Bundle bundle) {
        return bundle.work()
                .flatMap(work -> work instanceof Work.ReadSplit(Split split) && isOfFiles(split)
                        ? Stream.of(split)
                        : Stream.empty())
                .mapToInt(Split::hashCode)
                .toArray();
    }

    private static boolean isOfFiles(Split split) {
        return !(split instanceof KeptTable.Partition
                || split instanceof MemoryTable.Rows
                || split instanceof RangeTable.Slice);
    }

    /// The id of the executor that holds most of them, or nothing.
    synchronized String of(int[] keys) {
        Map<String, Integer> votes = new HashMap<>();
        for (int key : keys) {
            Optional.ofNullable(executors.get(key)).ifPresent(executor -> votes.merge(executor, 1, Integer::sum));
        }
        return votes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
    }

    synchronized void note(int[] keys, String executor) {
        for (int key : keys) {
            executors.put(key, executor);
        }
    }
}
