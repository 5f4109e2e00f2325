package dev.vonk.formats.text;

import java.io.*;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/// Text in any encoding, as UTF-8.
final class Transcoded extends InputStream {
    private final Reader characters;
    private final char[] buffer = new char[16 << 10];
    private InputStream bytes = InputStream.nullInputStream();

    Transcoded(InputStream in, Charset charset) {
        characters = new InputStreamReader(in, charset);
    }

    @Override
    public int read() throws IOException {
        return fill() ? bytes.read() : -1;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        return fill() ? bytes.read(target, start, length) : -1;
    }

    @Override
    public void close() throws IOException {
        characters.close();
    }

    private boolean fill() throws IOException {
        if (bytes.available() > 0) {
            return true;
        }
        int count = characters.read(buffer, 0, buffer.length - 1);
        if (count > 0 && Character.isHighSurrogate(buffer[count - 1])) {
            count += Math.max(0, characters.read(buffer, count, 1));
        }
        bytes = new ByteArrayInputStream(new String(buffer, 0, Math.max(0, count)).getBytes(StandardCharsets.UTF_8));
        return count > 0;
    }
}
