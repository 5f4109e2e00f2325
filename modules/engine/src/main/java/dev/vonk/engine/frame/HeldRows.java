package dev.vonk.engine.frame;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.engine.Result;
import java.util.ArrayList;
import java.util.List;

/// A query's rows, kept in memory with one batch for each partition, until this is closed.
public record HeldRows(StructType schema, List<Batch> partitions, MemoryPool memory) implements AutoCloseable {
    /// Fails with UNABLE_TO_ACQUIRE_MEMORY if the rows outgrow `pool`.
    public static HeldRows of(Result result, MemoryPool pool) {
        MemoryPool memory = pool.child();
        try (result) {
            List<Batch> partitions = new ArrayList<>();
            Batch batch = result.next();
            while (partitions.size() < result.partition() || batch != null) {
                long before = memory.used();
                BatchBuilder rows = new BatchBuilder(result.schema().types(), 0);
                for (; batch != null && result.partition() == partitions.size(); batch = result.next()) {
                    rows.append(batch);
                    memory.resize(before + rows.bytes());
                }
                partitions.add(rows.build());
            }
            return new HeldRows(result.schema(), partitions, memory);
        } catch (RuntimeException | Error failure) {
            memory.close();
            throw failure;
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
