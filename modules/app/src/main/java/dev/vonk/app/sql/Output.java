package dev.vonk.app.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/// Standard output for one result. Unlike `System.out`, it reports a full disk or a reader that has gone.
final class Output {
    private static final OutputStream STANDARD_OUTPUT = new FileOutputStream(FileDescriptor.out);

    private final ProgressBar progress;
    private final StringBuilder pending = new StringBuilder();

    Output(ProgressBar progress) {
        this.progress = progress;
    }

    /// What the next [#flush] writes.
    StringBuilder text() {
        return pending;
    }

    void flush() throws IOException {
        if (!pending.isEmpty()) {
            byte[] bytes = pending.toString().getBytes(UTF_8);
            pending.setLength(0);
            progress.makeWayForOutput();
            STANDARD_OUTPUT.write(bytes);
        }
    }
}
