package dev.vonk.micro;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/// A primitive array against a native [MemorySegment], as the memory of large operator state.
@State(Scope.Thread)
public class MemoryBenchmark {
    private static final int ACCESSES = 1 << 23;
    private static final int BATCH = 2048;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    public enum Access {
        /// Adds to a slot chosen by a hash, as an aggregation does, in 256 kB.
        RANDOM_IN_CACHE,
        /// The same in 64 MB.
        RANDOM_IN_MEMORY,
        /// Sums 256 kB from start to end.
        SCAN
    }

    public enum Memory {
        ARRAY,
        SEGMENT
    }

    @Param
    public Access access = Access.SCAN;

    @Param
    public Memory memory = Memory.ARRAY;

    private int bits;
    private long[] array = new long[0];
    private MemorySegment segment = MemorySegment.NULL;

    /// Writes to every page, so that the timed part meets no page fault.
    @Setup
    public void allocate() {
        bits = access == Access.RANDOM_IN_MEMORY ? 23 : 15;
        if (memory == Memory.ARRAY) {
            array = new long[1 << bits];
            Arrays.fill(array, 1);
        } else {
            segment = Arena.ofAuto()
                    .allocate((long) Long.BYTES << bits, Long.BYTES)
                    .fill((byte) 1);
        }
    }

    /// Nanoseconds for each access.
    @Benchmark
    @OperationsPerInvocation(ACCESSES)
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.NANOSECONDS)
    @Fork(1)
    @Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
    @Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
    public long warm() {
        return cold();
    }

    /// Eight million accesses in a fresh JVM.
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    @Fork(3)
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public long cold() {
        long total = 0;
        for (int from = 0; from < ACCESSES; from += BATCH) {
            if (access == Access.SCAN) {
                int start = from & (1 << bits) - 1;
                total += memory == Memory.ARRAY ? scanArray(array, start) : scanSegment(segment, start);
            } else {
                total += memory == Memory.ARRAY ? probeArray(array, from, bits) : probeSegment(segment, from, bits);
            }
        }
        return total;
    }

    private static long scanArray(long[] values, int start) {
        long total = 0;
        for (int i = start; i < start + BATCH; i++) {
            total += values[i];
        }
        return total;
    }

    private static long scanSegment(MemorySegment values, int start) {
        long total = 0;
        for (int i = start; i < start + BATCH; i++) {
            total += values.getAtIndex(ValueLayout.JAVA_LONG, i);
        }
        return total;
    }

    private static long probeArray(long[] slots, int firstKey, int bits) {
        for (int key = firstKey; key < firstKey + BATCH; key++) {
            slots[(int) (key * SPREAD >>> -bits)] += key;
        }
        return slots[0];
    }

    private static long probeSegment(MemorySegment slots, int firstKey, int bits) {
        for (int key = firstKey; key < firstKey + BATCH; key++) {
            long slot = key * SPREAD >>> -bits;
            slots.setAtIndex(ValueLayout.JAVA_LONG, slot, slots.getAtIndex(ValueLayout.JAVA_LONG, slot) + key);
        }
        return slots.getAtIndex(ValueLayout.JAVA_LONG, 0);
    }
}
