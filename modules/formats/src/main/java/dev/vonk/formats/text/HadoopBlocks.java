package dev.vonk.formats.text;

import io.airlift.compress.v3.Decompressor;
import java.io.*;
import java.nio.ByteBuffer;

/// Reads Hadoop's framing of Snappy and LZ4: the length of a block, and then compressed chunks with their lengths
/// until it is full. The codecs' own streams would allocate whatever a damaged length asks for.
final class HadoopBlocks extends InputStream {
    /// Hadoop's blocks have 256 KB, unless one write was longer.
    private static final int LONGEST_CHUNK = 16 << 20;

    private final DataInputStream in;
    private final Decompressor codec;
    private byte[] chunk = new byte[0];
    private int at;
    private int end;
    private int leftInBlock;

    HadoopBlocks(InputStream in, Decompressor codec) {
        this.in = new DataInputStream(in);
        this.codec = codec;
    }

    @Override
    public int read() throws IOException {
        return fill() ? chunk[at++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, end - at);
        System.arraycopy(chunk, at, target, start, count);
        at += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        while (at == end) {
            if (leftInBlock == 0) {
                byte[] length = in.readNBytes(Integer.BYTES);
                if (length.length == 0) {
                    return false;
                }
                leftInBlock = length.length < Integer.BYTES
                        ? -1
                        : ByteBuffer.wrap(length).getInt();
            } else {
                readChunk();
            }
        }
        return true;
    }

    private void readChunk() throws IOException {
        int size = in.readInt();
        if (leftInBlock < 0 || size <= 0 || size > LONGEST_CHUNK) {
            throw new IOException("it is not in Hadoop's format for this codec");
        }
        byte[] packed = in.readNBytes(size);
        if (packed.length < size) {
            throw new EOFException();
        }
        // Neither codec makes more than 255 bytes of one.
        int room = (int) Math.min(Math.min(leftInBlock, LONGEST_CHUNK), 255L * size);
        chunk = chunk.length < room ? new byte[room] : chunk;
        at = 0;
        end = codec.decompress(packed, 0, size, chunk, 0, room);
        leftInBlock -= end;
    }
}
