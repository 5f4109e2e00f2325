package dev.vonk.planner.analyzer;

import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.table.KeptTable;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.syntax.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Where in its query a relation stands.
///
/// @param ctes the CTEs in reach, by [Identifiers#key]
/// @param outer in a subquery, the expression around it. As in Spark, correlation reaches out one level.
record Context(
        Query query,
        Map<String, Supplier<Resolved>> ctes,
        @Nullable Correlation outer) {
    static Context of(Query query) {
        return new Context(query, Map.of(), null);
    }

    Resolved resolve(Relation relation) {
        if (relation instanceof Relation.Tagged) {
            return byKind(relation);
        }
        query.descend();
        try {
            return byKind(relation);
        } finally {
            query.ascend();
        }
    }

    private Resolved byKind(Relation relation) {
        return switch (relation) {
            case Relation.Tagged tagged -> dataFrame(tagged);
            case Relation.With with -> Ctes.define(with.definitions(), this).resolve(with.body());
            case Relation.Pinned pinned -> {
                // A CTE hides a view of its name, so that is what each becomes.
                Context within = this;
                for (var view : ((KeptViews) pinned.views()).gone().entrySet()) {
                    within = within.withCte(
                            view.getKey(), () -> Resolved.leaf(view.getValue().get()));
                }
                yield within.resolve(pinned.input());
            }
            case Relation.Named named -> Sources.named(named, this);
            case Relation.Read read -> Resolved.scan(query.open(read));
            case Relation.Range range -> TableFunctions.range(range, this);
            case Relation.TableFunction function -> TableFunctions.resolve(function, this);
            case Relation.PythonTable table -> PythonTables.resolve(table.function(), table.arguments(), this);
            case Relation.PythonMap map -> PythonFrames.map(map, this);
            case Relation.PythonCogroup cogroup -> PythonFrames.cogroup(cogroup, this);
            case Relation.UserRows rows -> BatchCalls.rows(rows, this);
            case Relation.LateralView view -> Generation.lateralView(view, this);
            case Relation.OneRow _ -> Resolved.scan(MemoryTable.ONE_ROW);
            case Relation.Held held -> Resolved.scan(new KeptTable(held.schema(), held.rows()));
            case Relation.Verb verb -> FrameVerbs.resolve(verb, this);
            case Relation.Local local -> LocalRows.local(local, this);
            case Relation.InlineTable table -> LocalRows.inline(table, this);
            case Relation.Select select -> QueryBlock.select(select, this);
            case Relation.Project project -> QueryBlock.project(project, this);
            case Relation.Aggregate aggregate -> QueryBlock.aggregate(aggregate, null, List.of(), this);
            case Relation.Pivot pivot -> Pivots.resolve(pivot, this);
            case Relation.Unpivot unpivot -> Unpivots.resolve(unpivot, this);
            case Relation.Piped piped -> Pipes.resolve(piped, this);
            case Relation.Sample sample -> Samples.resolve(sample, this);
            case Relation.Hinted hint -> Hints.resolve(hint, this);
            case Relation.Lateral lateral -> resolve(lateral.input());
            case Relation.Filter filter -> Filters.filter(filter, this);
            case Relation.Sort sort -> Ordering.sort(sort, this);
            case Relation.Limit limit -> Ordering.limit(limit, this);
            case Relation.Offset offset -> Ordering.offset(offset, this);
            case Relation.Join join -> Joins.join(join, this);
            case Relation.SetOperation operation -> SetOperations.resolve(operation, this);
            case Relation.Deduplicate deduplicate -> Deduplication.resolve(deduplicate, this);
            case Relation.Aliased aliased -> resolve(aliased.input()).qualifiedAs(aliased.alias());
            case Relation.ToDf names -> ColumnVerbs.toDf(names, this);
            case Relation.WithColumns columns -> ColumnVerbs.withColumns(columns, this);
            case Relation.RenameColumns renames -> ColumnVerbs.rename(renames, this);
            case Relation.Drop drop -> ColumnVerbs.drop(drop, this);
            case Relation.Repartition repartition -> Partitioning.repartition(repartition, this);
            case Relation.Coalesce coalesce -> Partitioning.coalesce(coalesce, this);
        };
    }

    Context within(@Nullable Correlation correlation) {
        return new Context(query, ctes, correlation);
    }

    Mode mode() {
        return query.mode();
    }

    Identifiers identifiers() {
        return query.identifiers();
    }

    Expression extract(Expression base, Expression key) {
        return Functions.extract(base, key, identifiers() == Identifiers.EXACT, mode());
    }

    private Resolved dataFrame(Relation.Tagged tagged) {
        // A CTE or an outer query could give the names inside another meaning than they had before.
        Resolved known = ctes.isEmpty() && outer == null ? query.recent().recall(tagged) : null;
        return known != null ? known : resolve(tagged.input()).tagged(tagged.planId());
    }

    /// `definition` is asked at each use of the name.
    Context withCte(String name, Supplier<Resolved> definition) {
        Map<String, Supplier<Resolved>> inReach = new HashMap<>(ctes);
        inReach.put(identifiers().key(name), definition);
        return new Context(query, inReach, outer);
    }
}
