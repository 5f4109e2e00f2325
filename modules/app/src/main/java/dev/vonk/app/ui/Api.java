package dev.vonk.app.ui;

import dev.vonk.app.history.JobRecord;
import dev.vonk.app.history.RunStatus;
import dev.vonk.app.history.RunStatus.Work;
import dev.vonk.app.history.RunView;
import dev.vonk.app.history.State;
import dev.vonk.app.history.TaskRecord;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What the pages ask for, under `/api`. `types.js` describes the answers for them.
record Api(Runs runs) {
    private static final int PAGE_ROWS = 50;
    private static final int LONGEST_SUMMARY = 300;

    /// @param folder that of the logs, or null if the server shows its own run
    record RunList(@Nullable String folder, List<Object> runs) {}

    record RunRow(String id, String command, long started, RunView.Life life, RunStatus status) {}

    record UnreadableRun(String id, String error) {}

    /// @param kept how many rows there are without the filter
    record Page<T>(List<T> rows, int page, int pages, int total, int kept) {}

    /// @param progress from 0 to 1, over the stages that have started
    record JobRow(
            long id,
            String action,
            String sql,
            String subject,
            List<String> tags,
            State state,
            long started,
            long ended,
            @Nullable String error,
            int stages,
            double progress,
            Work work) {}

    record StageRow(long job, JobRecord.Stage stage) {}

    record StageDetails(JobRow job, JobRecord.Stage stage, List<TaskRecord> tasks) {}

    record Environment(
            Map<String, String> system,
            Map<String, String> settings,
            Map<String, String> defaults,
            Map<String, String> latestSession) {}

    Object get(List<String> path, Map<String, String> parameters) throws IOException {
        if (path.equals(List.of("runs"))) {
            return list();
        }
        RunView run = run(path);
        return switch (shape(path)) {
            case "" -> row(path.get(1), run);
            case "jobs" -> jobs(run, parameters);
            case "jobs/N" -> job(run, path);
            case "jobs/N/stages/N" -> stage(run, job(run, path), Long.parseLong(path.get(5)));
            case "stages" -> stages(run, parameters);
            case "settings" ->
                new Environment(
                        run.info().system(),
                        run.info().settings(),
                        run.info().defaults(),
                        run.jobs().jobs().stream()
                                .findFirst()
                                .map(JobRecord::settings)
                                .orElse(Map.of()));
            default -> throw Refusal.notFound("There is no such page.");
        };
    }

    Object post(List<String> path) {
        RunView run = run(path);
        if (!shape(path).equals("jobs/N/cancel")) {
            throw Refusal.notFound("There is no such action.");
        } else if (runs instanceof Runs.Live live) {
            return Map.of("cancelled", live.recorder().cancel(job(run, path).id()));
        }
        throw new Refusal(409, "A job can be cancelled only in the web UI of its own run.");
    }

    private RunView run(List<String> path) {
        if (path.size() < 2 || !path.getFirst().equals("runs")) {
            throw Refusal.notFound("There is no such page.");
        }
        return runs.open(path.get(1));
    }

    /// What follows the run, with `N` for each number.
    private static String shape(List<String> path) {
        return String.join(
                "/",
                path.stream()
                        .skip(2)
                        .map(step -> step.matches("[0-9]{1,18}") ? "N" : step.toLowerCase(Locale.ROOT))
                        .toList());
    }

    private RunList list() throws IOException {
        List<Object> rows = new ArrayList<>();
        for (String id : runs.ids()) {
            try {
                rows.add(row(id, runs.open(id)));
            } catch (VonkException e) {
                rows.add(new UnreadableRun(id, e.reason()));
            } catch (Refusal _) {
                // It has just been removed.
            }
        }
        return new RunList(runs instanceof Runs.Logged logged ? logged.folder().toString() : null, rows);
    }

    private static RunRow row(String id, RunView run) {
        return new RunRow(id, run.info().command(), run.info().started(), run.life(), run.status());
    }

    private static JobRecord job(RunView run, List<String> path) {
        return run.jobs()
                .job(Long.parseLong(path.get(3)))
                .orElseThrow(
                        () -> Refusal.notFound("There is no job " + path.get(3) + ". Only the latest jobs are kept."));
    }

    /// Running jobs come first, so that a long one does not sink out of sight.
    private static Page<JobRow> jobs(RunView run, Map<String, String> parameters) {
        String state = parameters.getOrDefault("state", "");
        String words = parameters.getOrDefault("search", "").strip().toLowerCase(Locale.ROOT);
        List<JobRecord> all = run.jobs().jobs();
        Comparator<JobRecord> order = Comparator.comparing(job -> job.state() != State.RUNNING);
        List<JobRecord> chosen = all.stream()
                .filter(job -> state.isEmpty() || job.state().name().equals(state))
                .filter(job -> words.isEmpty()
                        || String.join(
                                        "\n",
                                        job.action(),
                                        job.sql(),
                                        job.subject(),
                                        job.tags().toString())
                                .toLowerCase(Locale.ROOT)
                                .contains(words))
                .sorted(isByDuration(parameters) ? order.thenComparingLong(job -> job.started() - job.ended()) : order)
                .toList();
        Page<JobRecord> page = page(chosen, all.size(), parameters);
        return new Page<>(page.rows.stream().map(Api::row).toList(), page.page, page.pages, page.total, page.kept);
    }

    private static JobRow row(JobRecord job) {
        double parts = job.stages().stream().mapToLong(JobRecord.Stage::parts).sum();
        return new JobRow(
                job.id(),
                job.action(),
                summary(job.sql()),
                job.subject(),
                job.tags(),
                job.state(),
                job.started(),
                job.ended(),
                job.error() == null ? null : summary(cause(job.error())),
                job.stages().size(),
                job.stages().stream().mapToLong(JobRecord.Stage::finishedParts).sum() / Math.max(1, parts),
                job.stages().stream().map(JobRecord.Stage::work).reduce(Work.NONE, Work::plus));
    }

    /// A traceback of Python's ends in it.
    private static String cause(String error) {
        return error.startsWith("Traceback") ? error.strip().lines().toList().getLast() : error;
    }

    private static String summary(String text) {
        String line = text.replaceAll("\\s+", " ");
        return line.substring(0, Math.min(line.length(), LONGEST_SUMMARY));
    }

    private static Page<StageRow> stages(RunView run, Map<String, String> parameters) {
        Comparator<StageRow> order = Comparator.comparing(row -> row.stage.state() != State.RUNNING);
        List<StageRow> rows = run.jobs().jobs().stream()
                .flatMap(job -> job.stages().reversed().stream().map(stage -> new StageRow(job.id(), stage)))
                .sorted(
                        isByDuration(parameters)
                                ? order.thenComparingLong(row -> row.stage.started() - row.stage.ended())
                                : order)
                .toList();
        return page(rows, rows.size(), parameters);
    }

    private static StageDetails stage(RunView run, JobRecord job, long id) {
        return new StageDetails(
                row(job),
                job.stages().stream()
                        .filter(stage -> stage.id() == id)
                        .findFirst()
                        .orElseThrow(() -> Refusal.notFound("Job " + job.id() + " has no stage " + id + ".")),
                Stream.concat(run.jobs().tasks(job.id()).stream(), job.runningTasks().stream())
                        .filter(task -> task.stage() == id)
                        .toList());
    }

    private static boolean isByDuration(Map<String, String> parameters) {
        return "duration".equals(parameters.get("sort"));
    }

    private static <T> Page<T> page(List<T> rows, int kept, Map<String, String> parameters) {
        int pages = Math.max(1, Math.ceilDiv(rows.size(), PAGE_ROWS));
        String asked = parameters.getOrDefault("page", "");
        int page = asked.matches("[0-9]{1,9}") ? Math.clamp(Integer.parseInt(asked), 1, pages) : 1;
        return new Page<>(
                rows.subList((page - 1) * PAGE_ROWS, Math.min(rows.size(), page * PAGE_ROWS)),
                page,
                pages,
                rows.size(),
                kept);
    }
}
