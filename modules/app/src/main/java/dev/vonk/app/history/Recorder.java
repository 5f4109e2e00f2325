package dev.vonk.app.history;

import dev.vonk.data.Limits;
import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import dev.vonk.engine.events.Event;
import dev.vonk.engine.events.Events;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Records the run of this process. A job's threads only add events to a queue. A thread of its own takes them once a
/// second, or a page's request sooner, and does all the rest. Nothing that goes wrong here reaches a job.
public final class Recorder implements RunView {
    private static final long PERIOD_SECONDS = 1;
    /// So many events are taken at once, since a second's worth of tiny tasks would crowd a small heap.
    private static final int CROWD = 2000;
    /// Past this, events are lost. It takes a disk that hangs, or tasks that end faster than they can be counted.
    private static final int MOST_WAITING = Math.clamp(Runtime.getRuntime().maxMemory() / 4096, 20_000, 500_000);

    private final Engine engine;
    private final String command;
    private final long started = Events.now();
    private final Queue<Event> events = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final Semaphore news = new Semaphore(0);
    private final Semaphore crowded = new Semaphore(0);
    private @Nullable Recording recording;
    private @Nullable EventLog log;
    private boolean logging;
    private boolean warned;

    /// Starts to listen, if there is a log to write.
    ///
    /// @param logsBriefRun whether a run that ends within the first second spends the time to write a log
    public Recorder(Engine engine, String command, boolean logsBriefRun) {
        this.engine = engine;
        this.command = command;
        logging = engine.settings().get(Setting.EVENT_LOG);
        if (logging) {
            listen();
            Runtime.getRuntime().addShutdownHook(thread(() -> end(logsBriefRun)));
        }
    }

    /// For the pages, which need the events even if there is no log.
    public synchronized void listen() {
        if (!engine.events().isHeard()) {
            engine.events().listen(this::hear);
            thread(this::keepUp).start();
        }
    }

    /// Putting a plan in words takes as deep a stack as making it.
    private static Thread thread(Runnable body) {
        return Thread.ofPlatform()
                .name("vonk-recorder")
                .daemon()
                .stackSize(Limits.STACK_BYTES)
                .unstarted(body);
    }

    private void hear(Event event) {
        if (waiting.get() < MOST_WAITING || event instanceof Event.JobEnded) {
            events.add(event);
            int before = waiting.getAndIncrement();
            if (before == 0) {
                news.release();
            } else if (before == CROWD) {
                crowded.release();
            }
        }
    }

    private void keepUp() {
        try {
            for (boolean idle = true; ; idle = record(false)) {
                if (idle) {
                    news.acquire();
                }
                var _ = waiting.get() > CROWD || crowded.tryAcquire(PERIOD_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /// Returns whether there is nothing more to do until the next event.
    private synchronized boolean record(boolean ended) {
        news.drainPermits();
        crowded.drainPermits();
        try {
            List<JobRecord> running = catchUp();
            // A run without jobs leaves no log.
            if (log != null || !running.isEmpty()) {
                write(open -> open.flush(recording().status(ended), running));
            }
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            warn(e);
        }
        return recording().isIdle() && waiting.get() <= 0;
    }

    private List<JobRecord> catchUp() {
        for (int count = waiting.get(); count > 0 && events.poll() instanceof Event event; count--) {
            waiting.decrementAndGet();
            try {
                recording().apply(event);
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                warn(e);
            }
        }
        return recording().publishRunning();
    }

    private Recording recording() {
        if (recording == null) {
            recording = new Recording(engine, command, started, line -> write(open -> open.append(line)));
        }
        return recording;
    }

    private interface Writing {
        void to(EventLog log) throws IOException;
    }

    private void write(Writing writing) {
        try {
            if (logging) {
                if (log == null) {
                    log = LogFolder.of(engine.settings())
                            .begin(recording().info(), engine.settings().get(Setting.EVENT_LOG_SIZE));
                    log.flush(recording().status(false), List.of());
                }
                writing.to(log);
            }
        } catch (IOException | VonkException e) {
            logging = false;
            System.err.println(
                    "Vonk goes on without an event log: " + (e instanceof VonkException known ? known.reason() : e));
        }
    }

    private void warn(Throwable failure) {
        if (!warned) {
            warned = true;
            System.err.println("A job is missing from the web UI and the event log, because of a "
                    + failure.getClass().getName() + ".");
        }
    }

    /// Writes the last of the log. Its lock goes with the process.
    public synchronized void end(boolean evenIfBrief) {
        if (logging && (recording != null || (evenIfBrief && !events.isEmpty()))) {
            var _ = record(true);
        }
        logging = false;
    }

    /// Takes in all that has happened up to now.
    public synchronized void refresh() {
        var _ = catchUp();
    }

    /// Returns whether the job was running.
    public synchronized boolean cancel(long job) {
        return recording().cancel(job);
    }

    @Override
    public synchronized RunInfo info() {
        return recording().info();
    }

    @Override
    public synchronized RunStatus status() {
        return recording().status(false);
    }

    @Override
    public Life life() {
        return Life.RUNNING;
    }

    @Override
    public synchronized JobStore jobs() {
        return recording().store;
    }
}
