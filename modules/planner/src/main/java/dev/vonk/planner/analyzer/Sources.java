package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// The leaves that are found by name: CTEs, views, tables and files.
final class Sources {
    private Sources() {}

    static Resolved named(Relation.Named named, Context context) {
        Catalog catalog = context.query().catalog();
        List<String> name = named.name();
        try {
            Supplier<Resolved> cte =
                    name.size() == 1 ? context.ctes().get(context.identifiers().key(name.getFirst())) : null;
            boolean plain = named.options().isEmpty() && named.time() == null;
            if (cte != null && !plain) {
                throw VonkException.analysis(
                        "UNSUPPORTED_FEATURE.TIME_TRAVEL", "A CTE takes neither AS OF nor options.");
            } else if (cte != null) {
                Resolved defined = cte.get();
                LogicalPlan copy = new FreshColumns().copy(defined.plan());
                return new Resolved(copy, defined.scope().movedTo(copy.output()), List.of()).qualifiedAs(name);
            }
            Optional<Catalog.Source> source =
                    plain ? context.query().relation(name) : catalog.relation(name, named.options(), named.time());
            if (source.isPresent()) {
                return Resolved.leaf(new FreshColumns().copy(source.get().plan()))
                        .qualifiedAs(source.get().name());
            }
            if (name.size() == 2 && catalog.isFormat(name.getFirst()) && named.time() == null) {
                return context.resolve(
                        new Relation.Read(name.getFirst(), List.of(name.getLast()), named.options(), null));
            }
        } catch (VonkException e) {
            throw e.at(named.origin());
        }
        List<String> candidates = Stream.concat(context.ctes().keySet().stream(), catalog.relationNames().stream())
                .toList();
        throw Catalog.notFound(name, candidates).at(named.origin());
    }
}
