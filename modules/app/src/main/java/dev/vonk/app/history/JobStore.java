package dev.vonk.app.history;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The jobs of one run that the pages can show: those that are running, and as many of the latest others as fit.
public final class JobStore {
    private static final int MOST_JOBS = 1000;
    /// About what the objects take, without their texts.
    private static final int TASK_BYTES = 200;
    private static final int PART_BYTES = 600;

    private final long mostBytes;
    private final int mostJobs;
    private final TreeMap<Long, Kept> jobs = new TreeMap<>();
    private long bytes;

    /// A log has a job's tasks before the job.
    private static final class Kept {
        final List<TaskRecord> tasks = new ArrayList<>();

        @Nullable
        JobRecord job;

        long jobBytes;
    }

    /// The engine does not count this memory, so it is a small share of the heap.
    JobStore() {
        this(Math.clamp(Runtime.getRuntime().maxMemory() / 48, 2 << 20, 32 << 20), MOST_JOBS);
    }

    JobStore(long mostBytes, int mostJobs) {
        this.mostJobs = mostJobs;
        this.mostBytes = mostBytes;
    }

    int mostTasksOfJob() {
        return (int) Math.min(40_000, mostBytes / 2 / TASK_BYTES);
    }

    /// The newest first.
    public synchronized List<JobRecord> jobs() {
        return jobs.descendingMap().values().stream()
                .flatMap(kept -> Stream.ofNullable(kept.job))
                .toList();
    }

    public synchronized Optional<JobRecord> job(long id) {
        return Optional.ofNullable(jobs.get(id)).map(kept -> kept.job);
    }

    /// Those that have ended.
    public synchronized List<TaskRecord> tasks(long job) {
        return jobs.get(job) instanceof Kept kept ? List.copyOf(kept.tasks) : List.of();
    }

    /// The record of a job that has ended is final.
    synchronized void put(JobRecord job) {
        long size = bytes(job);
        Kept kept = jobs.computeIfAbsent(job.id(), _ -> new Kept());
        if (kept.job == null || kept.job.state() == State.RUNNING) {
            bytes += size - kept.jobBytes;
            kept.job = job;
            kept.jobBytes = size;
            evict(job.id());
        }
    }

    synchronized void add(long job, List<TaskRecord> tasks) {
        jobs.computeIfAbsent(job, _ -> new Kept()).tasks.addAll(tasks);
        bytes += (long) TASK_BYTES * tasks.size();
    }

    private void evict(long spared) {
        for (Iterator<Kept> oldest = jobs.values().iterator();
                oldest.hasNext() && (bytes > mostBytes || jobs.size() > mostJobs); ) {
            Kept kept = oldest.next();
            if (kept.job != null && kept.job.state() != State.RUNNING && kept.job.id() != spared) {
                bytes -= kept.jobBytes + (long) TASK_BYTES * kept.tasks.size();
                oldest.remove();
            }
        }
    }

    private static long bytes(JobRecord job) {
        long total = (long) job.sql().length()
                + (job.error() == null ? 0 : job.error().length());
        total += (long) PART_BYTES * (1 + job.stages().size() + job.settings().size() / 4);
        for (List<JobRecord.Operator> operators : List.of(job.operators(), job.planned())) {
            for (JobRecord.Operator operator : operators) {
                total += PART_BYTES;
                for (String detail : operator.details()) {
                    total += detail.length();
                }
            }
        }
        return total;
    }
}
