package dev.vonk.exec.task;

import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.plan.physical.PhysicalPlan;
import java.util.Map;

/// All that the tasks of a stage need to be told, as plain data.
///
/// @param id also the number of the shuffle that the stage writes, if its root is an exchange
/// @param root a plan with no exchange below its top node
/// @param runtimeFilters those that its scans apply
public record Stage(int id, PhysicalPlan root, Map<Integer, RuntimeFilter> runtimeFilters, int batchSize) {}
