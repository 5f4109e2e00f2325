package dev.vonk.formats.file;

import dev.vonk.data.Values;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What one partition's folder adds to the columns of its files.
///
/// @param sources for each field of `schema`, its position among the files' columns or, if it is negative, the
///     complement of its position in `values`
public record PartitionValues(StructType schema, List<Integer> sources, List<@Nullable Object> values) {
    /// The source of a field that holds each row's index in its file.
    public static final int ROW_INDEX = Integer.MIN_VALUE;

    public FlatVector vector(int field) {
        return Values.toVector(
                schema.fields().get(field).type(), Collections.singletonList(values.get(~sources.get(field))));
    }

    /// Whether any row can pass, going by the folder's name alone.
    public boolean mayMatch(Pruner pruner) {
        for (int field : pruner.fields()) {
            if (sources.get(field) < 0 && sources.get(field) != ROW_INDEX && !pruner.mayMatch(field, vector(field))) {
                return false;
            }
        }
        return forFiles(pruner).mayMatch(_ -> ColumnStatistics.UNKNOWN);
    }

    /// `pruner` in terms of the files' columns. It still knows the partition's values, for filters that span both.
    public Pruner forFiles(Pruner pruner) {
        return new Pruner() {
            private final Set<Integer> filtered = inFiles(pruner.fields());

            @Override
            public Set<Integer> fields() {
                return filtered;
            }

            @Override
            public @Nullable List<Object> soughtValues(int field) {
                return pruner.soughtValues(sources.indexOf(field));
            }

            private Set<Integer> inFiles(Set<Integer> fields) {
                return fields.stream()
                        .map(sources::get)
                        .filter(source -> source >= 0)
                        .collect(Collectors.toSet());
            }

            @Override
            public int fingerprint() {
                return pruner.fingerprint();
            }

            @Override
            public boolean reads(int field) {
                return pruner.reads(sources.indexOf(field));
            }

            @Override
            public boolean mayMatch(IntFunction<ColumnStatistics> statisticsOfField) {
                return pruner.mayMatch(field -> {
                    int source = sources.get(field);
                    if (source == ROW_INDEX) {
                        return ColumnStatistics.UNKNOWN;
                    }
                    return source >= 0 ? statisticsOfField.apply(source) : statistics(values.get(~source), 1);
                });
            }

            @Override
            public boolean mayMatch(int field, FlatVector candidates) {
                return pruner.mayMatch(sources.indexOf(field), candidates);
            }

            @Override
            public void count(Metric metric, long amount) {
                pruner.count(metric, amount);
            }
        };
    }

    /// The statistics of `rows` rows that all hold `value`.
    public static ColumnStatistics statistics(@Nullable Object value, long rows) {
        return new ColumnStatistics(value, value, rows, value == null ? rows : 0, value == null ? 0 : 1);
    }
}
