package dev.vonk.cluster.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.data.ShippedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/// What the driver keeps ready for executors to fetch. Each file and each shared value is made ready once.
public final class Outbox {
    /// Up to here a value goes with the stage, which costs less than a broadcast of its own.
    private static final int MOST_BYTES_IN_PLACE = 32 << 10;

    private static final Cleaner UNREACHABLE = Cleaner.create();
    private static final AtomicLong NUMBERS = new AtomicLong();

    private final Carrier carrier;
    private final Map<Version, FileCopy> files = new HashMap<>();

    /// By the identity hashes of their owners.
    private final Map<Integer, List<Sent>> values = new HashMap<>();

    /// @param digest of the names, sizes and times of all that lies there
    private record Version(Path path, UUID digest) {}

    /// @param held keeps Spark from freeing them
    private record Sent(WeakReference<Object> owner, Object standIn, List<Carrier.Shared> held) {}

    public Outbox(Carrier carrier) {
        this.carrier = carrier;
    }

    public Wire newWire() {
        return new Wire(carrier, this);
    }

    boolean isOnOneMachine() {
        return carrier.isOnOneMachine();
    }

    /// What stands for the file on its way.
    Object send(ShippedFile file) {
        Path path = file.path().normalize();
        if (carrier.isOnOneMachine() || !Files.exists(path)) {
            return file;
        }
        try {
            StringBuilder state = new StringBuilder();
            for (Path each : Archives.files(path)) {
                state.append(List.of(each, Files.size(each), Files.getLastModifiedTime(each)));
            }
            return copyOf(
                    new Version(path, UUID.nameUUIDFromBytes(state.toString().getBytes(UTF_8))));
        } catch (IOException | UncheckedIOException e) {
            throw FileCopy.failure("Cannot send " + path + " to the executors", e);
        }
    }

    private FileCopy copyOf(Version version) throws IOException {
        synchronized (files) {
            FileCopy copy = files.get(version);
            if (copy == null) {
                Path archive = carrier.folder().resolve(UUID.randomUUID() + ".zip");
                Archives.pack(version.path, requireNonNull(version.path.getParent()), archive);
                copy = new FileCopy(carrier.serve(archive), String.valueOf(version.path.getFileName()));
                files.put(version, copy);
            }
            return copy;
        }
    }

    SharedValue share(byte[] bytes, List<Carrier.Shared> held) {
        if (bytes.length <= MOST_BYTES_IN_PLACE) {
            return new SharedValue(NUMBERS.incrementAndGet(), false, bytes);
        }
        held.add(carrier.share(bytes));
        return new SharedValue(NUMBERS.incrementAndGet(), true, held.getLast().handle());
    }

    /// The stand-in for `owner`. What `making` puts in its list is kept for as long as `owner` is reachable.
    Object once(Object owner, Function<List<Carrier.Shared>, Object> making) {
        int hash = System.identityHashCode(owner);
        synchronized (values) {
            for (Sent sent : values.getOrDefault(hash, List.of())) {
                if (sent.owner.refersTo(owner)) {
                    return sent.standIn;
                }
            }
        }
        List<Carrier.Shared> held = new ArrayList<>();
        Sent sent = new Sent(new WeakReference<>(owner), making.apply(held), held);
        synchronized (values) {
            values.computeIfAbsent(hash, _ -> new ArrayList<>()).add(sent);
        }
        UNREACHABLE.register(owner, () -> forget(hash, sent));
        return sent.standIn;
    }

    private void forget(int hash, Sent sent) {
        synchronized (values) {
            values.computeIfPresent(hash, (_, list) -> {
                list.removeIf(each -> each == sent);
                return list.isEmpty() ? null : list;
            });
        }
    }
}
