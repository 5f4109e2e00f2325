package dev.vonk.connect.rdd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.vonk.data.error.VonkException;
import java.io.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// The files of `saveAsPickleFile`, which Spark reads and writes too: Hadoop's uncompressed SequenceFile, with no
/// keys, whose values are arrays of pickles in Java's serialisation.
final class PickleFiles {
    /// The version, the classes of keys and values after their lengths, two flags of compression, and no metadata.
    private static final byte[] HEADER =
            "SEQ\6!org.apache.hadoop.io.NullWritable\"org.apache.hadoop.io.BytesWritable\0\0\0\0\0\0"
                    .getBytes(US_ASCII);

    /// Stands for a length, before the marker by which Hadoop finds a record in the middle of a file.
    private static final int MARKER_FOLLOWS = -1;

    private static final int MARKER_BYTES = 16;
    private static final int PICKLES_IN_VALUE = 10;

    private PickleFiles() {}

    static void write(Iterator<byte[]> records, OutputStream file) throws IOException {
        byte[] marker = new byte[MARKER_BYTES];
        ThreadLocalRandom.current().nextBytes(marker);
        DataOutputStream out = new DataOutputStream(file);
        out.write(HEADER);
        out.write(marker);
        while (records.hasNext()) {
            List<byte[]> pickles = new ArrayList<>();
            while (pickles.size() < PICKLES_IN_VALUE && records.hasNext()) {
                pickles.add(Records.content(records.next()));
            }
            ByteArrayOutputStream value = new ByteArrayOutputStream();
            try (ObjectOutputStream objects = new ObjectOutputStream(value)) {
                objects.writeObject(pickles.toArray(byte[][]::new));
            }
            out.writeInt(MARKER_FOLLOWS);
            out.write(marker);
            out.writeInt(Integer.BYTES + value.size());
            out.writeInt(0);
            out.writeInt(value.size());
            value.writeTo(out);
        }
    }

    @SuppressWarnings("BanSerializableRead") // The filter admits only arrays of bytes.
    static Iterator<byte[]> read(String path, byte[] file) {
        if (file.length < HEADER.length || !Arrays.equals(file, 0, HEADER.length, HEADER, 0, HEADER.length)) {
            throw unreadable(path, "It was not written by saveAsPickleFile, or it is compressed.", null);
        }
        List<byte[]> records = new ArrayList<>();
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(file))) {
            in.skipNBytes(HEADER.length + MARKER_BYTES);
            while (in.available() > 0) {
                if (in.readInt() == MARKER_FOLLOWS) {
                    in.skipNBytes(MARKER_BYTES);
                    continue;
                }
                in.skipNBytes(Integer.BYTES);
                ObjectInputStream value = new ObjectInputStream(new ByteArrayInputStream(in.readNBytes(in.readInt())));
                value.setObjectInputFilter(info -> isPickles(info, file.length));
                for (byte[] pickle : (byte[][]) value.readObject()) {
                    records.add(Records.framed(pickle));
                }
            }
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            throw unreadable(path, "It is damaged, or holds Java objects and no pickles.", e);
        }
        return records.iterator();
    }

    private static ObjectInputFilter.Status isPickles(ObjectInputFilter.FilterInfo info, int fileBytes) {
        Class<?> type = info.serialClass();
        return (type == null || type == byte[].class || type == byte[][].class) && info.arrayLength() <= fileBytes
                ? ObjectInputFilter.Status.ALLOWED
                : ObjectInputFilter.Status.REJECTED;
    }

    private static VonkException unreadable(String path, String reason, @Nullable Throwable cause) {
        return VonkException.execution("FAILED_READ_FILE.NO_HINT", "Vonk cannot read " + path + ". " + reason, cause);
    }
}
