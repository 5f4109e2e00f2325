package dev.vonk.connect.rdd;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.StructVector;
import dev.vonk.engine.Session;
import dev.vonk.engine.rdd.Frames;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.plan.physical.PythonSettings;
import dev.vonk.syntax.Relation;
import dev.vonk.workers.arrow.ArrowReader;
import dev.vonk.workers.arrow.ArrowWriter;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Between DataFrames and RDDs of Arrow streams, which is how workers take and give rows.
final class ArrowFrames {
    private static final long STREAM_BYTES = 8 << 20;

    private ArrowFrames() {}

    /// Each stream has one column, a struct of the row.
    static Rdd<byte[]> toRdd(Session session, Relation query) {
        StructType schema = session.schema(query);
        int rows = PythonSettings.of(session.settings()).batchRows();
        return Frames.batchesToRdd(session, query, (_, batches, task) -> {
            Streams streams = new Streams(batches, schema, rows);
            return Iterators.until(() -> {
                task.checkCancelled();
                return streams.next();
            });
        });
    }

    /// @param stream takes the stream out of a record
    static Relation toRelation(Rdd<byte[]> records, StructType schema, UnaryOperator<byte[]> stream) {
        return Frames.batchesToRelation(
                records,
                schema,
                record -> ArrowReader.read(stream.apply(record)).batches());
    }

    private static final class Streams {
        private final Iterator<Batch> batches;
        private final StructType schema;
        private final int mostRows;
        private final ArrowWriter writer;
        private Batch current = new Batch(List.of(), 0);
        private int taken;

        Streams(Iterator<Batch> batches, StructType schema, int mostRows) {
            this.batches = batches;
            this.schema = schema;
            this.mostRows = mostRows;
            writer = new ArrowWriter(new StructType(List.of(new Field("row", schema, true))), false);
        }

        byte @Nullable [] next() {
            BatchBuilder rows = new BatchBuilder(schema.types(), 0);
            while (rows.size() < mostRows
                    && rows.bytes() < STREAM_BYTES
                    && (taken < current.size() || batches.hasNext())) {
                if (taken == current.size()) {
                    current = batches.next();
                    taken = 0;
                }
                int count = Math.min(current.size() - taken, mostRows - rows.size());
                rows.append(current.slice(taken, count, new Scratch()));
                taken += count;
            }
            int size = rows.size();
            return size == 0
                    ? null
                    : writer.stream(List.of(
                            new Batch(List.of(new StructVector(rows.build().columns(), null, size)), size)));
        }
    }
}
