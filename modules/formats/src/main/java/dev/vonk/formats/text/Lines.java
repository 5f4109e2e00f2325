package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import dev.vonk.functions.binary.CharacterSets;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The lines of a UTF-8 file that are not blank. LF, CR and CRLF all end a line, and a byte-order mark is passed over.
final class Lines implements AutoCloseable {
    private static final Pattern COMPRESSED =
            Pattern.compile("\\.(gz|gzip|bz2|deflate|snappy|lz4|zst|zstd|xz|zip)$", Pattern.CASE_INSENSITIVE);
    private static final int BUFFER_BYTES = 128 << 10;

    private final FileInput file;
    private byte[] buffer;
    private long position;
    private int start;
    private int end;

    Lines(DataFile source) {
        if (COMPRESSED.matcher(source.path()).find()) {
            throw VonkException.unsupported("compressed text files, such as " + source.path());
        }
        buffer = new byte[Math.clamp(source.size(), 4, BUFFER_BYTES)];
        file = source.open();
        try {
            refill();
            if (startsWith(0xFF, 0xFE) || startsWith(0xFE, 0xFF)) {
                throw VonkException.unsupported("text files in UTF-16 or UTF-32, such as " + source.path());
            }
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
        start = startsWith(0xEF, 0xBB, 0xBF) ? 3 : 0;
    }

    /// The next line, valid until the next call, or null at the end.
    @Nullable
    Text next() {
        int length = 0;
        boolean blank = true;
        while (start + length < end || refill()) {
            byte character = buffer[start + length];
            if (character != '\n' && character != '\r') {
                blank &= character >= 0 && character <= ' ';
                length++;
            } else if (blank) {
                start += length + 1;
                length = 0;
            } else {
                break;
            }
        }
        Text line = new Text(buffer).moveTo(start, length);
        start += length;
        if (blank) {
            file.checkUnchanged();
            return null;
        }
        return CharacterSets.isValid(line) ? line : Formats.textOf(line.toString());
    }

    @Override
    public void close() {
        file.close();
    }

    /// Moves the unfinished line to the front, and reads on. Returns false at the end of the file.
    private boolean refill() {
        if (position == file.size()) {
            return false;
        }
        int kept = end - start;
        byte[] target = kept < buffer.length ? buffer : new byte[TextWriter.checkedSize(2L * kept)];
        System.arraycopy(buffer, start, target, 0, kept);
        buffer = target;
        int count = (int) Math.min(buffer.length - kept, file.size() - position);
        file.read(position, buffer, kept, count);
        position += count;
        start = 0;
        end = kept + count;
        return true;
    }

    private boolean startsWith(int... mark) {
        for (int i = 0; i < mark.length; i++) {
            if (i >= end || buffer[i] != (byte) mark[i]) {
                return false;
            }
        }
        return true;
    }
}
