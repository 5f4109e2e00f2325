package dev.vonk.data.memory;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Revocable.Rank;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A count of the bytes that operators hold. Pools nest: process, query, task, operator.
///
/// An owner that can spill asks with [#tryResize] or [#tryReserve], and one that cannot with [#resize] or [#reserve].
/// Either way, [Revocable] holders make room first. All pools under one root share its lock, which is never held while
/// a holder is asked.
public final class MemoryPool implements AutoCloseable {
    private static final long MEGABYTE = 1 << 20;
    private static final long TRIFLE_BYTES = 256 << 10;
    /// The rest is for what is not counted (working arrays, plans) and for the collector.
    private static final double SHARE_OF_HEAP = 0.5;
    /// An owner that can spill may hold this many times what it leaves free. So one alone gets two thirds, `n`
    /// that compete settle at equal shares of `2 / (2n + 1)`, and something is always left for a newcomer.
    private static final int TIMES_WHAT_IS_LEFT = 2;

    /// The one limit of this process, however many engines it has.
    public static final MemoryPool PROCESS =
            new MemoryPool((long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP));

    private final @Nullable MemoryPool parent;
    private final MemoryPool root;
    private final long limit;
    private final boolean starved;
    private final @Nullable Rank rank;
    /// The root's list, by rank and then oldest first.
    private final List<Holder> holders;

    private long used;
    private long revocable;
    private long peak;
    private long spilled;
    private boolean closed;

    private record Holder(MemoryPool pool, Rank rank, Revocable owner) {}

    public MemoryPool(long limit) {
        this(null, limit, false, null);
    }

    private MemoryPool(@Nullable MemoryPool parent, long limit, boolean starved, @Nullable Rank rank) {
        this.parent = parent;
        this.limit = limit;
        this.starved = starved;
        this.rank = rank;
        root = parent == null ? this : parent.root;
        holders = parent == null ? new ArrayList<>() : parent.holders;
    }

    /// A pool whose bytes count in this one too, until it is closed.
    public MemoryPool child() {
        return new MemoryPool(this, limit, starved, rank);
    }

    /// A child that may take at most this share of the limit.
    public MemoryPool child(double share) {
        return new MemoryPool(this, (long) (limit * share), starved, rank);
    }

    /// A child in which everything that can spill must.
    public MemoryPool starvedChild() {
        return new MemoryPool(this, limit, true, rank);
    }

    /// A child whose bytes others may claim, by asking `owner` to give them up. The owner grows it with
    /// [#tryReserve], shrinks it with [#release], and must close it.
    public MemoryPool revocable(Rank rank, Revocable owner) {
        MemoryPool pool = new MemoryPool(this, limit, starved, rank);
        synchronized (root) {
            holders.add(new Holder(pool, rank, owner));
            holders.sort(Comparator.comparing(Holder::rank));
        }
        return pool;
    }

    /// Counts `bytes` more (or fewer, if negative), or fails if no room can be made for them.
    public void reserve(long bytes) {
        if (!acquire(bytes)) {
            throw VonkException.execution(
                    "UNABLE_TO_ACQUIRE_MEMORY",
                    "The query needs more than the " + limit / MEGABYTE
                            + " MB that operators may use, for something that cannot go to disk."
                            + " Give Vonk more with --memory.",
                    null);
        }
    }

    /// Makes this pool count exactly `bytes`: for an owner that knows its size better than its growth. The bytes
    /// of its children count too, so a pool that is resized should have none.
    public void resize(long bytes) {
        reserve(bytes - used());
    }

    /// Makes this pool count exactly `bytes`, if need be past the limit. This is for the little that an owner
    /// which is spilling cannot work without, so that many queries at once get slower and do not fail.
    public void overdraw(long bytes) {
        long more = bytes - used();
        if (!acquire(more)) {
            synchronized (root) {
                add(more, 0);
            }
        }
    }

    /// Counts `bytes` more, unless the owner should spill or do without instead.
    public boolean tryReserve(long bytes) {
        if (bytes <= 0 || (!starved && (rank != null || used() + bytes <= allowance()))) {
            return acquire(bytes);
        }
        // Spilling so little would take more memory than keeping it.
        boolean trifling = !starved && used() + bytes <= Math.min(TRIFLE_BYTES, limit / 1024);
        if (trifling) {
            overdraw(used() + bytes);
        }
        return trifling;
    }

    /// As [#tryReserve], for an owner that knows its size.
    public boolean tryResize(long bytes) {
        return tryReserve(bytes - used());
    }

    public void release(long bytes) {
        reserve(-bytes);
    }

    /// The largest size that [#tryResize] would grant now.
    public long allowance() {
        synchronized (root) {
            long available = Math.max(0, root.limit - (root.used - root.revocable) + used);
            return starved ? 0 : Math.min(limit, available / (TIMES_WHAT_IS_LEFT + 1) * TIMES_WHAT_IS_LEFT);
        }
    }

    private boolean acquire(long bytes) {
        long lacking = bytes == 0 ? 0 : addOrLack(bytes);
        // Another thread may take what was freed, so the asking goes on for as long as it frees anything.
        for (boolean freed = true; lacking > 0 && freed; ) {
            freed = false;
            for (Holder holder : holdersToAsk()) {
                long before = holder.pool.used();
                if (lacking > 0 && before > 0) {
                    holder.owner.revoke(lacking);
                    freed |= holder.pool.used() < before;
                    lacking = addOrLack(bytes);
                }
            }
        }
        return lacking == 0;
    }

    private List<Holder> holdersToAsk() {
        synchronized (root) {
            return holders.stream()
                    .filter(holder -> rank == null || holder.rank.compareTo(rank) < 0)
                    .toList();
        }
    }

    /// Counts the bytes and returns 0, or returns by how much they would exceed a limit.
    private long addOrLack(long bytes) {
        synchronized (root) {
            long lacking = 0;
            for (MemoryPool pool = this; bytes > 0 && pool != null && !pool.closed; pool = pool.parent) {
                lacking = Math.max(lacking, pool.used + bytes - pool.limit);
            }
            if (lacking == 0) {
                add(bytes, rank == null ? 0 : bytes);
            }
            return lacking;
        }
    }

    private void add(long bytes, long revocableBytes) {
        for (MemoryPool pool = this; pool != null && !pool.closed; pool = pool.parent) {
            pool.used += bytes;
            pool.revocable += revocableBytes;
            pool.peak = Math.max(pool.peak, pool.used);
        }
    }

    /// Notes that the owner wrote `bytes` to disk for want of memory.
    public void noteSpill(long bytes) {
        synchronized (root) {
            for (MemoryPool pool = this; pool != null; pool = pool.parent) {
                pool.spilled += bytes;
            }
        }
    }

    public long limit() {
        return limit;
    }

    public long used() {
        synchronized (root) {
            return used;
        }
    }

    public long peak() {
        synchronized (root) {
            return peak;
        }
    }

    /// The bytes that this pool's owner, and those of the pools in it, have written to disk.
    public long spilled() {
        synchronized (root) {
            return spilled;
        }
    }

    @Override
    public void close() {
        synchronized (root) {
            add(-used, -revocable);
            closed = true;
            if (rank != null) {
                holders.removeIf(holder -> holder.pool == this);
            }
        }
    }
}
