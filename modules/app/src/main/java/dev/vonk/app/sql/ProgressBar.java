package dev.vonk.app.sql;

import dev.vonk.app.system.Posix;
import dev.vonk.engine.Job;
import java.time.Duration;

/// Shows how far a long job has come, on standard error if that is a terminal.
final class ProgressBar implements AutoCloseable {
    private static final Duration DELAY = Duration.ofMillis(700);
    private static final Duration INTERVAL = Duration.ofMillis(100);
    private static final int WIDTH = 30;
    private static final String ERASE_LINE = "\r\u001B[K";

    private final Job job;
    private final long started = System.nanoTime();
    private final Thread painter;
    private boolean sharesScreenWithOutput;
    private boolean outputHasBegun;
    private boolean visible;
    private boolean closed;

    ProgressBar(Job job) {
        this.job = job;
        painter = Thread.ofPlatform().name("vonk-progress").daemon().start(this::paintUntilClosed);
    }

    /// Rows on the screen take the bar's place. Rows that go to a file leave it be.
    synchronized void makeWayForOutput() {
        outputHasBegun = true;
        if (sharesScreenWithOutput) {
            close();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        painter.interrupt();
        if (visible) {
            System.err.print(ERASE_LINE);
            visible = false;
        }
    }

    private void paintUntilClosed() {
        try {
            Thread.sleep(DELAY);
            if (Posix.isTerminal(Posix.STANDARD_ERROR) && !"dumb".equals(System.getenv("TERM"))) {
                boolean outputIsTerminal = Posix.isTerminal(Posix.STANDARD_OUTPUT);
                while (paint(outputIsTerminal)) {
                    Thread.sleep(INTERVAL);
                }
            }
        } catch (InterruptedException _) {
            // The job has ended.
        }
    }

    /// Returns whether to go on.
    private synchronized boolean paint(boolean outputIsTerminal) {
        sharesScreenWithOutput = outputIsTerminal;
        if (closed || (outputIsTerminal && outputHasBegun)) {
            return false;
        }
        double progress = job.progress();
        int filled = (int) (progress * WIDTH);
        long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
        System.err.print(ERASE_LINE + "[" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] "
                + (int) (progress * 100) + "% " + seconds + " s\r");
        visible = true;
        return true;
    }
}
