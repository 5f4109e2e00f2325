package dev.vonk.workers.python;

import dev.vonk.data.Bytes;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.physical.PythonSettings;
import dev.vonk.workers.arrow.ArrowReader;
import dev.vonk.workers.arrow.ArrowWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/// One task's use of a worker: its calls, then its rows, while results come back as they are ready.
final class Conversation implements AutoCloseable {
    private static final long POLL_MILLIS = 50;
    /// How long a worker gets to drop an unfinished task before it is killed.
    private static final long GRACE_MILLIS = 250;
    private static final AtomicLong ATTEMPTS = new AtomicLong();
    private static final StructType SETTINGS = new StructType(List.of(text("key"), text("value")));
    private static final StructType CALLS = new StructType(List.of(
            text("name"),
            text("kind"),
            text("use"),
            new Field("command", SimpleType.BINARY, false),
            new Field("sources", new ArrayType(SimpleType.INT, false), false),
            new Field("keywords", new ArrayType(StringType.STRING, false), false),
            new Field("table", SimpleType.INT, false)));

    /// What a conversation needs of the code around it.
    interface Listener {
        void accept(Batch results);

        default void receive(Bytes data) {
            ArrowReader.read(data.array()).batches().forEach(this::accept);
        }

        /// @param folder that of the function's artifacts, which tells its session
        default void accumulate(String folder, byte[] update) {
            AccumulatorUpdates.add(folder, update);
        }

        default List<String> meet(String call, String message) {
            throw new IllegalStateException("a worker is at a barrier, outside a barrier stage");
        }

        boolean wantsMore();

        void checkCancelled();
    }

    private final WorkerPool.Key key;
    private final Worker worker;
    private final String names;
    private final Patience patience;
    private final Listener listener;
    private final String sessionFolder;
    private boolean inputWanted = true;
    private boolean inputEnded;
    private boolean done;

    /// @param details what `task.py` reads besides the session's settings
    Conversation(
            List<PythonCall> calls,
            StructType results,
            PythonSettings settings,
            Map<String, String> details,
            Listener listener) {
        PythonFunction first = calls.getFirst().function();
        String folder = Files.isDirectory(Path.of(first.folder())) ? first.folder() : "";
        Map<String, String> all = new HashMap<>(settings.conversions());
        all.putAll(details);
        all.put("rows", String.valueOf(settings.batchRows()));
        all.putIfAbsent("attempt", String.valueOf(ATTEMPTS.getAndIncrement()));
        all.put("folder", folder);
        List<Frame> opening = List.of(
                rows(
                        SETTINGS,
                        all.entrySet().stream()
                                .map(each -> List.<Object>of(Bytes.of(each.getKey()), Bytes.of(each.getValue())))
                                .toList()),
                rows(CALLS, calls.stream().map(Conversation::describe).toList()),
                Frame.data(new ArrowWriter(results, false), List.of()));
        this.listener = listener;
        sessionFolder = first.folder();
        names = String.join(
                "`, `", calls.stream().map(call -> call.function().name()).toList());
        key = Language.of(first) == Language.R
                ? RWorkers.key(settings, first.version())
                : PythonLauncher.key(settings, first.version(), folder);
        worker = WorkerPool.take(key);
        patience = new Patience(worker, settings);
        opening.forEach(worker::send);
    }

    static ArrowWriter writer(List<DataType> types) {
        return new ArrowWriter(numbered(types), false);
    }

    static StructType numbered(List<DataType> types) {
        List<Field> fields = new ArrayList<>();
        types.forEach(type -> fields.add(new Field("_" + fields.size(), type, true)));
        return new StructType(fields);
    }

    /// Returns once there is room for more. Results that have come go to the listener meanwhile.
    void send(Frame rows) {
        worker.send(rows);
        patience.renew();
        while (listener.wantsMore() && (listen(true) || !worker.hasRoom())) {
            listener.checkCancelled();
        }
    }

    /// Waits for the remaining results, as long as they are wanted.
    void finish() {
        if (listener.wantsMore()) {
            worker.send(Frame.of(Frame.END));
            inputEnded = true;
            patience.renew();
        }
        while (!done && listener.wantsMore()) {
            listener.checkCancelled();
            var _ = listen(false);
        }
    }

    /// For a caller that pulls the results: takes one frame, or else sends a piece of `input`. False at the end.
    boolean advance(Iterator<byte[]> input) {
        listener.checkCancelled();
        if (!done && !listen(!inputEnded) && !inputEnded && worker.hasRoom()) {
            inputEnded = !inputWanted || !input.hasNext();
            worker.send(inputEnded ? Frame.of(Frame.END) : new Frame(Frame.DATA, new Bytes(input.next())));
            patience.renew();
        }
        return !done;
    }

    /// Whether a frame came.
    private boolean listen(boolean untilRoom) {
        try {
            Frame frame = worker.receive(POLL_MILLIS, untilRoom);
            if (frame == null) {
                if (patience.complaint() instanceof String complaint) {
                    throw failed("WORKER_TIMEOUT", complaint);
                }
                return false;
            }
            switch (frame.tag()) {
                case Frame.DATA -> listener.receive(frame.payload());
                case Frame.ENOUGH -> inputWanted = false;
                case Frame.UPDATES -> accumulate(frame);
                case Frame.MEET -> {
                    String[] lines = frame.payload().toString().split("\n", 2);
                    worker.send(new Frame(Frame.MEET, Bytes.of(String.join("\n", listener.meet(lines[0], lines[1])))));
                }
                case Frame.END -> done = true;
                case Frame.ERROR ->
                    throw new VonkException(
                            VonkException.Kind.PYTHON,
                            key.language().condition("EXCEPTION"),
                            frame.payload().toString());
                default ->
                    throw failed("WORKER_EXITED", worker.ending() + ". It may have crashed, or run out of memory.");
            }
            patience.renew();
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            listener.checkCancelled();
            throw VonkException.execution("OPERATION_CANCELED", "The wait for a worker was interrupted.", e);
        }
    }

    private void accumulate(Frame updates) {
        updates.payload()
                .toString()
                .lines()
                .forEach(line ->
                        listener.accumulate(sessionFolder, Base64.getDecoder().decode(line)));
    }

    private VonkException failed(String condition, String what) {
        return VonkException.execution(
                key.language().condition(condition),
                "The " + key.language().title() + " worker that ran `" + names + "` " + what,
                null);
    }

    @Override
    public void close() {
        boolean ready = false;
        try {
            ready = done || abandon();
        } finally {
            if (ready) {
                WorkerPool.giveBack(key, worker);
            } else {
                worker.stop();
            }
        }
    }

    /// Whether the worker is ready for another task soon enough.
    private boolean abandon() {
        if (!inputEnded) {
            worker.send(Frame.of(Frame.ABANDON));
        }
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GRACE_MILLIS);
        try {
            while (worker.isAlive() && deadline - System.nanoTime() > 0) {
                Frame frame = worker.receive(POLL_MILLIS, false);
                if (frame != null && frame.tag() == Frame.END) {
                    return true;
                } else if (frame != null && frame.tag() == Frame.UPDATES) {
                    accumulate(frame);
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private static List<Object> describe(PythonCall call) {
        PythonFunction function = call.function();
        return List.of(
                Bytes.of(function.name()),
                Bytes.of(function.kind().name()),
                Bytes.of(function.use().name()),
                function.command(),
                call.arguments().stream()
                        .map(argument -> (long) PythonCall.source(argument))
                        .toList(),
                function.keywords().stream().map(Bytes::of).toList(),
                (long) function.table());
    }

    private static Frame rows(StructType schema, List<List<Object>> rows) {
        BatchBuilder builder = new BatchBuilder(schema.types(), rows.size());
        rows.forEach(builder::appendRow);
        return Frame.data(new ArrowWriter(schema, false), List.of(builder.build()));
    }

    private static Field text(String name) {
        return new Field(name, StringType.STRING, false);
    }
}
