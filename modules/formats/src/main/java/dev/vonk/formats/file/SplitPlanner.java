package dev.vonk.formats.file;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.metric.Metric;
import dev.vonk.formats.file.Partitioning.Partition;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/// Cuts a table's files into splits, in the order of its rows.
///
/// A file is cut as its format says. Many small files are packed instead, each counting for its size and a fixed cost
/// of opening it, and only the task that reads one looks into it.
record SplitPlanner(long largestPack, long openCost, int parallelism) {
    private static final long SMALL = 1 << 20;
    /// Fewer small files than this are not worth packing.
    private static final int MANY = 32;
    /// How many remote files are looked into at once.
    private static final int WINDOW = 64;

    private record Found(DataFile file, List<@Nullable Object> partition) {}

    static SplitPlanner of(Settings settings) {
        return new SplitPlanner(
                settings.get(Setting.FILE_PARTITION_BYTES),
                settings.get(Setting.FILE_OPEN_COST),
                settings.get(Setting.PARALLELISM));
    }

    List<Split> splits(FileReading reading, Partitioning partitioning, Pruner pruner, DoubleSupplier rowsPerByte) {
        List<Found> files = survivors(reading, partitioning, pruner);
        LongSummaryStatistics small = files.stream()
                .mapToLong(each -> each.file.size())
                .filter(size -> size <= SMALL)
                .summaryStatistics();
        boolean packs = small.getCount() >= MANY && reading.format() instanceof Record;
        // Several packs for each thread, so that none is left waiting for the last.
        long packCost = Math.min(largestPack, (small.getSum() + small.getCount() * openCost) / (4L * parallelism));
        double density = packs ? rowsPerByte.getAsDouble() : 0;

        List<Split> splits = new ArrayList<>();
        List<Split> pack = new ArrayList<>();
        List<DataFile> ruledOut = new ArrayList<>();
        long cost = 0;
        for (int i = 0; i < files.size(); i++) {
            if (i % WINDOW == 0) {
                warm(reading, files.subList(i, Math.min(i + WINDOW, files.size())), packs);
            }
            Found each = files.get(i);
            boolean packed = packs && each.file.size() <= SMALL;
            if (packed) {
                pack.add(new FileReading.Unopened(
                        reading, each.file, each.partition, Math.round(Math.ceil(density * each.file.size()))));
                cost += each.file.size() + openCost;
            }
            if (!pack.isEmpty() && (!packed || cost >= packCost || i + 1 == files.size())) {
                splits.add(new SplitSequence(List.copyOf(pack), reading.tolerance()));
                pack.clear();
                cost = 0;
            }
            if (!packed) {
                List<Split> parts = cut(reading, each, pruner);
                splits.addAll(parts);
                if (parts.isEmpty()) {
                    ruledOut.add(each.file);
                }
            }
        }
        var _ = FileTable.lookInto(ruledOut, reading.tolerance(), file -> {
            reading.format().checkUnchanged(file);
            return file;
        });
        return splits;
    }

    private static List<Split> cut(FileReading reading, Found each, Pruner pruner) {
        Tolerance tolerance = reading.tolerance();
        List<Split> splits = tolerance
                .attempt(() -> reading.splits(each.file, each.partition, pruner))
                .orElse(List.of());
        return tolerance.equals(Tolerance.NONE)
                ? splits
                : splits.stream()
                        .<Split>map(split -> new SplitSequence(List.of(split), tolerance))
                        .toList();
    }

    private static List<Found> survivors(FileReading reading, Partitioning partitioning, Pruner pruner) {
        List<Found> found = new ArrayList<>();
        for (Partition partition : partitioning.partitions()) {
            int before = found.size();
            Boolean mayMatch = null;
            for (DataFile file : partition.files()) {
                if (mayMatch == null || !reading.fileColumns().isEmpty()) {
                    mayMatch = reading.constants(file, partition.values()).mayMatch(pruner);
                }
                if (!mayMatch) {
                    pruner.count(Metric.FILES_PRUNED, 1);
                } else if (file.size() > 0) {
                    found.add(new Found(file, partition.values()));
                }
            }
            if (found.size() == before && Boolean.FALSE.equals(mayMatch)) {
                pruner.count(Metric.PARTITIONS_PRUNED, 1);
            }
        }
        return found;
    }

    /// Has the format fetch, side by side, the footers that it is about to want one after another.
    private static void warm(FileReading reading, List<Found> files, boolean packs) {
        List<DataFile> remote = files.stream()
                .map(Found::file)
                .filter(file -> !file.location().isLocal() && !(packs && file.size() <= SMALL))
                .toList();
        if (remote.size() > 1) {
            var _ = FileTable.lookInto(remote, reading.tolerance(), reading.format()::rows);
        }
    }
}
