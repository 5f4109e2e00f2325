package dev.vonk.data.memory;

/// A holder of memory that gives it back when others need it: see [MemoryPool#revocable].
public interface Revocable {
    /// Holders are asked in this order. A holder's own growth takes memory only from those before it.
    enum Rank {
        /// What can simply be dropped, and read again from its source.
        CACHE,
        /// Rows that a user asked to keep, which move to disk.
        HELD_ROWS,
        /// Shuffle blocks, which move to disk.
        BLOCKS
    }

    /// Frees about `bytes`, or all that it can, and takes them off its pool. Any thread may call this at any time,
    /// so it must not wait for anything but short locks and its own writes.
    void revoke(long bytes);
}
