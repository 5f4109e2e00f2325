package dev.vonk.data.memory;

import dev.vonk.data.error.VonkException;

/// A count of the bytes that operators hold. Pools nest: process, job, task, operator.
public final class MemoryPool implements AutoCloseable {
    private static final long MEGABYTE = 1 << 20;

    private final long limit;
    private final MemoryPool parent;
    private long used;
    private long peak;
    private boolean closed;

    public MemoryPool(long limit) {
        this.limit = limit;
        this.parent = this;
    }

    private MemoryPool(MemoryPool parent, long limit) {
        this.limit = limit;
        this.parent = parent;
    }

    /// A pool whose bytes count in this one too, until it is closed.
    public MemoryPool child() {
        return new MemoryPool(this, limit);
    }

    /// A child that may take at most this share of the limit.
    public MemoryPool child(double share) {
        return new MemoryPool(this, (long) (limit * share));
    }

    /// Counts `bytes` more (or fewer, if negative), or fails if this pool or one around it would then be past its
    /// limit.
    public synchronized void reserve(long bytes) {
        if (closed) {
            return;
        }
        if (bytes > 0 && used + bytes > limit) {
            throw VonkException.execution(
                    "UNABLE_TO_ACQUIRE_MEMORY",
                    "The query needs more than the " + limit / MEGABYTE
                            + " MB that operators may use. Give Vonk more with --memory.",
                    null);
        }
        if (parent != this) {
            parent.reserve(bytes);
        }
        used += bytes;
        peak = Math.max(peak, used);
    }

    /// Makes this pool count exactly `bytes`: for an owner that knows its size better than its growth.
    public synchronized void resize(long bytes) {
        if (bytes != used) {
            reserve(bytes - used);
        }
    }

    public synchronized long used() {
        return used;
    }

    public synchronized long peak() {
        return peak;
    }

    @Override
    public synchronized void close() {
        resize(0);
        closed = true;
    }
}
