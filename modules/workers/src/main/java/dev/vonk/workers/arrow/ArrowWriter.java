package dev.vonk.workers.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/// Writes batches in Arrow's IPC stream format. Values go straight from our vectors to the stream's bytes: Arrow's
/// own vectors would cost a second copy, a slow start and a JVM flag.
public final class ArrowWriter {
    /// Stands before the length of each message.
    static final int CONTINUATION = -1;

    private static final int PREFIX_BYTES = 8;

    private final StructType schema;
    private final boolean wideOffsets;
    private final byte[] schemaMessage;

    /// With `wideOffsets`, strings and binaries take Arrow's "large" types.
    public ArrowWriter(StructType schema, boolean wideOffsets) {
        this.schema = schema;
        this.wideOffsets = wideOffsets;
        FlatBufferBuilder out = new FlatBufferBuilder();
        schemaMessage = message(out, MessageHeader.Schema, ArrowSchemas.write(out, schema, wideOffsets), 0);
    }

    /// A whole stream: the schema, then the rows of all of `batches` as one record batch.
    public byte[] stream(List<Batch> batches) {
        RecordBatchBody body = new RecordBatchBody(schema, batches, wideOffsets);
        FlatBufferBuilder out = new FlatBufferBuilder();
        byte[] batchMessage = message(out, MessageHeader.RecordBatch, body.describe(out), body.length());
        byte[] stream =
                new byte[Math.toIntExact(schemaMessage.length + batchMessage.length + body.length() + PREFIX_BYTES)];
        ByteBuffer buffer = ByteBuffer.wrap(stream).put(schemaMessage).put(batchMessage);
        body.writeTo(buffer);
        // A message of no length ends the stream.
        buffer.putInt(stream.length - PREFIX_BYTES, CONTINUATION);
        return stream;
    }

    /// Messages and buffers start at multiples of eight bytes.
    static long padded(long length) {
        return (length + 7) & -8;
    }

    private static byte[] message(FlatBufferBuilder out, byte kind, int header, long bodyLength) {
        out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, bodyLength, 0));
        ByteBuffer metadata = out.dataBuffer();
        int length = (int) padded(metadata.remaining());
        byte[] message = new byte[PREFIX_BYTES + length];
        ByteBuffer.wrap(message)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(CONTINUATION)
                .putInt(length)
                .put(metadata);
        return message;
    }
}
