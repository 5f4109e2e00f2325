package dev.vonk.workers.arrow;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.workers.arrow.ArrowSchemas.Column;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;

/// Reads Arrow's IPC stream format.
public final class ArrowReader {
    private ArrowReader() {}

    /// No batch is empty.
    public record Contents(StructType schema, List<Batch> batches) {}

    /// The vectors of strings and binaries point into `stream`, which must not change afterwards.
    public static Contents read(byte[] stream) {
        try {
            return readMessages(ByteBuffer.wrap(stream).order(ByteOrder.LITTLE_ENDIAN));
        } catch (IndexOutOfBoundsException
                | IllegalArgumentException
                | ArithmeticException
                | BufferUnderflowException e) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "MALFORMED_ARROW_DATA",
                    "The Arrow data is damaged or cut short.",
                    e);
        }
    }

    private static Contents readMessages(ByteBuffer in) {
        List<Column> columns = null;
        List<Batch> batches = new ArrayList<>();
        while (in.hasRemaining()) {
            if (in.getInt() != ArrowWriter.CONTINUATION) {
                throw new IllegalArgumentException("no message starts here");
            }
            int length = in.getInt();
            if (length == 0) {
                break;
            }
            Message message = Message.getRootAsMessage(take(in, length));
            ByteBuffer body = take(in, Math.toIntExact(message.bodyLength()));
            if (message.headerType() == MessageHeader.Schema
                    && columns == null
                    && message.header(new Schema()) instanceof Schema schema) {
                columns = ArrowSchemas.read(schema);
            } else if (message.headerType() == MessageHeader.RecordBatch
                    && columns != null
                    && message.header(new RecordBatch()) instanceof RecordBatch header) {
                if (header.length() > 0) {
                    batches.add(new RecordBatchDecoder(header, body).decode(columns));
                }
            } else {
                throw new IllegalArgumentException("a message is out of place");
            }
        }
        if (columns == null) {
            throw new IllegalArgumentException("there is no schema");
        }
        return new Contents(ArrowSchemas.structOf(columns), batches);
    }

    private static ByteBuffer take(ByteBuffer in, int length) {
        ByteBuffer taken = in.slice(in.position(), length);
        in.position(in.position() + length);
        return taken;
    }
}
