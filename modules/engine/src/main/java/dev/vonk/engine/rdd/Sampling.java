package dev.vonk.engine.rdd;

import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.functions.random.XorShift;
import dev.vonk.sql.function.Function;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/// Random subsets. What is drawn depends only on the seed, the partition and the order of its records.
public final class Sampling {
    /// Up to this fraction the gaps between the chosen records are drawn, and not a number for each record.
    private static final double SPARSE = 0.4;

    private Sampling() {}

    /// Without replacement, a seed chooses the records that it does in Spark.
    public static <T> Rdd<T> sample(Rdd<T> rdd, boolean withReplacement, double fraction, long seed) {
        if (!(fraction >= 0) || Double.isInfinite(fraction) || (!withReplacement && fraction > 1)) {
            throw RddContext.invalid("The fraction " + fraction + " is below 0, or above 1 without replacement");
        }
        return rdd.transform(true, (partition, records, task) -> {
            Random seeds = new Random(seed);
            long own = seeds.nextLong();
            for (int i = 0; i < partition; i++) {
                own = seeds.nextLong();
            }
            XorShift random = new XorShift(own);
            if (withReplacement) {
                return Iterators.flatMap(
                        records,
                        record -> Collections.nCopies(poisson(fraction, random), record)
                                .iterator(),
                        task);
            } else if (fraction > SPARSE) {
                return Iterators.filter(records, _ -> random.nextDouble() <= fraction);
            }
            long[] gap = {gap(fraction, random)};
            return Iterators.filter(records, _ -> {
                boolean chosen = gap[0] == 0;
                gap[0] = chosen ? gap(fraction, random) : gap[0] - 1;
                return chosen;
            });
        });
    }

    /// Each record as often as its own fraction says.
    public static <T> Rdd<T> stratified(Rdd<T> rdd, boolean withReplacement, Function<T, Double> fractions, long seed) {
        return rdd.transform(true, (partition, records, task) -> {
            XorShift random = new XorShift(seed + partition);
            return Iterators.flatMap(
                    records,
                    record -> {
                        double fraction = fractions.call(record);
                        int times =
                                withReplacement ? poisson(fraction, random) : random.nextDouble() < fraction ? 1 : 0;
                        return Collections.nCopies(times, record).iterator();
                    },
                    task);
        });
    }

    /// The records whose random number lies in `from..to`.
    public static <T> Rdd<T> cell(Rdd<T> rdd, double from, double to, long seed) {
        return rdd.transform(true, (partition, records, _) -> {
            XorShift random = new XorShift(seed + partition);
            return Iterators.filter(records, _ -> {
                double drawn = random.nextDouble();
                return drawn >= from && drawn < to;
            });
        });
    }

    /// Up to `size` records of a partition, each as likely as any other, and how many it has.
    public record Reservoir<T>(List<T> records, long of) {
        public static <T> Reservoir<T> draw(Iterator<T> records, int size, long seed) {
            List<T> kept = new ArrayList<>();
            SplittableRandom random = new SplittableRandom(seed);
            long[] seen = {0};
            records.forEachRemaining(record -> {
                long place = seen[0]++ < size ? -1 : (long) (random.nextDouble() * seen[0]);
                if (place < 0) {
                    kept.add(record);
                } else if (place < size) {
                    kept.set((int) place, record);
                }
            });
            return new Reservoir<>(kept, seen[0]);
        }
    }

    /// Exactly `size` records in random order, or without replacement all if there are fewer.
    public static <T> List<T> take(Rdd<T> rdd, boolean withReplacement, int size, long seed) {
        if (size < 0) {
            throw RddContext.invalid("A sample cannot have " + size + " records");
        }
        List<Long> counts = rdd.run((records, _) -> Iterators.count(records));
        long total = counts.stream().mapToLong(Long::longValue).sum();
        Random random = new Random(seed);
        LongStream drawn = total == 0 ? LongStream.empty() : random.longs(0, total);
        long[] positions = (withReplacement
                        ? drawn.limit(size)
                        : drawn.distinct().limit(Math.min(size, total)))
                .sorted()
                .toArray();
        Attachment<long[]> wanted = new Attachment<>(positions);
        List<T> sample = new ArrayList<>();
        rdd.run((records, task) -> {
                    long position = counts.stream()
                            .limit(task.attempt().partition())
                            .mapToLong(Long::longValue)
                            .sum();
                    long[] all = wanted.value();
                    int next = 0;
                    while (next < all.length && all[next] < position) {
                        next++;
                    }
                    List<T> found = new ArrayList<>();
                    for (; next < all.length && records.hasNext(); position++) {
                        for (T record = records.next(); next < all.length && all[next] == position; next++) {
                            found.add(record);
                        }
                    }
                    return found;
                })
                .forEach(sample::addAll);
        Collections.shuffle(sample, random);
        return sample;
    }

    private static long gap(double fraction, XorShift random) {
        return fraction == 0
                ? Long.MAX_VALUE
                : (long) (Math.log(Math.max(random.nextDouble(), 5e-11)) / Math.log1p(-fraction));
    }

    /// How many arrivals, with exponential waits between them, fall within `mean`.
    private static int poisson(double mean, XorShift random) {
        int count = -1;
        for (double time = 0; time < mean; time -= Math.log1p(-random.nextDouble())) {
            count++;
        }
        return Math.max(0, count);
    }
}
