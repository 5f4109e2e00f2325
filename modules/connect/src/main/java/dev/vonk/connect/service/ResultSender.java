package dev.vonk.connect.service;

import com.google.protobuf.UnsafeByteOperations;
import dev.vonk.connect.session.Operation;
import dev.vonk.connect.translate.Types;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.workers.arrow.ArrowWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.connect.proto.ExecutePlanResponse;

/// Gathers a result's small batches into Arrow batches of a few megabytes. Every response costs a client a call to
/// release it, so there are as few as can be: the schema travels with the first rows.
final class ResultSender {
    static final int BATCH_BYTES = 4 << 20;

    private final StructType schema;
    private final ArrowWriter writer;
    private final Operation operation;
    private final List<Batch> gathered = new ArrayList<>();
    private long gatheredBytes;
    private long gatheredRows;
    private long sentRows;

    ResultSender(StructType schema, boolean wideOffsets, Operation operation) {
        this.schema = schema;
        this.writer = new ArrowWriter(schema, wideOffsets);
        this.operation = operation;
    }

    void add(Batch batch) {
        // Rows with no columns take no memory, but their count must still fit a record batch.
        long bytes = batch.bytes() + batch.size();
        if (bytes > 2L * BATCH_BYTES && batch.size() > 1) {
            int half = batch.size() / 2;
            add(batch.slice(0, half, new Scratch()).copy(schema.types()));
            add(batch.slice(half, batch.size() - half, new Scratch()).copy(schema.types()));
            return;
        }
        gathered.add(batch);
        gatheredBytes += bytes;
        gatheredRows += batch.size();
        if (gatheredBytes >= BATCH_BYTES) {
            send();
        }
    }

    /// Clients need a batch even of a result with no rows.
    void finish() {
        if (gatheredRows > 0 || sentRows == 0) {
            send();
        }
    }

    private void send() {
        ExecutePlanResponse.Builder response = ExecutePlanResponse.newBuilder()
                .setArrowBatch(ExecutePlanResponse.ArrowBatch.newBuilder()
                        .setStartOffset(sentRows)
                        .setRowCount(gatheredRows)
                        .setData(UnsafeByteOperations.unsafeWrap(writer.stream(gathered))));
        if (sentRows == 0) {
            response.setSchema(Types.toProto(schema));
        }
        sentRows += gatheredRows;
        gathered.clear();
        gatheredBytes = 0;
        gatheredRows = 0;
        operation.awaitRoom();
        operation.emit(response);
    }
}
