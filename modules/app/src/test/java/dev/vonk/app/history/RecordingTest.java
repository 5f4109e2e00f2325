package dev.vonk.app.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.app.history.JobRecord.Operator;
import dev.vonk.app.history.JobRecord.Stage;
import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.engine.events.Event;
import dev.vonk.engine.events.Events;
import dev.vonk.engine.events.JobTrace;
import dev.vonk.exec.task.TaskAmounts;
import dev.vonk.rdd.JavaPairRDD;
import dev.vonk.rdd.JavaSparkContext;
import dev.vonk.rdd.TaskContext;
import dev.vonk.rdd.Tuple2;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecordingTest {
    private final Engine engine = new Engine(Settings.DEFAULTS.with("spark.eventLog.enabled", "false"));
    private final Session session = engine.newSession();
    private final Recorder recorder = new Recorder(engine, "test", false);

    RecordingTest() {
        recorder.listen();
    }

    @AfterEach
    void close() {
        session.close();
        engine.close();
    }

    private void run(String sql) {
        var _ = session.collect((Relation) session.parse(sql), new Job());
    }

    private JobRecord latest() {
        recorder.refresh();
        return recorder.jobs().jobs().getFirst();
    }

    @Test
    void whatOneStageWritesTheNextReads() {
        run("SELECT /*+ REPARTITION(5) */ id, string(id) FROM range(10000)");
        List<Stage> stages = latest().stages();
        TaskAmounts map = stages.getFirst().work().amounts();
        TaskAmounts reduce = stages.getLast().work().amounts();
        assertThat(stages.getLast().inputs()).containsExactly(stages.getFirst().id());
        assertThat(List.of(map.inputRows(), map.shuffleWriteRows(), reduce.shuffleReadRows()))
                .containsOnly(10_000L);
        assertThat(reduce.shuffleReadBytes()).isBetween(map.shuffleWriteBytes() - 100, map.shuffleWriteBytes());
        assertThat(map.shuffleWriteBytes()).isGreaterThan(80_000);
    }

    @Test
    void spillIsCounted() {
        session.set("spark.vonk.memory.forceSpill", "true");
        run("SELECT id % 5000, count(*) FROM range(20000) GROUP BY 1");
        assertThat(latest().stages()).anyMatch(stage -> stage.work().amounts().spilledBytes() > 0);
    }

    @Test
    void aPlanThatChangedIsKeptAsItWasToo() {
        run("SELECT count(*) FROM range(100000) a JOIN (SELECT id FROM range(1000) WHERE hash(id) = 0) b USING (id)");
        JobRecord job = latest();
        assertThat(job.decisions()).isNotEmpty();
        assertThat(job.planned()).extracting(Operator::name).contains("BroadcastHashJoin");
        assertThat(job.operators()).extracting(Operator::name).doesNotContain("BroadcastHashJoin");
    }

    @Test
    void onlyTheTaskThatFailedIsBlamed() {
        assertThatThrownBy(() -> run("SELECT sum(1 / (id - 5)) FROM range(0, 100000000000, 1, 2)"))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        JobRecord job = latest();
        assertThat(job.error()).contains("DIVIDE_BY_ZERO");
        assertThat(job.stages()).singleElement().satisfies(stage -> {
            assertThat(stage.state()).isEqualTo(State.FAILED);
            assertThat(stage.work().failed()).isOne();
            assertThat(stage.work().running()).isZero();
        });
    }

    @Test
    void anRddJobHasItsStagesItsRetriesAndItsCache() {
        JavaSparkContext context = new JavaSparkContext(session.rdds(), () -> {});
        JavaPairRDD<Integer, Integer> sums = context.parallelize(List.of(1, 2, 3, 4, 5, 6), 3)
                .mapToPair(number -> {
                    if (number == 1 && Objects.requireNonNull(TaskContext.get()).attemptNumber() == 0) {
                        throw new IllegalStateException("not yet");
                    }
                    return new Tuple2<>(number % 2, number);
                })
                .reduceByKey(Integer::sum, 2)
                .cache();
        assertThat(sums.count()).isEqualTo(2);
        JobRecord first = latest();
        assertThat(first.state()).isEqualTo(State.SUCCEEDED);
        assertThat(first.stages()).extracting(Stage::name).containsExactly("parallelize → mapToPair", "reduceByKey");
        assertThat(first.stages().getLast().inputs())
                .containsExactly(first.stages().getFirst().id());
        assertThat(first.stages().getLast().work().amounts().shuffleReadRows()).isEqualTo(6);
        assertThat(recorder.jobs().tasks(first.id()))
                .filteredOn(task -> task.state() == State.FAILED)
                .singleElement()
                .satisfies(task -> assertThat(task.error()).contains("not yet"));

        assertThat(sums.count()).isEqualTo(2);
        assertThat(latest().operators().getFirst().name()).isEqualTo("Skipped stage");
        assertThat(recorder.status().cached()).singleElement().satisfies(rdd -> {
            assertThat(List.of(rdd.hits(), rdd.misses(), (long) rdd.cachedPartitions()))
                    .containsOnly(2L);
            assertThat(rdd.bytes()).isPositive();
        });
        sums.unpersist();
        assertThat(recorder.status().cached()).isEmpty();
    }

    @Test
    void ofTooManyTasksAllAreCountedAndTheSlowestIsKept() {
        engine.events().executorAdded("7", "far", 4, 0);
        JobTrace trace = new JobTrace(engine.events(), () -> {});
        trace.started(Event.Label.NONE, Settings.DEFAULTS, null);
        trace.stageStarted(0, 30_000, List::of);
        long now = Events.now();
        for (int partition = 0; partition < 30_000; partition++) {
            trace.taskStarted(now, 0, partition, 0, "7")
                    .ended(now + (partition == 29_000 ? 900 : 10), TaskAmounts.NONE, null);
        }
        trace.ended(null);
        assertThat(latest().stages().getFirst().work().succeeded()).isEqualTo(30_000);
        assertThat(recorder.jobs().tasks(trace.id()))
                .hasSizeLessThan(11_000)
                .anyMatch(task -> task.partition() == 29_000);
        assertThat(recorder.status().executors().getLast().work().succeeded()).isEqualTo(30_000);
    }

    @Test
    void oldJobsMakeRoomButRunningOnesStay() {
        JobTrace running = new JobTrace(engine.events(), () -> {});
        running.started(Event.Label.NONE, Settings.DEFAULTS, null);
        recorder.refresh();
        for (int job = 0; job < 1500; job++) {
            session.reportFailure(new Job(), new IllegalStateException());
        }
        assertThat(latest().id()).isEqualTo(1500);
        assertThat(recorder.jobs().jobs())
                .hasSize(1000)
                .last()
                .extracting(JobRecord::id)
                .isEqualTo(running.id());
        assertThat(recorder.status().jobs()).containsEntry(State.FAILED, 1500L);
    }
}
