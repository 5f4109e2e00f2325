package dev.vonk.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RanksTest {
    @Property(tries = 40, seed = "1")
    void manyKeysAreSplitAtTheTarget(@ForAll Random random, @ForAll boolean presorted) {
        long[] keys = random.longs(20_000 + random.nextInt(40_000), 0, 1L << 1 + random.nextInt(30))
                .toArray();
        long[] sorted = Arrays.stream(keys).sorted().toArray();
        keys = presorted ? sorted.clone() : keys;
        int target = Math.clamp(random.nextInt(-9_000, keys.length + 9_000), 0, keys.length - 1);
        Ranks.select(keys, 0, keys.length, target);
        Arrays.sort(keys, 0, target);
        Arrays.sort(keys, target + 1, keys.length);
        assertThat(Arrays.mismatch(keys, sorted)).isEqualTo(-1);
    }
}
