package dev.vonk.connect.rdd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.engine.rdd.task.Iterators;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;

/// Writes what is read from files as records that hold a pickled list. Python unpickles a list of lines many times
/// faster than PySpark's own deserializer reads them one by one.
final class Pickles {
    private static final int LIST_BYTES = 1 << 17;
    /// Protocol 3, an empty list, and the mark after which its elements follow.
    private static final byte[] START = {(byte) 0x80, 3, ']', '('};
    /// Appends them, and stops.
    private static final byte[] END = {'e', '.'};

    private static final byte TEXT = 'X';
    private static final byte BYTES = 'B';
    private static final byte PAIR = (byte) 0x86;
    private static final int OVERHEAD = 16;

    private ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    private Pickles() {
        out.putInt(0).put(START);
    }

    static Iterator<byte[]> lists(Iterator<String> lines, boolean unicode) {
        Pickles list = new Pickles();
        return Iterators.until(() -> {
            if (!lines.hasNext()) {
                return null;
            }
            do {
                list.add(lines.next().getBytes(UTF_8), unicode);
            } while (list.out.position() < LIST_BYTES && lines.hasNext());
            return list.take();
        });
    }

    static byte[] pair(String path, String text, boolean unicode) {
        return pair(path, unicode, text.getBytes(UTF_8), unicode);
    }

    static byte[] pair(String path, byte[] content) {
        return pair(path, true, content, false);
    }

    private static byte[] pair(String path, boolean pathIsText, byte[] content, boolean contentIsText) {
        Pickles list = new Pickles();
        list.add(path.getBytes(UTF_8), pathIsText);
        list.add(content, contentIsText);
        list.out.put(PAIR);
        return list.take();
    }

    private void add(byte[] value, boolean isText) {
        if (out.remaining() - OVERHEAD < value.length) {
            int size = Math.addExact(value.length, 2 * out.position() + OVERHEAD);
            out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).put(out.flip());
        }
        out.put(isText ? TEXT : BYTES).putInt(value.length).put(value);
    }

    /// The record, after which this list is empty again.
    private byte[] take() {
        out.put(END).putInt(0, Integer.reverseBytes(out.position() - Integer.BYTES));
        byte[] record = new byte[out.position()];
        out.get(0, record).position(Integer.BYTES + START.length);
        return record;
    }
}
