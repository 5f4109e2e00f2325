package dev.vonk.delta.scan;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// The change data feed of some versions: the table's columns, and then what happened to the row, in which version and
/// when.
public record ChangeScan(String name, StructType schema, List<Part> parts) implements Table {
    /// Rows that have the same values in the schema's last fields.
    ///
    /// @param files has the other fields
    /// @param labels boxed
    public record Part(DeltaScan files, List<Object> labels) {}

    @Override
    public String scanName() {
        return TableDescription.FILE_SCAN;
    }

    @Override
    public long estimatedRows() {
        return parts.stream().mapToLong(part -> part.files.estimatedRows()).sum();
    }

    @Override
    public long sizeInBytes() {
        return parts.stream().mapToLong(part -> part.files.sizeInBytes()).sum();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        List<Split> splits = new ArrayList<>();
        for (Part part : parts) {
            int first = schema.fields().size() - part.labels.size();
            List<FlatVector> labels = IntStream.range(0, part.labels.size())
                    .mapToObj(
                            i -> Values.toVector(schema.fields().get(first + i).type(), List.of(part.labels.get(i))))
                    .toList();
            if (pruner.fields().stream()
                    .allMatch(field -> field < first || pruner.mayMatch(field, labels.get(field - first)))) {
                part.files
                        .splits(forFiles(pruner, first))
                        .forEach(split -> splits.add(new Labelled(split, first, labels)));
            }
        }
        return splits;
    }

    private static Pruner forFiles(Pruner pruner, int firstLabel) {
        return pruner.fields().stream().allMatch(field -> field < firstLabel) ? pruner : Pruner.NONE;
    }

    /// @param labels one value each
    public record Labelled(Split rows, int firstLabel, List<FlatVector> labels) implements Split {
        @Override
        public long estimatedRows() {
            return rows.estimatedRows();
        }

        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            SplitReader files = rows.open(forFiles(pruner, firstLabel), batchSize);
            return new SplitReader() {
                @Override
                public int next() {
                    return files.next();
                }

                @Override
                public Vector column(int field, Selection selected, Scratch scratch) {
                    return field < firstLabel
                            ? files.column(field, selected, scratch)
                            : new ConstantVector(labels.get(field - firstLabel), selected.count());
                }

                @Override
                public void close() {
                    files.close();
                }
            };
        }
    }
}
