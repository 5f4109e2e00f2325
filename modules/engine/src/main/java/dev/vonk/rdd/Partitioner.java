package dev.vonk.rdd;

import java.io.Serializable;

/// Says in which partition a key belongs. RDDs whose partitioners are equal are joined without a shuffle.
public abstract class Partitioner implements Serializable {
    private static final long serialVersionUID = 1;

    protected Partitioner() {}

    public abstract int numPartitions();

    /// From 0 up to [#numPartitions].
    public abstract int getPartition(Object key);
}
