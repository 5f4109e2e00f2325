package dev.vonk.formats.parquet;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TMemoryBuffer;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/// Reads and writes Parquet's metadata structures. No length inside one can ask for more memory than its bytes
/// justify.
public final class Thrift {
    private static final int LARGEST = 128 << 20;

    private Thrift() {}

    /// Fills `structure` and returns how many bytes it took, or -1 if the bytes are damaged or too few.
    public static int read(TBase<?, ?> structure, byte[] bytes, int start, int length) {
        ArrayTransport transport = new ArrayTransport(ByteBuffer.wrap(bytes, start, length));
        try {
            structure.read(new TCompactProtocol(transport, length, length));
            return length - transport.bytes.remaining();
        } catch (TException | RuntimeException | StackOverflowError _) {
            return -1;
        }
    }

    public static <T extends TBase<?, ?>> T read(T structure, OpenFile file, long position, int length, String name) {
        Damage.check(length <= LARGEST, name + " is damaged, or larger than 128 MB");
        if (read(structure, file.read(position, length), 0, length) < 0) {
            throw new Damage(name + " is damaged");
        }
        return structure;
    }

    /// Appends a structure to `target`. This and [#read] stand in for the library's `Util`, whose transport needs
    /// SLF4J, which would warn an embedder who has no logger.
    public static void write(TBase<?, ?> structure, ByteArrayOutputStream target) {
        try {
            TMemoryBuffer buffer = new TMemoryBuffer(64);
            structure.write(new TCompactProtocol(buffer));
            target.write(buffer.getArray(), 0, buffer.length());
        } catch (TException e) {
            throw new IllegalStateException(e);
        }
    }

    private static final class ArrayTransport extends TTransport {
        private final ByteBuffer bytes;

        ArrayTransport(ByteBuffer bytes) {
            this.bytes = bytes;
        }

        @Override
        public int read(byte[] target, int start, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            bytes.get(target, start, length);
            return length;
        }

        @Override
        public void checkReadBytesAvailable(long length) throws TTransportException {
            if (length > bytes.remaining()) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public void write(byte[] source, int start, int length) {
            throw new UnsupportedOperationException();
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}
    }
}
