package dev.vonk.plan.physical;

import dev.vonk.plan.table.Table;
import java.util.List;

/// A physical plan, and the tables that its scans refer to by number.
public record PhysicalQuery(PhysicalPlan root, List<Table> tables) {}
