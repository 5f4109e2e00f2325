package dev.vonk.app.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// The scripts and settings that people write by hand.
public final class TextInput {
    private TextInput() {}

    /// Reads a file, or else standard input.
    public static String read(@Nullable Path file) {
        try {
            byte[] bytes = file == null ? System.in.readAllBytes() : Files.readAllBytes(file);
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            // As Windows editors save it. Line ends matter inside a string that spans lines.
            return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                    .replace("\r\n", "\n")
                    .replace('\r', '\n');
        } catch (IOException e) {
            throw Failures.cannotRead(file == null ? "standard input" : file.toString(), e);
        }
    }
}
