package dev.vonk.engine.delta.upkeep;

import static dev.vonk.engine.command.Answers.row;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.write.StatisticsText;
import dev.vonk.delta.write.Transaction;
import dev.vonk.engine.command.Answers;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The answer of OPTIMIZE and REORG, in the shape that Delta's programs expect.
final class OptimizeMetrics {
    private static final String SIZES = "STRUCT<min LONG, max LONG, avg DOUBLE, totalFiles LONG, totalSize LONG>";
    private static final StructType SCHEMA =
            SqlParser.schema("""
            path STRING, metrics STRUCT<
              numFilesAdded LONG, numFilesRemoved LONG, filesAdded %1$s, filesRemoved %1$s, partitionsOptimized LONG,
              zOrderStats STRUCT<strategyName STRING, inputCubeFiles %2$s, inputOtherFiles %2$s, inputNumCubes LONG,
                mergedFiles %2$s, numOutputCubes LONG, mergedNumCubes LONG>,
              clusteringStats STRUCT<inputZCubeFiles %3$s, inputOtherFiles %3$s, inputNumZCubes LONG, mergedFiles %3$s,
                numOutputZCubes LONG>,
              numBins LONG, numBatches LONG, totalConsideredFiles LONG, totalFilesSkipped LONG,
              preserveInsertionOrder BOOLEAN, numFilesSkippedToReduceWriteAmplification LONG,
              numBytesSkippedToReduceWriteAmplification LONG, startTimeMs LONG, endTimeMs LONG,
              totalClusterParallelism LONG, totalScheduledTasks LONG,
              autoCompactParallelismStats STRUCT<maxClusterActiveParallelism LONG, minClusterActiveParallelism LONG,
                maxSessionActiveParallelism LONG, minSessionActiveParallelism LONG>,
              deletionVectorStats STRUCT<numDeletionVectorsRemoved LONG, numDeletionVectorRowsRemoved LONG>,
              numTableColumns LONG, numTableColumnsWithStats LONG>
            """.formatted(SIZES, "STRUCT<num LONG, size LONG>", "STRUCT<numFiles LONG, size LONG>"));

    private OptimizeMetrics() {}

    static Relation of(Rewriting done, List<AddFile> considered, boolean zOrdered, boolean clustered) {
        Transaction transaction = done.change.transaction();
        Settings settings = done.change.context().settings();
        DeltaScan table = DeltaScan.of(transaction.snapshot(), settings);
        List<AddFile> inCubes = considered.stream()
                .filter(file -> file.clusteringProvider() != null)
                .toList();
        List<AddFile> others = considered.stream()
                .filter(file -> file.clusteringProvider() == null)
                .toList();
        long cubes = inCubes.stream()
                .map(file -> file.tags().get(Optimize.CUBE))
                .distinct()
                .count();
        long groups = done.groups;
        List<DeletionVector> purged = done.purged();
        List<@Nullable Object> metrics = row(
                count(done.added),
                count(done.removed),
                sizes(done.added),
                sizes(done.removed),
                done.removed.stream().map(table::partition).distinct().count(),
                zOrdered
                        ? row("all", total(List.of()), total(considered), 0L, total(done.removed), groups, null)
                        : null,
                clustered ? row(total(inCubes), total(others), cubes, total(done.removed), groups) : null,
                groups,
                1L,
                count(considered),
                count(considered) - count(done.removed),
                false,
                0L,
                0L,
                done.began,
                System.currentTimeMillis(),
                (long) settings.get(Setting.PARALLELISM),
                0L,
                null,
                Feature.DELETION_VECTORS.isIn(transaction.protocol())
                        ? row(
                                count(purged),
                                purged.stream()
                                        .mapToLong(DeletionVector::cardinality)
                                        .sum())
                        : null,
                count(transaction.metadata().schema().fields()),
                count(transaction.metadata().partitionColumns())
                        + StatisticsText.of(transaction.metadata(), transaction.protocol()).leaves().stream()
                                .map(leaf -> leaf.path().getFirst())
                                .distinct()
                                .count());
        return Answers.table(
                SCHEMA.fields(), Stream.of(row(transaction.log().table().qualified(), metrics)));
    }

    private static List<@Nullable Object> sizes(List<AddFile> files) {
        LongSummaryStatistics sizes = files.stream().mapToLong(AddFile::size).summaryStatistics();
        return row(
                files.isEmpty() ? null : sizes.getMin(),
                files.isEmpty() ? null : sizes.getMax(),
                sizes.getAverage(),
                sizes.getCount(),
                sizes.getSum());
    }

    private static List<@Nullable Object> total(List<AddFile> files) {
        return row(count(files), FileTotals.bytes(files));
    }

    private static long count(List<?> items) {
        return items.size();
    }
}
