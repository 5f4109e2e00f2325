package dev.vonk.app.system;

import dev.vonk.data.Limits;
import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import java.time.ZoneId;

/// Takes a query without tables through every phase, on another core, while the command line is read and the server
/// starts. The user's first query then finds the grammar, the time zones and the planner's rules set up.
public final class WarmUp implements Runnable {
    private WarmUp() {}

    public static void start() {
        Thread.ofPlatform()
                .name("vonk-warm-up")
                .daemon()
                .stackSize(Limits.STACK_BYTES)
                .start(new WarmUp());
    }

    @Override
    public void run() {
        // The slowest step, as Java searches every jar for more time zones. Most queries need it, once they are parsed.
        var _ = ZoneId.systemDefault();
        try (Engine engine = new Engine(Settings.DEFAULTS);
                Session session = engine.newSession()) {
            Job job = new Job();
            var _ = session.collect(session.run(session.parse("SELECT 0"), job), job);
        } catch (RuntimeException _) {
            // The user's query will meet the same fault, and report it.
        }
    }
}
