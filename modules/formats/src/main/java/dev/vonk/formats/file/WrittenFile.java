package dev.vonk.formats.file;

import dev.vonk.plan.table.ColumnStatistics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A complete file that a task wrote, and that is on disk.
///
/// @param relativePath from the folder that the task wrote in, such as `year=2024/part-00000-….parquet`
/// @param partitionValues one for each partition column, as [dev.vonk.data.Values] has them. Whatever shares the
///     folder of null, as the empty string does, is null.
/// @param statistics from [FileEncoding.Encoder#statistics]
public record WrittenFile(
        DataFile file,
        String relativePath,
        List<@Nullable Object> partitionValues,
        long rows,
        Map<List<String>, ColumnStatistics> statistics) {}
