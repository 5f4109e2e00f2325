package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.functions.cast.StoreAssignment.Purpose;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.Insert;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Turns the rows of a query into rows of a table: its columns, in its order, with its types.
record InsertColumns(CommandContext context, Entry table) {
    /// @param statics the values that the PARTITION clause gives, by the column's position
    LogicalPlan of(Insert insert, Map<Integer, Expression> statics) {
        SessionCatalog catalog = context.catalog();
        if (insert.byName()) {
            return byName(context.analyze(insert.query()), statics);
        }
        Entries.requireDistinct(insert.columns(), catalog);
        List<Integer> targets = insert.columns().isEmpty()
                ? IntStream.range(0, table.columns().size())
                        .filter(i -> !statics.containsKey(i))
                        .boxed()
                        .toList()
                : insert.columns().stream()
                        .map(name ->
                                Entries.position(table.columns(), name, catalog, "UNRESOLVED_COLUMN.WITH_SUGGESTION"))
                        .toList();
        LogicalPlan rows = new DefaultKeyword(
                        targets.stream().map(table.columns()::get).toList())
                .analyze(insert.query(), context);
        requireCount(targets.size(), rows);
        return fit(
                rows, targets, statics, insert.columns().isEmpty() ? Purpose.WRITE_BY_POSITION : Purpose.WRITE_BY_NAME);
    }

    LogicalPlan byName(LogicalPlan rows, Map<Integer, Expression> statics) {
        List<Integer> targets = new ArrayList<>();
        for (Column column : rows.output()) {
            int position = Entries.position(
                    table.columns(), column.name(), context.catalog(), "INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_COLUMNS");
            if (targets.contains(position)) {
                throw analysis(
                        "INCOMPATIBLE_DATA_FOR_TABLE.AMBIGUOUS_COLUMN_NAME",
                        "The query has two columns called " + quote(column.name()) + ".");
            }
            targets.add(position);
        }
        return fit(rows, targets, statics, Purpose.WRITE_BY_NAME);
    }

    static void requireCount(int wanted, LogicalPlan rows) {
        int given = rows.output().size();
        if (given != wanted) {
            throw analysis(
                    "INSERT_COLUMN_ARITY_MISMATCH." + (given > wanted ? "TOO_MANY" : "NOT_ENOUGH") + "_DATA_COLUMNS",
                    "The insert has " + wanted + " columns to fill, and its query gives " + given + ".");
        }
    }

    /// @param targets the table's column for each of the query's
    private LogicalPlan fit(
            LogicalPlan rows, List<Integer> targets, Map<Integer, Expression> statics, Purpose purpose) {
        Settings settings = context.settings();
        StoreAssignment assignment =
                new StoreAssignment(purpose, settings.get(Setting.STORE_POLICY), settings.get(Setting.TIME_ZONE));
        List<Column> given = rows.output();
        List<Assignment> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            int source = targets.indexOf(columns.size());
            Expression value = statics.get(columns.size());
            if (value != null && source >= 0) {
                throw analysis(
                        "STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST",
                        "The PARTITION clause gives " + quote(column.name()) + " its value already.");
            } else if (value == null) {
                value = source >= 0
                        ? given.get(source)
                        : DefaultValues.resolve(DefaultValues.of(column), context.catalog(), settings);
            }
            columns.add(new Assignment(
                    Column.fresh(column.name(), column.type().type(), true),
                    assignment.bind(value, column.type(), column.name())));
        }
        return new Project(rows, columns);
    }
}
