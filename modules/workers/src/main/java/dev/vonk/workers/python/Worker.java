package dev.vonk.workers.python;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// One Python or R process. A thread of its own serves each direction, so a task never waits inside a pipe, where it
/// could not see that it was cancelled.
final class Worker {
    /// How many frames may wait in each direction.
    private static final int WAITING = 2;

    private final Process process;
    private final Deque<Frame> outbound = new ArrayDeque<>();
    private final Deque<Frame> inbound = new ArrayDeque<>();
    private boolean stopped;

    Worker(WorkerPool.Key key) {
        process = key.language() == Language.R ? RWorkers.start(key) : PythonLauncher.start(key);
        Thread.ofPlatform().daemon().name("worker-input").start(this::write);
        Thread.ofPlatform().daemon().name("worker-output").start(this::read);
    }

    synchronized void send(Frame frame) {
        outbound.add(frame);
        notifyAll();
    }

    synchronized boolean hasRoom() {
        return outbound.size() < WAITING;
    }

    /// The next frame, or null if none comes in time or, with `untilRoom`, before more may be sent.
    synchronized @Nullable Frame receive(long millis, boolean untilRoom) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (inbound.isEmpty() && !(untilRoom && hasRoom()) && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        if (inbound.size() >= WAITING) {
            notifyAll();
        }
        return inbound.poll();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /// That of the worker and of the programs that it is running.
    Duration processorTime() {
        return process.descendants()
                .flatMap(each -> each.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /// How the process ended, once its output has.
    String ending() throws InterruptedException {
        if (!process.waitFor(1, TimeUnit.SECONDS)) {
            return "stopped answering";
        }
        int code = process.exitValue();
        return code > 128 ? "was killed by signal " + (code - 128) : "exited with code " + code;
    }

    /// The process that Java started only supervises. On this signal it kills the real one, and all its children.
    synchronized void stop() {
        stopped = true;
        notifyAll();
        process.toHandle().destroy();
    }

    private void write() {
        try (DataOutputStream out = new DataOutputStream(process.getOutputStream())) {
            for (Frame frame = nextOutbound(); frame != null; frame = nextOutbound()) {
                frame.write(out);
            }
        } catch (IOException | InterruptedException _) {
            // The process is gone, which the other thread reports after whatever it said last.
        }
    }

    private synchronized @Nullable Frame nextOutbound() throws InterruptedException {
        while (outbound.isEmpty() && !stopped) {
            wait();
        }
        notifyAll();
        return stopped ? null : outbound.poll();
    }

    private void read() {
        try (DataInputStream in = new DataInputStream(process.getInputStream())) {
            // A wrapper script or a site hook may print before the worker's greeting, which is a zero.
            for (int printed = in.read(); printed > 0; printed = in.read()) {
                System.err.write(printed);
            }
            while (deliver(Frame.read(in))) {
                // Until the worker is stopped.
            }
        } catch (IOException | InterruptedException _) {
            // The end of the stream is the end of the process.
        } finally {
            gone();
        }
    }

    private synchronized boolean deliver(Frame frame) throws InterruptedException {
        inbound.add(frame);
        notifyAll();
        while (inbound.size() >= WAITING && !stopped) {
            wait();
        }
        return !stopped;
    }

    private synchronized void gone() {
        inbound.add(Frame.of(Frame.GONE));
        notifyAll();
    }
}
