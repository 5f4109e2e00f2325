package dev.vonk.plan.table;

import dev.vonk.plan.expression.Expression;
import java.util.List;

/// A table that another engine holds, and that can therefore leave rows out before they travel.
public interface QueriedTable extends Table {
    /// A table with the same columns that has at least the rows which meet all `conditions`, or the first `rows`
    /// of them in each partition. The plan still applies both.
    ///
    /// @param conditions whose [Expression.Input]s are this table's fields
    /// @param rows -1 for all
    Table narrowed(List<Expression> conditions, long rows);
}
