package dev.vonk.exec.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RuntimeFilterTest {
    @Test
    void fewKeysFarApartRuleOutTheSplitsBetweenThem() {
        long[] keys = {7L << 40, -3L << 40, 5, 5, 2L << 40};
        RuntimeFilter filter =
                RuntimeFilter.of(SimpleType.LONG, new LongVector(keys, null, keys.length), Selection.all(keys.length));
        long[] bounds = Arrays.stream(keys)
                .flatMap(key -> Arrays.stream(new long[] {key - 1, key, key + 1}))
                .toArray();
        for (long least : bounds) {
            for (long greatest : bounds) {
                if (least <= greatest) {
                    assertThat(filter.mayMatch(new ColumnStatistics(least, greatest, 10, 0, -1)))
                            .isEqualTo(Arrays.stream(keys).anyMatch(key -> key >= least && key <= greatest));
                }
            }
        }
    }
}
