package dev.vonk.cluster.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.engine.scheduler.Backend;
import dev.vonk.exec.task.Pipeline;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.table.RangeTable;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class BundlingTest {
    private static final Pipeline SCAN = new Pipeline(new PhysicalPlan.Empty(List.of()), List.of());

    private static List<List<Work>> tasks(List<Long> rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(at -> List.<Work>of(new Work.ReadSplit(new RangeTable.Slice(at, 1, rows.get(at)))))
                .toList();
    }

    private static List<Bundle> bundles(List<List<Work>> tasks, int slots, boolean interchangeable) {
        return new Bundling(slots, _ -> {
                    throw new AssertionError("a scan reads no shuffle");
                })
                .of(new Backend.TaskSet(0, 7, tasks, interchangeable), SCAN);
    }

    @Property(seed = "9", tries = 300)
    void allWorkRunsOnceAndInOrderAndNoSlotIsIdle(
            @ForAll List<@LongRange(max = 40_000_000) Long> rows,
            @ForAll @IntRange(min = 1, max = 20) int slots,
            @ForAll boolean interchangeable) {
        List<List<Work>> tasks = tasks(rows);
        List<Bundle> bundles = bundles(tasks, slots, interchangeable);
        assertThat(bundles.stream().flatMap(Bundle::work))
                .isEqualTo(tasks.stream().flatMap(List::stream).toList());
        assertThat(bundles.size()).isBetween(Math.min(slots, tasks.size()), tasks.size());
        int partition = 7;
        for (Bundle bundle : bundles) {
            assertThat(bundle.firstPartition()).isEqualTo(partition);
            partition = bundle.endPartition();
        }
        assertThat(partition).isEqualTo(7 + (interchangeable ? bundles.size() : tasks.size()));
    }

    @Test
    void laterRoundsAreSmaller() {
        assertThat(bundles(tasks(Collections.nCopies(100, 500_000L)), 2, false))
                .extracting(bundle -> bundle.tasks().size())
                .containsExactly(20, 20, 15, 15, 10, 10, 5, 5);
    }
}
