package dev.vonk.engine.catalog;

import dev.vonk.plan.table.Table;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.List;

/// A table in an analysed plan whose files are found anew for each execution: see [StoredTables#open].
public interface LateTable extends Table {
    List<ColumnDefinition> columns();

    /// The files that the table has now, read with the columns that it had when it was looked up.
    Table open();

    @Override
    default List<String> inputFiles() {
        return open().inputFiles();
    }
}
