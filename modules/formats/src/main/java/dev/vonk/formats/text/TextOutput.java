package dev.vonk.formats.text;

import dev.vonk.data.memory.Scratch;
import dev.vonk.functions.row.TextWriter;
import java.io.*;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import org.jspecify.annotations.Nullable;

/// Takes UTF-8 text to a file, encoded and compressed. The file is open only during a call.
final class TextOutput {
    /// About what a compressor holds.
    private static final long COMPRESSOR_BYTES = 1 << 20;

    private final Path file;
    private final Charset charset;
    private final Compression compression;
    private TextWriter text = new TextWriter(0, new Scratch());
    /// What the encoder and the compressor have given since the last call.
    private final ByteArrayOutputStream converted = new ByteArrayOutputStream(0);

    private @Nullable OutputStream compressor;
    private @Nullable Writer encoder;

    TextOutput(Path file, Charset charset, Compression compression) {
        this.file = file;
        this.charset = charset;
        this.compression = compression;
    }

    /// Where to write. It stays the same until [#release].
    TextWriter text() {
        return text;
    }

    long bytes() {
        return text.data().length + (compressor == null ? 0 : COMPRESSOR_BYTES);
    }

    /// Writes out the text so far, which must end with a whole character.
    void drain() throws IOException {
        drain(false);
    }

    /// As [#drain], and frees the memory. The formats that can hold one compressed stream after another end
    /// theirs.
    void release() throws IOException {
        drain(compression != Compression.DEFLATE && charset.equals(StandardCharsets.UTF_8));
        text = new TextWriter(0, new Scratch());
    }

    void finish() throws IOException {
        drain(true);
    }

    private void drain(boolean ends) throws IOException {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            if (compression == Compression.NONE && charset.equals(StandardCharsets.UTF_8)) {
                out.write(text.data(), 0, text.position());
            } else if (text.position() > 0 || compressor != null || Files.size(file) == 0) {
                convert(ends);
                converted.writeTo(out);
                converted.reset();
            }
        }
        text.rewind(0);
    }

    private void convert(boolean ends) throws IOException {
        OutputStream bytes = compressor == null ? compression.writing(converted) : compressor;
        compressor = ends ? null : bytes;
        Closeable outermost = bytes;
        if (charset.equals(StandardCharsets.UTF_8)) {
            bytes.write(text.data(), 0, text.position());
        } else {
            encoder = encoder == null ? new OutputStreamWriter(bytes, charset) : encoder;
            encoder.write(text.since(0).toString());
            outermost = encoder;
        }
        if (ends) {
            outermost.close();
        }
    }
}
