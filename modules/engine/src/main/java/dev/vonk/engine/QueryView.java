package dev.vonk.engine;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.planner.analyzer.Analyzer;
import dev.vonk.planner.analyzer.Catalog;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// A view that SQL defined. It reads the views and files under it as they are at each use, and keeps the settings and
/// the columns that it had when it was created.
record QueryView(String name, Relation query, Settings settings, StructType schema) {
    static QueryView define(String name, Relation query, Settings settings, Catalog catalog) {
        return new QueryView(
                name,
                query,
                settings,
                new Analyzer(catalog).analyze(query, settings).schema());
    }

    LogicalPlan plan(Catalog catalog) {
        LogicalPlan plan = new Analyzer(catalog).analyze(query, settings);
        if (plan.schema().equals(schema)) {
            return plan;
        }
        List<LogicalPlan.Assignment> assignments = new ArrayList<>();
        for (Field field : schema.fields()) {
            Expression value = widened(find(field.name(), plan.output()), field);
            assignments.add(new LogicalPlan.Assignment(Column.fresh(field.name(), value), value));
        }
        return new LogicalPlan.Project(plan, assignments);
    }

    private Column find(String wanted, List<Column> columns) {
        boolean exact = settings.get(Setting.CASE_SENSITIVE);
        List<Column> found = columns.stream()
                .filter(column ->
                        exact ? column.name().equals(wanted) : column.name().equalsIgnoreCase(wanted))
                .toList();
        if (found.size() != 1) {
            throw VonkException.analysis(
                    "INCOMPATIBLE_VIEW_SCHEMA_CHANGE",
                    "The query of the view `" + name + "` now has " + found.size() + " columns named `" + wanted
                            + "`. Create the view again.");
        }
        return found.getFirst();
    }

    private Expression widened(Column column, Field field) {
        Mode mode = Mode.of(settings);
        if (!Coercion.commonType(List.of(column.type(), field.type()), mode).equals(Optional.of(field.type()))) {
            throw VonkException.analysis(
                    "CANNOT_UP_CAST_DATATYPE",
                    "The column `" + field.name() + "` of the view `" + name + "` was "
                            + field.type().sql() + " and is now "
                            + column.type().sql() + ". Create the view again.");
        }
        return Functions.cast(column, field.type(), mode);
    }
}
