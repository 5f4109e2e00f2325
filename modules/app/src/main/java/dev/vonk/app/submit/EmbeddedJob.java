package dev.vonk.app.submit;

import dev.vonk.engine.Engine;
import dev.vonk.engine.HostEngine;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/// Runs a jar that was built against Vonk's Java API in this process. Its sessions are on the engine of `submit`.
final class EmbeddedJob {
    private EmbeddedJob() {}

    static int run(String main, List<Path> jars, List<String> arguments, Engine engine)
            throws IOException, InterruptedException {
        URL[] urls = new URL[jars.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = jars.get(i).toUri().toURL();
        }
        // It stays open for the job's shutdown hooks.
        ClassLoader loader = new URLClassLoader("job", urls, EmbeddedJob.class.getClassLoader());
        HostEngine.set(engine);
        FutureTask<Boolean> job = new FutureTask<>(() -> JobMain.run(main, arguments.toArray(String[]::new)));
        ThreadGroup threads = new ThreadGroup("job");
        Thread first =
                Thread.ofPlatform().group(threads).name("main").daemon(false).unstarted(job);
        first.setContextClassLoader(loader);
        first.start();
        try {
            if (!job.get()) {
                return 1;
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
        // As under `java`, the job lasts for as long as any of its threads that is no daemon.
        for (Optional<Thread> left = working(threads); left.isPresent(); left = working(threads)) {
            left.get().join();
        }
        return 0;
    }

    private static Optional<Thread> working(ThreadGroup threads) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.isDaemon() && threads.parentOf(thread.getThreadGroup()))
                .findFirst();
    }
}
