package dev.vonk.engine;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.plan.profile.QueryProfile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows of a running query, in order. Tasks pause while nobody takes them.
public interface Result extends AutoCloseable {
    StructType schema();

    /// Waits for the next batch, which has at least one row and owns its flat vectors. Null at the end.
    @Nullable
    Batch next();

    /// Waits for all rows that are left, and boxes them as [dev.vonk.data.Values] describes.
    default List<List<@Nullable Object>> collect() {
        List<DataType> types = schema().types();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Batch batch; (batch = next()) != null; ) {
            for (int row = 0; row < batch.size(); row++) {
                rows.add(batch.row(types, row));
            }
        }
        return rows;
    }

    /// The partition that the last batch came from, or at the end the number of partitions.
    int partition();

    /// How the query has run so far.
    QueryProfile profile();

    /// Stops the query if it still runs, and frees what it holds.
    @Override
    void close();
}
