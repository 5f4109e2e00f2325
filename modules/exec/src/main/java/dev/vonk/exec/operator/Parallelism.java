package dev.vonk.exec.operator;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/// Threads for work that is shared by tasks and so belongs to none, such as building a broadcast join's table.
public interface Parallelism {
    Parallelism NONE = new Parallelism() {
        @Override
        public int threads() {
            return 1;
        }

        @Override
        public void forEach(int count, IntConsumer body) {
            IntStream.range(0, count).forEach(body);
        }
    };

    int threads();

    /// Runs `body` for each number below `count`, started in order, and returns when all have ended.
    void forEach(int count, IntConsumer body);

    /// Cuts `0..size` into a range for each thread, or fewer where starting a thread would cost more than it
    /// saves.
    static void forRanges(Parallelism parallelism, int size, RangeBody body) {
        int ranges = Math.clamp(size >> 15, 1, parallelism.threads());
        parallelism.forEach(ranges, i -> body.run((int) ((long) size * i / ranges), (int) (size * (i + 1L) / ranges)));
    }

    interface RangeBody {
        void run(int from, int to);
    }
}
