package dev.vonk.delta.write;

import dev.vonk.data.Bytes;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.delta.action.AddFile;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.TableWrite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.roaringbitmap.RoaringBitmap;

/// The positions that a query gave, each under a label. Tasks turn them into bitmaps, so only those reach the driver.
///
/// @param files what the positions' file numbers refer to
/// @param reports those of the writers of [Target]
public record Marks(Location table, List<AddFile> files, List<Bytes> reports) {
    private static final int HEAD = 16;

    /// How many rows of the query had one of these labels.
    public long count(IntPredicate labels) {
        return reports.stream()
                .map(report -> ByteBuffer.wrap(report.array()))
                .filter(report -> labels.test(report.getInt(0)))
                .mapToLong(report -> report.getLong(8))
                .sum();
    }

    public MarkedRows rows(IntPredicate labels) {
        Map<Integer, RoaringBitmap> byNumber = new TreeMap<>();
        for (Bytes report : reports) {
            ByteBuffer bytes = ByteBuffer.wrap(report.array());
            if (labels.test(bytes.getInt(0))) {
                RoaringBitmap part = new RoaringBitmap();
                try {
                    part.deserialize(bytes.position(HEAD));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                byNumber.computeIfAbsent(bytes.getInt(4), _ -> new RoaringBitmap())
                        .or(part);
            }
        }
        Map<AddFile, RoaringBitmap> rows = new LinkedHashMap<>();
        byNumber.forEach((number, marks) -> rows.put(files.get(number), marks));
        return new MarkedRows(table, rows);
    }

    /// Takes rows of a label, a file's number and a row's index in that file. None of them is null.
    public record Target() implements TableWrite.Target {
        @Override
        public TableWrite.Writer open(int partition, MemoryPool memory) {
            return new Writer();
        }
    }

    private static final class Group {
        final RoaringBitmap rows = new RoaringBitmap();
        long count;
    }

    private static final class Writer implements TableWrite.Writer {
        /// By label in the upper half of the key, and file in the lower.
        private final Map<Long, Group> groups = new HashMap<>();

        @Override
        public void write(Batch batch, Scratch scratch) {
            long[] labels = values(batch, 0, scratch);
            long[] files = values(batch, 1, scratch);
            long[] indexes = values(batch, 2, scratch);
            int[] run = scratch.ints(batch.size());
            for (int start = 0, end = 0; start < batch.size(); start = end) {
                for (; end < batch.size() && labels[end] == labels[start] && files[end] == files[start]; end++) {
                    run[end] = Math.toIntExact(indexes[end]);
                }
                Group group = groups.computeIfAbsent(labels[start] << 32 | files[start], _ -> new Group());
                group.rows.addN(run, start, end - start);
                group.count += end - start;
            }
        }

        @Override
        public void finish() {}

        @Override
        public List<Bytes> report() {
            List<Bytes> reports = new ArrayList<>();
            groups.forEach((key, group) -> {
                group.rows.runOptimize();
                ByteBuffer bytes = ByteBuffer.allocate(HEAD + group.rows.serializedSizeInBytes());
                group.rows.serialize(bytes.putLong(key).putLong(group.count));
                reports.add(new Bytes(bytes.array()));
            });
            return reports;
        }

        @Override
        public void close() {}

        private static long[] values(Batch batch, int column, Scratch scratch) {
            return ((LongVector) batch.column(column).flatten(scratch)).values();
        }
    }
}
