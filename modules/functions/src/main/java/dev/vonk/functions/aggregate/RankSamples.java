package dev.vonk.functions.aggregate;

import java.nio.ByteBuffer;
import java.util.Arrays;

/// Greenwald and Khanna's summary of a distribution: some of its values in order, each with bounds on its rank.
/// Samples are inserted, merged and dropped by the same rules as in Spark, so equal input gives equal answers.
final class RankSamples {
    private final double[] values;
    /// How much higher a sample's least possible rank is than that of the sample before it.
    private final long[] gaps;
    /// How much higher its rank may be than that.
    private final long[] doubts;
    private int size;
    /// The number of values that the samples stand for.
    private long count;

    RankSamples(int capacity) {
        values = new double[capacity];
        gaps = new long[capacity];
        doubts = new long[capacity];
    }

    int size() {
        return size;
    }

    long bytes() {
        return 24L * values.length;
    }

    private void append(double value, long gap, long doubt) {
        values[size] = value;
        gaps[size] = gap;
        doubts[size++] = doubt;
        count += gap;
    }

    private void append(RankSamples source, int position, long moreDoubt) {
        append(source.values[position], source.gaps[position], source.doubts[position] + moreDoubt);
    }

    /// These samples and `more[0..length)`, which gets sorted.
    RankSamples with(double[] more, int length, double error) {
        Arrays.sort(more, 0, length);
        RankSamples all = new RankSamples(size + length);
        int next = 0;
        for (int i = 0; i < length; i++) {
            while (next < size && Double.compare(values[next], more[i]) <= 0) {
                all.append(this, next++, 0);
            }
            boolean atAnEnd = all.size == 0 || (next == size && i == length - 1);
            all.append(more[i], 1, atAnEnd ? 0 : (long) (2 * error * (double) (count + i + 1)));
        }
        while (next < size) {
            all.append(this, next++, 0);
        }
        return all;
    }

    RankSamples merged(RankSamples other, double error) {
        if (size == 0 || other.size == 0) {
            return size == 0 ? other : this;
        }
        RankSamples all = new RankSamples(size + other.size);
        int mine = 0;
        int theirs = 0;
        while (mine < size || theirs < other.size) {
            if (theirs == other.size || (mine < size && Double.compare(values[mine], other.values[theirs]) < 0)) {
                all.append(this, mine++, other.doubtAmong(theirs, error));
            } else {
                all.append(other, theirs++, doubtAmong(mine, error));
            }
        }
        return all.thinned(error);
    }

    /// The doubt about the rank of a foreign value that falls just before the sample at `position`.
    private long doubtAmong(int position, double error) {
        return position == 0 || position == size ? 0 : (long) (2 * error * (double) count);
    }

    /// Without the samples that the next one can stand for within the error. The least and the greatest stay.
    RankSamples thinned(double error) {
        double limit = 2 * error * (double) count;
        long[] widened = Arrays.copyOf(gaps, size);
        int kept = size;
        for (int i = size - 2, next = size - 1; i >= 1; i--) {
            if ((double) (widened[i] + widened[next] + doubts[next]) < limit) {
                widened[next] += widened[i];
                widened[i] = 0;
                kept--;
            } else {
                next = i;
            }
        }
        RankSamples thin = new RankSamples(kept);
        for (int i = 0; i < size; i++) {
            if (widened[i] > 0) {
                thin.append(values[i], widened[i], doubts[i]);
            }
        }
        return thin;
    }

    double percentile(double fraction, double error) {
        if (fraction <= error || fraction >= 1 - error) {
            return values[fraction <= error ? 0 : size - 1];
        }
        long tolerance = 0;
        for (int i = 0; i < size; i++) {
            tolerance = Math.max(tolerance, (gaps[i] + doubts[i]) / 2);
        }
        long rank = (long) Math.ceil(fraction * (double) count);
        long leastRank = 0;
        for (int i = 0; i < size; i++) {
            leastRank += gaps[i];
            if (leastRank + doubts[i] - tolerance <= rank && rank <= leastRank + tolerance) {
                return values[i];
            }
        }
        return values[size - 1];
    }

    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(24 * size);
        for (int i = 0; i < size; i++) {
            bytes.putDouble(values[i]).putLong(gaps[i]).putLong(doubts[i]);
        }
        return bytes.array();
    }

    static RankSamples of(byte[] state) {
        RankSamples samples = new RankSamples(state.length / 24);
        ByteBuffer bytes = ByteBuffer.wrap(state);
        while (bytes.hasRemaining()) {
            samples.append(bytes.getDouble(), bytes.getLong(), bytes.getLong());
        }
        return samples;
    }
}
