package dev.vonk.engine.catalog;

import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A table in an analysed plan whose files are found anew for each execution: see [StoredTables#open].
public abstract class LateTable implements Table {
    private @Nullable Table opened;

    public abstract List<ColumnDefinition> columns();

    /// The files that the table has now, read with the columns that it had when it was looked up.
    public abstract Table open();

    @Override
    public List<String> inputFiles() {
        return open().inputFiles();
    }

    @Override
    public long estimatedRows() {
        return files().estimatedRows();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return files().statistics(field);
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        return files().splits(pruner);
    }

    /// The files as they were when somebody first asked, outside an execution.
    protected final synchronized Table files() {
        if (opened == null) {
            opened = open();
        }
        return opened;
    }
}
