package dev.vonk.engine.delta.rows;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.schema.SchemaMerge;
import dev.vonk.delta.schema.SchemaRules;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.planner.explain.ExpressionText;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.RowChange.Action;
import dev.vonk.syntax.RowChange.Match;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Resolves the WHEN clauses of a MERGE. With schema evolution, it first gives the table the source's columns and
/// members that they assign.
final class MergeClauses {
    /// @param row null for DELETE
    record Clause(
            Match match, Expression condition, @Nullable NewRow row) {
        boolean isUnconditional() {
            return condition.equals(Expression.Literal.TRUE);
        }

        /// For the table's history.
        Json describe() {
            return new Json()
                    .set("predicate", isUnconditional() ? null : ExpressionText.of(condition))
                    .set(
                            "actionType",
                            row == null ? "delete" : match == Match.NOT_MATCHED_BY_TARGET ? "insert" : "update");
        }
    }

    private final RowChange.Merge merge;
    private final Target target;
    private final RowScope source;
    private final boolean evolves;

    MergeClauses(RowChange.Merge merge, Target target, RowScope source) {
        this.merge = merge;
        this.target = target;
        this.source = source;
        evolves = merge.evolvesSchema()
                || target.change().options().flag(false, "spark.databricks.delta.schema.autoMerge.enabled");
    }

    Expression on() {
        return condition(merge.condition(), target.scope().and(source));
    }

    List<Clause> resolve() {
        if (merge.clauses().isEmpty()) {
            throw analysis("DELTA_MERGE_MISSING_WHEN", "A MERGE needs at least one WHEN clause.");
        }
        merge.unreachable().ifPresent(match -> {
            String kind = match == Match.NOT_MATCHED_BY_TARGET ? "NOT_MATCHED" : match.name();
            throw analysis("DELTA_NON_LAST_" + kind + "_CLAUSE_OMIT_CONDITION", RowChange.Merge.UNREACHABLE);
        });
        if (evolves) {
            evolve();
        }
        return merge.clauses().stream().map(this::resolve).toList();
    }

    private Clause resolve(RowChange.Clause clause) {
        RowScope scope = switch (clause.match()) {
            case MATCHED -> target.scope().and(source);
            case NOT_MATCHED_BY_TARGET -> source;
            case NOT_MATCHED_BY_SOURCE -> target.scope();
        };
        Expression condition = condition(clause.condition(), scope);
        if (clause.action() == Action.DELETE) {
            return new Clause(clause.match(), condition, null);
        }
        NewRow row = new NewRow(target, clause.match() != Match.NOT_MATCHED_BY_TARGET, evolves);
        if (takesAll(clause)) {
            for (Field field : target.change().metadata().schema().fields()) {
                Expr name = new Expr.Name(List.of(field.name()), null, null);
                boolean optional = evolves || Fields.has(field, Fields.GENERATION);
                if (!optional || !source.path(name).isEmpty()) {
                    inTerms(() -> row.takeOver(field.name(), target.resolve(name, source)));
                }
            }
        }
        for (RowChange.Assignment assignment : clause.assignments()) {
            List<String> path = path(assignment.column());
            if (clause.action() == Action.INSERT && path.size() > 1) {
                throw analysis(
                        "DELTA_UNSUPPORTED_NESTED_FIELD_IN_OPERATION",
                        "The INSERT of a MERGE takes whole columns, and no members.");
            }
            inTerms(() -> row.assign(path, assignment.value(), scope));
        }
        return new Clause(clause.match(), condition, row);
    }

    private Expression condition(@Nullable Expr expr, RowScope scope) {
        Expression condition;
        try {
            condition = target.condition(expr, scope);
        } catch (VonkException e) {
            throw asDeltaNamesIt(e);
        }
        if (Expressions.isVolatile(condition)) {
            throw analysis(
                    "DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED",
                    "The conditions of a MERGE must be deterministic. Compute the value in the source.");
        }
        return condition;
    }

    private List<String> path(Expr column) {
        List<String> path = target.scope().path(column);
        if (path.isEmpty() && evolves) {
            path = source.path(column);
        }
        if (path.isEmpty()) {
            inTerms(() -> NewRow.path(column, target));
        }
        return path;
    }

    private void evolve() {
        List<List<String>> paths = new ArrayList<>();
        for (RowChange.Clause clause : merge.clauses()) {
            if (takesAll(clause)) {
                paths.add(List.of());
            }
            clause.assignments().forEach(assignment -> paths.add(path(assignment.column())));
        }
        Metadata metadata = target.change().metadata();
        boolean widening = TableProperty.TYPE_WIDENING.of(metadata);
        StructType offered =
                SchemaRules.requireDistinct(assigned(source.plans().getFirst().schema(), paths));
        StructType merged = new SchemaMerge(widening, widening, true).merge(metadata.schema(), offered);
        if (!merged.equals(metadata.schema())) {
            target.change().transaction().updateMetadata(metadata.withSchema(merged));
        }
    }

    /// The parts of a struct that the paths lead to. An empty path means all of it.
    private static StructType assigned(StructType struct, List<List<String>> paths) {
        if (paths.contains(List.<String>of())) {
            return struct;
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
            List<List<String>> within = paths.stream()
                    .filter(path -> path.getFirst().equalsIgnoreCase(field.name()))
                    .map(path -> path.subList(1, path.size()))
                    .toList();
            if (!within.isEmpty()) {
                fields.add(
                        field.type() instanceof StructType inner
                                ? Fields.withType(field, assigned(inner, within))
                                : field);
            }
        }
        return new StructType(fields);
    }

    private static boolean takesAll(RowChange.Clause clause) {
        return clause.action() == Action.UPDATE_ALL || clause.action() == Action.INSERT_ALL;
    }

    private static void inTerms(Runnable resolution) {
        try {
            resolution.run();
        } catch (VonkException e) {
            throw asDeltaNamesIt(e);
        }
    }

    private static VonkException asDeltaNamesIt(VonkException failure) {
        if (failure.condition().equals("UNSUPPORTED_EXPR_FOR_OPERATOR")) {
            return analysis("DELTA_AGGREGATION_NOT_SUPPORTED", failure.reason()).at(failure.origin());
        }
        return failure.condition().startsWith("UNRESOLVED_COLUMN")
                ? analysis("DELTA_MERGE_UNRESOLVED_EXPRESSION", failure.reason())
                        .at(failure.origin())
                : failure;
    }
}
