package dev.vonk.cluster.carrier;

import dev.vonk.cluster.wire.Wire;
/// What all tasks of a stage are to do, as a record of plain data.

public interface Assignment {
    /// Runs on an executor, and returns the task's report.
    byte[] run(byte[] own, TaskHost host, Wire wire);
}
