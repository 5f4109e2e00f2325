package dev.vonk.plan.physical;

import dev.vonk.plan.table.Table;
import java.util.List;

/// A physical plan, the tables that its scans refer to by number, and the means to plan parts of it again.
public record PhysicalQuery(PhysicalPlan root, List<Table> tables, Replanner replanner) {
    /// `newRoot` stands on top of the old one.
    public PhysicalQuery withRoot(PhysicalPlan newRoot) {
        return new PhysicalQuery(newRoot, tables, replanner);
    }
}
