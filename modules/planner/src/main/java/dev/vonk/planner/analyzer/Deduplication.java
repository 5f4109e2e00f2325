package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// DISTINCT and `dropDuplicates`, as groupings.
final class Deduplication {
    private Deduplication() {}

    static Resolved resolve(Relation.Deduplicate deduplicate, Context context) {
        Resolved input = context.resolve(deduplicate.input());
        if (deduplicate.columns().isEmpty()) {
            return distinct(input);
        }
        Set<Column> keys = new LinkedHashSet<>();
        for (String name : deduplicate.columns()) {
            List<Attribute> matches = input.scope().called(name, context.identifiers());
            if (matches.isEmpty()) {
                throw VonkException.analysis(
                        "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES",
                        "There is no column " + Names.quote(name) + " to find duplicates by."
                                + Suggestions.didYouMean(name, input.scope().names()));
            }
            matches.forEach(match -> keys.add(match.column()));
        }
        requireComparable(keys);
        List<Measure> measures = new ArrayList<>();
        Map<Column, Column> firsts = new HashMap<>();
        for (Column column : input.scope().columns()) {
            if (!keys.contains(column)) {
                Column first = Column.fresh(column.name(), column);
                firsts.put(column, first);
                measures.add(new Measure(first, Aggregates.bind("first", List.of(column), context.mode())));
            }
        }
        Scope output = input.scope()
                .withoutHidden()
                .map(each -> each.heldIn(firsts.getOrDefault(each.column(), each.column())));
        LogicalPlan plan = new Aggregate(input.plan(), List.copyOf(keys), List.copyOf(measures));
        return new Resolved(Project.of(plan, output.columns()), output, List.of(input), false, firsts, null);
    }

    static Resolved distinct(Resolved input) {
        List<Column> columns = input.scope().columns();
        requireComparable(columns);
        // A grouping with no keys would make a row of an empty input.
        LogicalPlan plan =
                columns.isEmpty() ? new Limit(input.plan(), 0, 1) : new Aggregate(input.plan(), columns, List.of());
        return new Resolved(plan, input.scope().withoutHidden(), List.of(input));
    }

    static void requireComparable(Collection<Column> columns) {
        for (Column column : columns) {
            Ordering.refuseVariants(
                    column.type(),
                    "UNSUPPORTED_FEATURE.SET_OPERATION_ON_VARIANT_TYPE",
                    "in DISTINCT, UNION, INTERSECT or EXCEPT");
            if (Types.holdsMap(column.type())) {
                throw VonkException.analysis(
                        "UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE",
                        "Rows cannot be compared by " + Names.quote(column.name()) + ", which holds maps.");
            }
        }
    }
}
