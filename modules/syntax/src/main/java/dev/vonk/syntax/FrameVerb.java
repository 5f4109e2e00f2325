package dev.vonk.syntax;

import dev.vonk.data.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The DataFrame operations that depend on their input's schema and have no SQL. Where `columns` is empty, all are
/// meant.
public sealed interface FrameVerb {
    /// `df.na.fill`: one value for all the columns whose type suits it, or one value for each column.
    record FillNulls(List<String> columns, List<Expr.Literal> values) implements FrameVerb {}

    /// `df.na.drop`: keeps the rows with at least `fewestPresent` values, or with all of them.
    record DropNulls(List<String> columns, @Nullable Integer fewestPresent) implements FrameVerb {}

    /// `df.na.replace`: `from[i]` becomes `to[i]`.
    record Replace(List<String> columns, List<Expr.Literal> from, List<Expr.Literal> to) implements FrameVerb {}

    /// `df.to(schema)`.
    record Conform(StructType schema) implements FrameVerb {}

    /// `df.summary` and `df.describe`. A statistic is a name such as `mean`, or a percentile such as `25%`.
    record Summarize(List<String> columns, List<String> statistics) implements FrameVerb {
        public static Summarize describe(List<String> columns) {
            return new Summarize(columns, List.of("count", "mean", "stddev", "min", "max"));
        }
    }

    record RepartitionByRange(@Nullable Integer partitions, List<Expr.SortKey> keys) implements FrameVerb {}

    record RepartitionById(@Nullable Integer partitions, Expr id) implements FrameVerb {}
}
