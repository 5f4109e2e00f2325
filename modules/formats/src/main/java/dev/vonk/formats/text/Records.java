package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import dev.vonk.functions.binary.CharacterSets;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.row.Text;
import java.io.*;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The records of a part of a file, in UTF-8. A part has those that start after its first byte and no later than the
/// next part's, so it passes over the end of one record, and reads on past its own end.
final class Records implements AutoCloseable {
    private static final int BUFFER_BYTES = 256 << 10;
    private static final int LONGEST_RECORD = 1 << 30;
    private static final int READ_AHEAD_BYTES = 8 << 20;
    private static final Text BYTE_ORDER_MARK = Formats.textOf("\uFEFF");
    private static final String FAILED = "FAILED_READ_FILE.NO_HINT";

    private final TextLayout layout;
    private final DataFile file;
    private final long lastStart;
    private final Framing framing;
    private final FileInput input;
    private final Charset charset;
    private InputStream stream = InputStream.nullInputStream();
    private byte[] buffer;
    private Text window;
    /// The position in the text of the buffer's first byte.
    private long base;

    private long announced;
    private int at;
    private int end;
    private boolean exhausted;

    /// A file that cannot be split is read from 0 to its size.
    Records(TextLayout layout, DataFile file, long from, long to) {
        this.layout = layout;
        this.file = file;
        lastStart = to >= file.size() ? Long.MAX_VALUE : to;
        framing = layout.framing();
        charset = layout.transcodes() ? StandardCharsets.UTF_8 : layout.charset();
        base = Math.max(0, from - (layout.separatorBytes() - 1));
        announced = base;
        buffer = new byte[Math.clamp(file.size() + 16, 1024, BUFFER_BYTES)];
        window = new Text(buffer);
        input = file.open();
        try {
            start(from == 0);
        } catch (RuntimeException e) {
            input.close();
            throw e;
        }
    }

    /// The next record, valid until the next call, or null at the end.
    @Nullable
    Text next() {
        while (advance()) {
            Text record = window.moveTo(framing.start, framing.stop - framing.start);
            if (!layout.isPassedOver(record)) {
                return framing.ascii || layout.syntax() == TextSyntax.TEXT ? record : decoded(record);
            }
        }
        input.checkUnchanged();
        return null;
    }

    /// The failure of the record at hand, with its place.
    VonkException located(VonkException failure) {
        return failure.condition().startsWith("FAILED_READ_FILE")
                ? failure
                : VonkException.execution(
                        FAILED,
                        "Cannot read " + place() + ": [" + failure.condition() + "] " + failure.reason(),
                        failure);
    }

    /// The path and the line of the record at hand. Lines are counted only now, by reading up to it once more.
    String place() {
        long line = 1;
        TextLayout lines = new TextLayout(
                TextSyntax.TEXT, layout.options(), layout.charset(), layout.separator(), false, (byte) 0);
        try (Records before = new Records(lines, file, 0, file.size())) {
            while (before.advance() && before.base + before.at <= base + framing.start) {
                line++;
            }
        }
        return file.path() + ", line " + line;
    }

    @Override
    public void close() {
        try (input) {
            stream.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void start(boolean atFirstByte) {
        open(layout.transcodes() ? layout.charset() : null);
        if (!atFirstByte) {
            var _ = advance();
            return;
        }
        refill();
        boolean isText = layout.syntax() == TextSyntax.TEXT;
        int mark = end < 2 ? 0 : (buffer[0] & 0xFF) << 8 | buffer[1] & 0xFF;
        if (!isText && (mark == 0xFEFF || mark == 0xFFFE)) {
            if (layout.syntax() != TextSyntax.JSON || !layout.multiLine()) {
                throw VonkException.execution(
                        FAILED,
                        "The file " + file.path() + " starts as UTF-16 does. Set the option encoding to UTF-16.",
                        null);
            }
            // As in Spark, a whole JSON document needs no option.
            end = 0;
            exhausted = false;
            open(StandardCharsets.UTF_16);
            refill();
        }
        if (window.moveTo(0, end).hasAt(0, BYTE_ORDER_MARK) && !(isText && layout.multiLine())) {
            at = BYTE_ORDER_MARK.length();
        }
    }

    private void open(@Nullable Charset encoded) {
        Compression compression = Compression.ofFile(file.path());
        readAhead();
        try {
            stream = compression.reading(input.stream(base));
        } catch (IOException e) {
            throw unreadable(e);
        }
        stream = encoded == null ? stream : new Transcoded(stream, encoded);
    }

    private boolean advance() {
        if (base + at > lastStart) {
            return false;
        }
        while (at < end || !exhausted) {
            if (at < end) {
                framing.start = at;
                boolean found = framing.find(buffer, at, end, exhausted);
                at = framing.next;
                if (found) {
                    return true;
                }
            }
            refill();
        }
        return false;
    }

    /// Moves the unfinished record to the front, and reads on.
    private void refill() {
        int kept = end - at;
        if (kept >= LONGEST_RECORD) {
            throw VonkException.execution(FAILED, "The file " + file.path() + " has a record of more than 1 GB.", null);
        } else if (kept > buffer.length / 2 && buffer.length < LONGEST_RECORD) {
            buffer = Arrays.copyOf(buffer, Math.min(LONGEST_RECORD, 2 * buffer.length));
            window = new Text(buffer);
        }
        System.arraycopy(buffer, at, buffer, 0, kept);
        base += at;
        at = 0;
        readAhead();
        try {
            end = kept + stream.readNBytes(buffer, kept, buffer.length - kept);
        } catch (VonkException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The codecs report damaged data in many ways.
            throw unreadable(e);
        }
        exhausted = end < buffer.length;
    }

    private void readAhead() {
        if (announced < base + READ_AHEAD_BYTES && announced <= lastStart) {
            long length = Math.min(READ_AHEAD_BYTES, Math.min(lastStart, file.size()) - announced + BUFFER_BYTES);
            input.prefetch(announced, length);
            announced += READ_AHEAD_BYTES;
        }
    }

    /// Bytes that are no text in the encoding become U+FFFD.
    private Text decoded(Text record) {
        return charset.equals(StandardCharsets.UTF_8) && CharacterSets.isValid(record)
                ? record
                : Formats.textOf(new String(record.data(), record.start(), record.length(), charset));
    }

    private VonkException unreadable(Exception cause) {
        return VonkException.execution(
                FAILED,
                "Cannot read " + file.path() + ", which is damaged, or not compressed as its name says: "
                        + (cause instanceof EOFException ? "it ends too soon" : cause.getMessage()) + ".",
                cause);
    }
}
