package dev.vonk.delta.write;

import dev.vonk.data.Settings;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.scan.DeletedRows;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.formats.storage.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/// Some live rows of a table, as a bitmap for each file. A scan reads just those, or just the others, through deletion
/// vectors that no commit ever sees. So rows are told apart with no join, and with no condition evaluated twice.
public final class MarkedRows {
    private final Location table;

    /// No bitmap is empty, and none changes.
    private final Map<AddFile, RoaringBitmap> rows;

    MarkedRows(Location table, Map<AddFile, RoaringBitmap> rows) {
        this.table = table;
        this.rows = new LinkedHashMap<>(rows);
        this.rows.values().removeIf(RoaringBitmap::isEmpty);
    }

    /// All live rows of the files.
    public static MarkedRows allOf(Location table, List<AddFile> files) {
        Map<AddFile, RoaringBitmap> rows = new LinkedHashMap<>();
        files.forEach(file -> rows.put(file, others(table, file, deleted(table, file))));
        return new MarkedRows(table, rows);
    }

    /// The rows that a file had in one commit and lacks in another.
    public static MarkedRows lost(Location table, AddFile before, AddFile after) {
        return new MarkedRows(
                table, Map.of(before, RoaringBitmap.andNot(deleted(table, after), deleted(table, before))));
    }

    public long count() {
        return rows.values().stream()
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
    }

    /// Those with a marked row.
    public List<AddFile> files() {
        return List.copyOf(rows.keySet());
    }

    public MarkedRows plus(MarkedRows other) {
        Map<AddFile, RoaringBitmap> both = new LinkedHashMap<>(rows);
        other.rows.forEach((file, more) -> both.merge(file, more, (a, b) -> RoaringBitmap.or(a, b)));
        return new MarkedRows(table, both);
    }

    /// Files to scan for the marked rows.
    public List<AddFile> marked() {
        List<AddFile> files = new ArrayList<>();
        rows.forEach((file, marks) -> {
            RoaringBitmap others = others(table, file, marks);
            files.add(others.isEmpty() ? file : with(file, DeletionVectors.inline(others)));
        });
        return files;
    }

    /// Files to scan for the other rows of `files`. Those with none are left out.
    public List<AddFile> unmarked(List<AddFile> files) {
        return files.stream()
                .filter(this::hasUnmarked)
                .map(file -> rows.containsKey(file) ? with(file, DeletionVectors.inline(gone(file))) : file)
                .toList();
    }

    /// What takes the place of [#files] in a commit that deletes the marked rows by adding them to `vectors`.
    public List<AddFile> deleteInto(DeletionVectors vectors) {
        return files().stream()
                .filter(this::hasUnmarked)
                .map(file -> with(file, vectors.add(gone(file))))
                .toList();
    }

    public boolean hasUnmarked(AddFile file) {
        RoaringBitmap marks = rows.get(file);
        DeletionVector before = file.deletionVector();
        return marks == null
                || marks.getLongCardinality() + (before == null ? 0 : before.cardinality()) < rowsIn(table, file);
    }

    private RoaringBitmap gone(AddFile file) {
        return RoaringBitmap.or(deleted(table, file), rows.getOrDefault(file, new RoaringBitmap()));
    }

    /// The protocol wants a count of rows beside a vector, and to be told that the bounds may no longer occur.
    private AddFile with(AddFile file, DeletionVector vector) {
        Json statistics = file.statistics()
                .parsed()
                .set("numRecords", rowsIn(table, file))
                .set("tightBounds", false);
        return new AddFile(
                file.path(),
                file.partitionValues(),
                file.size(),
                file.modificationTime(),
                true,
                new FileStatistics(statistics.toString()),
                vector,
                file.tags(),
                file.clusteringProvider());
    }

    private static RoaringBitmap others(Location table, AddFile file, RoaringBitmap some) {
        return RoaringBitmap.flip(some, 0L, rowsIn(table, file));
    }

    private static RoaringBitmap deleted(Location table, AddFile file) {
        DeletionVector vector = file.deletionVector();
        return vector == null ? new RoaringBitmap() : DeletedRows.read(table, vector);
    }

    /// Deleted ones included.
    private static long rowsIn(Location table, AddFile file) {
        long logged = file.statistics().rows();
        return logged >= 0
                ? logged
                : new ParquetFormat(Map.of(), Settings.DEFAULTS)
                        .rows(DataFile.at(FilePaths.resolve(table, file.path())));
    }
}
