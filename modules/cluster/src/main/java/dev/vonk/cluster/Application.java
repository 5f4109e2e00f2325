package dev.vonk.cluster;

import dev.vonk.cluster.carrier.Assignment;
import dev.vonk.cluster.carrier.Assignments;
import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.carrier.Jobs;
import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.cluster.sql.Queries;
import dev.vonk.cluster.wire.Outbox;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// This process's application on a cluster, for as long as any engine uses it.
record Application(Master master, Carrier carrier, Outbox outbox, Queries queries) {
    private static @Nullable Application running;
    private static int engines;

    /// Does nothing. That it runs shows that an executor is there, and can run this build.
    private record Greeting() implements Assignment {
        @Override
        public byte[] run(byte[] own, TaskHost host, Wire wire) {
            return own;
        }
    }

    static synchronized Application join(Settings settings) {
        Master master = Master.of(settings);
        if (running == null) {
            running = start(master, settings);
        } else if (!running.master.equals(master)) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "CANNOT_CONNECT_TO_CLUSTER",
                    "This process already runs on " + running.master.text() + ", and can use one cluster at a time."
                            + " Close its sessions first.");
        }
        engines++;
        return running;
    }

    private static Application start(Master master, Settings settings) {
        Carrier carrier = SparkJars.connect(master, settings);
        try {
            Outbox outbox = new Outbox(carrier);
            greet(carrier, outbox.newWire(), master, settings.get(Setting.CLUSTER_START));
            return new Application(master, carrier, outbox, new Queries(carrier, outbox));
        } catch (RuntimeException | Error failure) {
            carrier.close();
            throw failure;
        }
    }

    private static void greet(Carrier carrier, Wire wire, Master master, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        Runnable check = () -> {
            if (System.nanoTime() - deadline > 0) {
                throw VonkException.execution(
                        "CANNOT_CONNECT_TO_CLUSTER",
                        master.text() + " gave Vonk no executor within " + patience.toSeconds() + " s. See whether it"
                                + " has a worker with room for spark.executor.memory and spark.executor.cores, and"
                                + " what the executors' logs say, or wait longer with " + Setting.CLUSTER_START.key()
                                + ".",
                        null);
            }
        };
        carrier.awaitExecutors(check);
        List<String> executors = carrier.executors().isEmpty() ? List.of("") : carrier.executors();
        Carrier.Tasks tasks = new Carrier.Tasks(
                "greeting",
                Assignments.encode(new Greeting(), wire),
                Collections.nCopies(executors.size(), new byte[0]),
                executors,
                List.of());
        Jobs.await(carrier.submit(tasks, false, (_, _) -> {}), check, wire);
    }

    void leave() {
        synchronized (Application.class) {
            if (--engines == 0) {
                running = null;
                carrier.close();
            }
        }
    }
}
