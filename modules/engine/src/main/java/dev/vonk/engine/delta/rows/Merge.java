package dev.vonk.engine.delta.rows;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.write.MarkedRows;
import dev.vonk.delta.write.Marks;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.engine.delta.RowExpressions;
import dev.vonk.engine.delta.rows.MergeClauses.Clause;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.RowChange.Match;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One MERGE. The source is computed once and held, so it need not be deterministic. Its join with the table gives the
/// outcomes: for each row that is matched, inserted or otherwise changed, its clause, its position and its new values.
/// Those are held too, and are all that a [Rewrite] needs.
final class Merge {
    /// A source up to this size is broadcast, and its keys narrow the scan. A larger one may be joined by a
    /// shuffle, so a join of the keys alone first finds the rows that have a match, and only those take part.
    private static final long SMALL_SOURCE = 10_000;

    /// In the place of a clause's number, for a row that meets the condition of none.
    private static final int NO_CLAUSE = -1;

    /// An outcome's clause, file and row come before its values.
    private static final int POSITION_COLUMNS = 3;

    private final Target target;
    private final LogicalPlan sourceQuery;
    private final Expression on;
    private final List<Clause> clauses;

    Merge(RowChange.Merge merge, Target target) {
        this.target = target;
        RowScope source = target.scope().of(merge.source());
        MergeClauses resolver = new MergeClauses(merge, target, source);
        sourceQuery = target.atStart(source.plans().getFirst());
        on = resolver.on();
        clauses = resolver.resolve();
    }

    Relation run() {
        if (target.change().isRepeat()) {
            return answer(0, 0, 0);
        }
        Scan source = target.hold(Project.of(target.change().alongside(sourceQuery), usedSourceColumns()));
        long sourceRows = source.table().estimatedRows();
        long sourceMillis = target.elapsedMillis();
        List<AddFile> candidates =
                target.change().read(has(Match.NOT_MATCHED_BY_SOURCE) ? Literal.TRUE : on, target.columns());

        MarkedRows none = target.noRows();
        Marks marks = new Marks(target.table(), candidates, List.of());
        Rewrite.Done done;
        long inserted;
        if (!has(Match.MATCHED) && !has(Match.NOT_MATCHED_BY_SOURCE)) {
            done = new Rewrite(target, "merge", none, none)
                    .write(null, values(unmatchedSource(source, candidates)), sourceRows);
            inserted = FileTotals.liveRows(done.written());
        } else {
            Scan outcomes = target.hold(outcomes(source, candidates));
            marks = target.mark(outcomes, outcomes.output().subList(0, POSITION_COLUMNS), candidates);
            requireSingleMatches(marks);
            inserted = marks.count(inserting());
            done = new Rewrite(target, "merge", marks.rows(deleting()), marks.rows(updating()))
                    .write(values(only(outcomes, updating())), values(only(outcomes, inserting())), inserted);
        }
        long updated = marks.count(updating());
        long deleted = marks.rows(deleting()).count();
        done.commit(operation(done, marks)
                .withMetric("numSourceRows", sourceRows)
                .withMetric("materializeSourceTimeMs", sourceMillis)
                .withMetric("numTargetRowsInserted", inserted)
                .withMetric("numTargetRowsUpdated", updated)
                .withMetric("numTargetRowsDeleted", deleted)
                .withMetric("numOutputRows", done.copiedRows() + updated + inserted));
        return answer(updated, deleted, inserted);
    }

    private LogicalPlan outcomes(Scan source, List<AddFile> candidates) {
        List<AddFile> withMatches = candidates;
        List<LogicalPlan> parts = new ArrayList<>();
        if (has(Match.NOT_MATCHED_BY_SOURCE) || source.table().estimatedRows() > SMALL_SOURCE) {
            MarkedRows matched =
                    target.marked(new Join(JoinKind.SEMI, target.scan(candidates), source, on), candidates);
            withMatches = matched.marked();
            if (has(Match.NOT_MATCHED_BY_SOURCE)) {
                parts.add(decide(
                        target.scan(matched.unmarked(candidates), candidates),
                        firstOf(Match.NOT_MATCHED_BY_SOURCE),
                        true,
                        false));
            }
        }
        if (has(Match.MATCHED)) {
            boolean inserts = has(Match.NOT_MATCHED_BY_TARGET);
            Expression clause = new Expression.Case(
                    List.of(new Expression.When(
                            RowExpressions.call(Call.IS_NULL, target.row()), firstOf(Match.NOT_MATCHED_BY_TARGET))),
                    firstOf(Match.MATCHED));
            parts.add(decide(
                    new Join(
                            inserts ? JoinKind.RIGHT : JoinKind.INNER,
                            target.scan(withMatches, candidates),
                            source,
                            on),
                    clause,
                    true,
                    true));
        } else if (has(Match.NOT_MATCHED_BY_TARGET)) {
            parts.add(unmatchedSource(source, withMatches));
        }
        return Target.union(parts);
    }

    private LogicalPlan unmatchedSource(Scan source, List<AddFile> files) {
        return decide(
                new Join(JoinKind.ANTI, source, target.scan(files), on),
                firstOf(Match.NOT_MATCHED_BY_TARGET),
                false,
                false);
    }

    /// The outcomes of some rows. One with no place in the table gets position 0 of file 0.
    ///
    /// @param keepsMatches whether a row of the table comes through even if no clause takes it, to be counted
    private LogicalPlan decide(LogicalPlan rows, Expression choice, boolean hasTarget, boolean keepsMatches) {
        List<Column> position = List.of(
                Column.fresh("clause", SimpleType.INT, false),
                Column.fresh("file", SimpleType.INT, false),
                Column.fresh("row", SimpleType.LONG, false));
        List<Assignment> columns =
                new ArrayList<>(rows.output().stream().map(Assignment::identity).toList());
        columns.add(new Assignment(position.getFirst(), choice));
        for (Column place : List.of(target.file(), target.row())) {
            Literal zero = new Literal(place.type(), 0L);
            columns.add(new Assignment(
                    position.get(place.equals(target.file()) ? 1 : 2),
                    hasTarget ? new Expression.Coalesce(List.of(place, zero)) : zero));
        }
        Expression wanted = RowExpressions.call(Call.GREATER, position.getFirst(), Target.number(NO_CLAUSE));
        if (keepsMatches) {
            wanted = new Expression.Or(List.of(wanted, RowExpressions.call(Call.IS_NOT_NULL, target.row())));
        }
        Set<Integer> possible = new HashSet<>();
        collectNumbers(choice, possible);
        List<@Nullable NewRow> made = new ArrayList<>();
        clauses.forEach(clause -> made.add(possible.contains(made.size()) ? clause.row() : null));
        return NewRow.project(
                new Filter(new Project(rows, columns), wanted), position, position.getFirst(), made, target);
    }

    /// The clauses that a choice can give. The others' values may need columns that its rows lack.
    private static void collectNumbers(Expression choice, Set<Integer> found) {
        if (choice instanceof Expression.Case(var branches, Expression otherwise)) {
            branches.forEach(branch -> collectNumbers(branch.result(), found));
            collectNumbers(otherwise, found);
        } else if (choice instanceof Literal(var _, Long number)) {
            found.add(number.intValue());
        }
    }

    /// The number of the first clause of this kind whose condition holds.
    private Expression firstOf(Match match) {
        List<Expression.When> branches = IntStream.range(0, clauses.size())
                .filter(where(clause -> clause.match() == match))
                .mapToObj(i -> new Expression.When(clauses.get(i).condition(), Target.number(i)))
                .toList();
        return NewRow.choose(branches, Target.number(NO_CLAUSE));
    }

    private LogicalPlan only(Scan outcomes, IntPredicate numbers) {
        return new Filter(
                outcomes,
                new Expression.InList(
                        outcomes.output().getFirst(),
                        IntStream.range(0, clauses.size())
                                .filter(numbers)
                                .<Expression>mapToObj(Target::number)
                                .toList()));
    }

    private static LogicalPlan values(LogicalPlan outcomes) {
        List<Column> columns = outcomes.output();
        return Project.of(outcomes, columns.subList(POSITION_COLUMNS, columns.size()));
    }

    /// It would depend on the order of the source's rows which of them wins, unless they all delete.
    private void requireSingleMatches(Marks marks) {
        boolean deletesAll = clauses.stream()
                .filter(clause -> clause.match() == Match.MATCHED)
                .limit(1)
                .anyMatch(clause -> clause.row() == null && clause.isUnconditional());
        IntPredicate inTable = inserting().negate();
        if (!deletesAll && marks.count(inTable) > marks.rows(inTable).count()) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE",
                    "Several rows of the source match the same row of the table, so the result would be left to chance."
                            + " Keep one source row for each key, as with dropDuplicates or row_number.");
        }
    }

    private List<Column> usedSourceColumns() {
        Set<Column> used = new HashSet<>(Expressions.columns(on));
        for (Clause clause : clauses) {
            Expressions.collectColumns(clause.condition(), used);
            if (clause.row() != null) {
                clause.row().values().forEach(value -> Expressions.collectColumns(value, used));
            }
        }
        return sourceQuery.output().stream().filter(used::contains).toList();
    }

    private Operation operation(Rewrite.Done done, Marks marks) {
        Operation operation = Operation.named("MERGE")
                .with("predicate", RowCommands.predicate(on))
                .with("matchedPredicates", describe(Match.MATCHED))
                .with("notMatchedPredicates", describe(Match.NOT_MATCHED_BY_TARGET))
                .with("notMatchedBySourcePredicates", describe(Match.NOT_MATCHED_BY_SOURCE));
        for (Match match : List.of(Match.MATCHED, Match.NOT_MATCHED_BY_SOURCE)) {
            String prefix = match == Match.MATCHED ? "numTargetRowsMatched" : "numTargetRowsNotMatchedBySource";
            IntPredicate ofKind = where(clause -> clause.match() == match);
            operation = operation
                    .withMetric(prefix + "Updated", marks.count(ofKind.and(updating())))
                    .withMetric(
                            prefix + "Deleted",
                            marks.rows(ofKind.and(deleting())).count());
        }
        return done.measure(operation, "Target")
                .withMetric("numTargetRowsCopied", done.copiedRows())
                .withMetric("numTargetFilesAdded", done.written().size())
                .withMetric("numTargetBytesAdded", done.writtenBytes())
                .withMetric("numTargetFilesRemoved", done.removed().size())
                .withMetric("numTargetBytesRemoved", done.removedBytes())
                .withMetric("numTargetChangeFilesAdded", done.changeFiles().size());
    }

    private List<Json> describe(Match match) {
        return clauses.stream()
                .filter(clause -> clause.match() == match)
                .map(Clause::describe)
                .toList();
    }

    private boolean has(Match match) {
        return clauses.stream().anyMatch(clause -> clause.match() == match);
    }

    private IntPredicate inserting() {
        return where(clause -> clause.match() == Match.NOT_MATCHED_BY_TARGET);
    }

    private IntPredicate updating() {
        return where(clause -> clause.row() != null).and(inserting().negate());
    }

    private IntPredicate deleting() {
        return where(clause -> clause.row() == null);
    }

    private IntPredicate where(Predicate<Clause> test) {
        return number -> number != NO_CLAUSE && test.test(clauses.get(number));
    }

    private static Relation answer(long updated, long deleted, long inserted) {
        return RowCommands.counts(
                List.of(RowCommands.AFFECTED, "num_updated_rows", "num_deleted_rows", "num_inserted_rows"),
                updated + deleted + inserted,
                updated,
                deleted,
                inserted);
    }
}
