package dev.vonk.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// The flags that the launcher gives its JVM, for starting other JVMs that run tasks. None sets the heap's size.
public final class JvmOptions {
    private JvmOptions() {}

    public static List<String> of(boolean linux) {
        List<String> flags = new ArrayList<>(read("jvm.options"));
        if (linux) {
            flags.addAll(read("jvm-linux.options"));
        }
        return flags;
    }

    private static List<String> read(String file) {
        try (InputStream in = Objects.requireNonNull(JvmOptions.class.getResourceAsStream(file))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("-"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
