package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Coercion;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.plan.table.RecursiveTable;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// The definitions of a WITH. Each sees those before it, and hides a view or an outer CTE of its name.
final class Ctes {
    private Ctes() {}

    /// `context` with `definitions` in reach.
    static Context define(List<Relation.Cte> definitions, Context context) {
        Set<String> defined = new HashSet<>();
        Context inner = context;
        for (Relation.Cte cte : definitions) {
            if (!defined.add(context.identifiers().key(cte.name()))) {
                throw VonkException.parse("DUPLICATED_CTE_NAMES", "WITH defines " + Names.quote(cte.name()) + " twice.")
                        .at(cte.origin());
            }
            Resolved rows = cte.recursive() ? Resolved.leaf(recursive(cte, inner)) : inner.resolve(cte.query());
            inner = inner.withCte(cte.name(), () -> rows);
        }
        return inner;
    }

    private static LogicalPlan recursive(Relation.Cte cte, Context outer) {
        Context closed = outer.withCte(cte.name(), () -> {
            throw VonkException.analysis(
                    "INVALID_RECURSIVE_CTE",
                    "A recursive CTE is a UNION ALL, of which only the last part reads " + Names.quote(cte.name())
                            + ".");
        });
        Relation body = cte.query() instanceof Relation.ToDf names ? names.input() : cte.query();
        Context context = body instanceof Relation.With with ? define(with.definitions(), closed) : closed;
        body = body instanceof Relation.With with ? with.body() : body;
        String key = outer.identifiers().key(cte.name());
        if (!(body instanceof Relation.SetOperation union && union.operator() == Relation.SetOperator.UNION)
                || !Objects.equals(context.ctes().get(key), closed.ctes().get(key))) {
            return closed.resolve(cte.query()).plan();
        }
        LogicalPlan anchor = context.resolve(
                        cte.query() instanceof Relation.ToDf names
                                ? new Relation.ToDf(union.left(), names.names(), names.origin())
                                : union.left())
                .plan();
        Table previous = new MemoryTable(
                new StructType(anchor.output().stream()
                        .map(column -> column.asNullable().field())
                        .toList()),
                List.of());
        Resolved step =
                context.withCte(cte.name(), () -> Resolved.scan(previous)).resolve(union.right());
        if (!reads(step.plan(), previous)) {
            return closed.resolve(cte.query()).plan();
        }
        if (!union.all()) {
            throw VonkException.analysis(
                            "UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE", "A recursive CTE needs UNION ALL, not UNION.")
                    .at(cte.origin());
        }
        checkPlaces(step.plan(), previous);
        if (!Plans.outerColumns(anchor).isEmpty()
                || !Plans.outerColumns(step.plan()).isEmpty()) {
            throw VonkException.analysis(
                            SubqueryRules.CATEGORY + "ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED",
                            "A recursive CTE cannot use the columns of an outer query.")
                    .at(cte.origin());
        }
        Settings settings = outer.query().settings();
        LogicalPlan rounds = withTypesOf(anchor, step, outer.mode());
        return Scan.of(new RecursiveTable(
                cte.name(),
                SetOperations.widen(Resolved.leaf(anchor), rounds.schema().types(), outer.mode())
                        .plan(),
                rounds,
                previous,
                Objects.requireNonNullElse(cte.levelLimit(), settings.get(Setting.RECURSION_LEVELS)),
                settings.get(Setting.RECURSION_ROWS)));
    }

    /// The anchor fixes the types, so the step's may be narrower but not wider.
    private static LogicalPlan withTypesOf(LogicalPlan anchor, Resolved step, Mode mode) {
        List<DataType> types = anchor.schema().types();
        List<DataType> later = step.plan().schema().types();
        if (types.size() != later.size()) {
            throw VonkException.analysis(
                    "NUM_COLUMNS_MISMATCH",
                    "The parts of a recursive CTE have " + types.size() + " and " + later.size()
                            + " columns, and must have the same number.");
        }
        List<DataType> common = new ArrayList<>();
        for (DataType first : types) {
            DataType next = later.get(common.size());
            common.add(Coercion.commonType(List.of(first, next), mode)
                    .filter(type -> type.sql().equals(first.sql()))
                    .orElseThrow(() -> VonkException.analysis(
                            "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
                            "Column " + (common.size() + 1) + " of a recursive CTE starts as " + first.sql()
                                    + " and goes on as " + next.sql()
                                    + ". Cast the first part to a type that holds both.")));
        }
        return SetOperations.widen(step, common, mode).plan();
    }

    /// A round sees only the rows of the one before, so what needs all rows at once cannot read them.
    private static void checkPlaces(LogicalPlan node, Table previous) {
        List<LogicalPlan> barred = switch (node) {
            case Aggregate aggregate when isDistinct(aggregate) -> List.of();
            case Join join when comparesWholeRows(join) -> List.of();
            case Aggregate _, Window _, Sort _ -> Plans.inputs(node);
            case Join join when join.kind() == JoinKind.FULL -> Plans.inputs(node);
            case Join join
            when join.kind() != JoinKind.INNER -> List.of(join.kind() == JoinKind.RIGHT ? join.left() : join.right());
            default -> List.of();
        };
        if (barred.stream().anyMatch(input -> reads(input, previous))) {
            throw VonkException.analysis(
                    "INVALID_RECURSIVE_REFERENCE.PLACE",
                    "A recursive CTE cannot read itself under an aggregation, a window or a sort, nor on the side of an outer, semi or anti join that may have no match.");
        }
        Plans.inputs(node).forEach(input -> checkPlaces(input, previous));
    }

    private static boolean isDistinct(Aggregate aggregate) {
        LogicalPlan input = aggregate.input();
        return aggregate.measures().isEmpty()
                && input.output().equals(aggregate.keys())
                && (input instanceof Project
                        || input instanceof Union
                        || (input instanceof Join join && comparesWholeRows(join)));
    }

    /// What INTERSECT and EXCEPT become.
    private static boolean comparesWholeRows(Join join) {
        List<Expression> conjuncts = Expressions.conjuncts(join.condition());
        return !join.kind().outputsRight()
                && conjuncts.size() == join.left().output().size()
                && conjuncts.stream()
                        .allMatch(each ->
                                each instanceof Call call && call.function().equals(Call.EQUAL_NULL_SAFE));
    }

    @SuppressWarnings("ReferenceEquality") // Two empty tables of one schema are equal.
    private static boolean reads(LogicalPlan plan, Table table) {
        if (plan instanceof Scan scan) {
            return scan.table() == table
                    || (scan.table() instanceof RecursiveTable inner
                            && (reads(inner.anchor(), table) || reads(inner.step(), table)));
        }
        return Plans.inputs(plan).stream().anyMatch(input -> reads(input, table))
                || Plans.expressions(plan).stream()
                        .anyMatch(each -> Expressions.contains(
                                each, part -> part instanceof Subquery subquery && reads(subquery.query(), table)));
    }
}
