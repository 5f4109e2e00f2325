package dev.vonk.engine.delta.rows;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.write.MarkedRows;
import dev.vonk.delta.write.Marks;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.engine.delta.DeltaSource;
import dev.vonk.engine.delta.RowExpressions;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.engine.frame.HeldRows;
import dev.vonk.formats.file.Schemas;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.analyzer.QueryTime;
import dev.vonk.planner.analyzer.RowScope;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.RowChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The table whose rows a command changes, with the columns that it had when the transaction began. Closing it frees
/// the rows that the command held.
final class Target implements AutoCloseable {
    private final TableChange change;
    private final RowScope scope;
    private final Metadata metadata;
    private final Instant started = Instant.now();

    /// All can be null, as they are beside a source row with no match.
    private final List<Column> columns;

    private final Map<Column, Column> fromAnalysis = new HashMap<>();
    private final Column file = Column.fresh(DeltaScan.FILE.name(), SimpleType.INT, true);
    private final Column row = Column.fresh(DeltaScan.ROW.name(), SimpleType.LONG, true);
    private final List<HeldRows> held = new ArrayList<>();

    Target(TableChange change, RowScope scope) {
        this.change = change;
        this.scope = scope;
        metadata = change.metadata();
        columns = RowExpressions.columns(Fields.withoutInternalNotes(metadata.schema()));
        for (Column analysed : scope.plans().getFirst().output()) {
            int position = metadata.position(analysed.name());
            if (position < 0 || !columns.get(position).type().equals(Schemas.nullableType(analysed.type()))) {
                throw DeltaSource.columnsChanged(table());
            }
            fromAnalysis.put(analysed, columns.get(position));
        }
    }

    /// The log of the table, of which the scope's relation must be all rows and columns.
    static DeltaLog log(RowChange command, RowScope scope, CommandContext context) {
        LogicalPlan plan = scope.plans().getFirst();
        while (plan instanceof Project project
                && project.schema().names().equals(project.input().schema().names())
                && project.assignments().stream()
                        .map(Assignment::value)
                        .toList()
                        .equals(project.input().output())) {
            plan = project.input();
        }
        String verb = command.getClass().getSimpleName().toUpperCase(Locale.ROOT);
        Relation named = command.target() instanceof Relation.Aliased aliased ? aliased.input() : command.target();
        if (named instanceof Relation.Named(var name, var _, var _, var _)
                && context.catalog()
                        .locate(name)
                        .filter(entry -> entry.body() instanceof Entry.ViewText
                                && !entry.name().isTemporary())
                        .isPresent()) {
            throw analysis("DELTA_UNSUPPORTED_SOURCE", verb + " changes a table, and this is a view.");
        } else if (!(plan instanceof Scan scan)) {
            throw analysis(
                    "DELTA_UNEXPECTED_PARTIAL_SCAN",
                    verb + " changes a Delta table, or a temporary view that shows all of one.");
        } else if (!(scan.table() instanceof DeltaSource source)) {
            throw analysis(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                    "Only a Delta table takes " + verb
                            + ". Write the rows anew with INSERT OVERWRITE, or use CONVERT TO DELTA.");
        } else if (source.isPinned()) {
            throw analysis("DELTA_UNSUPPORTED_TIME_TRAVEL_VIEWS", verb + " cannot change an older version of a table.");
        } else {
            return source.log();
        }
    }

    static Literal number(int value) {
        return new Literal(SimpleType.INT, (long) value);
    }

    TableChange change() {
        return change;
    }

    RowScope scope() {
        return scope;
    }

    List<Column> columns() {
        return columns;
    }

    Column file() {
        return file;
    }

    Column row() {
        return row;
    }

    Location table() {
        return change.transaction().log().table();
    }

    boolean hasChangeFeed() {
        return TableProperty.CHANGE_DATA_FEED.of(metadata);
    }

    long elapsedMillis() {
        return System.currentTimeMillis() - started.toEpochMilli();
    }

    /// An expression over [#columns], and over the source's where the scope has those.
    Expression resolve(Expr expr, RowScope within) {
        Expression value = within.resolve(expr);
        // These steps take plans, and the first must see the tables behind the columns.
        LogicalPlan input = within.plans().stream()
                .reduce((left, right) -> new LogicalPlan.Join(JoinKind.INNER, left, right, Literal.TRUE))
                .orElseThrow();
        LogicalPlan plan = atStart(new Project(input, List.of(new Assignment(Column.fresh("value", value), value))));
        Expression ready =
                Expressions.substitute(((Project) plan).assignments().getFirst().value(), fromAnalysis);
        return ready instanceof Column || ready instanceof Literal
                ? ready
                : Plans.expressions(change.alongside(new LogicalPlan.Filter(scan(List.of()), ready)))
                        .getFirst();
    }

    /// With no condition, true.
    Expression condition(@Nullable Expr expr, RowScope within) {
        Expression condition = expr == null ? Literal.TRUE : resolve(expr, within);
        if (condition.type() != SimpleType.BOOLEAN) {
            throw analysis(
                    "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
                    "A condition must be BOOLEAN, and this one is "
                            + condition.type().sql() + ".");
        }
        return condition;
    }

    /// A command runs several queries, and `current_timestamp` is the same in them all.
    LogicalPlan atStart(LogicalPlan analysed) {
        return QueryTime.fix(StoredTables.padComparisons(analysed), started);
    }

    /// [#columns], [#file] and [#row]. A plan may have only one of these scans.
    Scan scan(List<AddFile> files) {
        List<Column> output =
                Stream.concat(columns.stream(), Stream.of(file, row)).toList();
        return new Scan(
                new DeltaScan(table(), metadata, files, true, change.context().settings()),
                IntStream.range(0, output.size()).boxed().toList(),
                output);
    }

    /// As [#scan] of `files`, which are parts of some of `all`, and with [#file] counting among those.
    LogicalPlan scan(List<AddFile> files, List<AddFile> all) {
        if (files.equals(all)) {
            return scan(files);
        }
        Map<String, Long> numbers = new HashMap<>();
        all.forEach(each -> numbers.put(each.path(), (long) numbers.size()));
        Scan scan = scan(files);
        List<Column> output = new ArrayList<>(scan.output());
        Column own = Column.fresh(file.name(), file);
        output.set(columns.size(), own);
        Literal table = new Literal(
                new ArrayType(SimpleType.INT, false),
                files.stream().map(each -> numbers.get(each.path())).toList());
        List<Assignment> renumbered =
                new ArrayList<>(scan.output().stream().map(Assignment::identity).toList());
        renumbered.set(columns.size(), new Assignment(file, RowExpressions.call("get", table, own)));
        return new Project(new Scan(scan.table(), scan.fields(), output), renumbered);
    }

    MarkedRows noRows() {
        return MarkedRows.allOf(table(), List.of());
    }

    /// The rows that meet a condition. One that asks only about partitions opens no file.
    MarkedRows find(Expression condition) {
        List<AddFile> candidates = change.read(condition, columns);
        List<Column> partitionColumns =
                metadata.partitionFields().stream().map(columns::get).toList();
        if (candidates.isEmpty()) {
            return noRows();
        } else if (partitionColumns.containsAll(Expressions.columns(condition))
                && !Expressions.isVolatile(condition)
                && !Expressions.contains(
                        condition,
                        part -> part instanceof Expression.Subquery
                                || (part instanceof Call call && call.code() != null))) {
            return MarkedRows.allOf(table(), change.inPartitions(candidates, condition, partitionColumns));
        }
        return marked(new LogicalPlan.Filter(scan(candidates), condition), candidates);
    }

    /// The rows that come through a plan over a [#scan] of `files`.
    MarkedRows marked(LogicalPlan rows, List<AddFile> files) {
        return mark(rows, List.of(number(0), file, row), files).rows(_ -> true);
    }

    /// @param position as [Marks.Target] takes it
    Marks mark(LogicalPlan rows, List<? extends Expression> position, List<AddFile> files) {
        Project positions = new Project(
                rows,
                position.stream()
                        .map(value -> new Assignment(Column.fresh("position", value), value))
                        .toList());
        return new Marks(table(), files, change.context().fill(new Marks.Target(), positions));
    }

    /// Runs a plan now, and returns its rows under the same columns.
    Scan hold(LogicalPlan plan) {
        held.add(change.context().hold(plan));
        return new Scan(
                held.getLast().table(),
                IntStream.range(0, plan.output().size()).boxed().toList(),
                plan.output());
    }

    /// UNION ALL of plans that may share column ids.
    static LogicalPlan union(List<LogicalPlan> parts) {
        return parts.size() == 1
                ? parts.getFirst()
                : new LogicalPlan.Union(
                        parts.stream()
                                .map(part -> new FreshColumns().copy(part))
                                .toList(),
                        RowExpressions.columns(parts.getFirst().schema()));
    }

    @Override
    public void close() {
        held.forEach(HeldRows::close);
    }
}
