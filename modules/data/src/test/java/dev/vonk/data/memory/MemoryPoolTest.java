package dev.vonk.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.memory.Revocable.Rank;
import org.junit.jupiter.api.Test;

class MemoryPoolTest {
    private final MemoryPool root = new MemoryPool(900);

    private final class Holder implements Revocable {
        final MemoryPool pool;

        Holder(Rank rank, long bytes) {
            pool = root.revocable(rank, this);
            assertThat(pool.tryReserve(bytes)).isTrue();
        }

        @Override
        public void revoke(long bytes) {
            pool.release(Math.min(bytes, pool.used()));
        }
    }

    @Test
    void cachesAreGivenUpFirstAndOnlyAsFarAsNeeded() {
        Holder blocks = new Holder(Rank.BLOCKS, 500);
        Holder cache = new Holder(Rank.CACHE, 400);
        MemoryPool operator = root.child();

        assertThat(operator.tryResize(300)).isTrue();
        assertThat(cache.pool.used()).isEqualTo(100);
        assertThat(blocks.pool.used()).isEqualTo(500);

        operator.resize(850);
        assertThat(cache.pool.used()).isZero();
        assertThat(blocks.pool.used()).isEqualTo(50);
        assertThatThrownBy(() -> operator.resize(901)).hasMessageContaining("[UNABLE_TO_ACQUIRE_MEMORY]");
    }

    @Test
    void aHolderTakesOnlyFromThoseBeforeIt() {
        Holder blocks = new Holder(Rank.BLOCKS, 500);
        Holder cache = new Holder(Rank.CACHE, 400);
        assertThat(cache.pool.tryReserve(1)).isFalse();
        assertThat(blocks.pool.tryReserve(400)).isTrue();
        assertThat(cache.pool.used()).isZero();
    }

    @Test
    void aNewcomerFindsRoomAndTheFirstOwnerThenHasToSpill() {
        MemoryPool first = root.child();
        MemoryPool second = root.child();
        assertThat(first.tryResize(601)).isFalse();
        assertThat(first.tryResize(590)).isTrue();
        assertThat(second.tryResize(200)).isTrue();
        assertThat(first.tryResize(591)).isFalse();

        first.resize(0);
        assertThat(second.tryResize(360)).isTrue();
        assertThat(first.tryResize(360)).isTrue();
        assertThat(first.tryResize(361)).isFalse();
        assertThat(second.tryResize(361)).isFalse();
    }

    @Test
    void closingAPoolFreesWhatThePoolsInItHold() {
        MemoryPool query = root.child();
        MemoryPool blocks = query.revocable(Rank.BLOCKS, _ -> {});
        blocks.reserve(300);
        query.child().reserve(300);
        query.close();
        blocks.close();
        assertThat(root.used()).isZero();
        assertThat(root.child().allowance()).isEqualTo(600);
    }
}
