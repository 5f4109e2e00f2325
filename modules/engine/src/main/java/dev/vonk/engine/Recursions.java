package dev.vonk.engine;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.frame.HeldRows;
import dev.vonk.exec.spill.BlockStore;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.KeptTable;
import dev.vonk.plan.table.RecursiveTable;
import dev.vonk.plan.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Runs the recursive CTEs of one query, round by round, and puts their rows in their place. Each round is a query of
/// its own, planned for the rows that the last one gave.
final class Recursions implements AutoCloseable {
    /// The demand of a query that sets no limit. The session's limit on rows holds for it.
    private static final long UNLIMITED = -1;

    private static final int PARTITION_ROWS = 1 << 16;

    private final Function<LogicalPlan, Result> execute;
    private final Supplier<BlockStore> stores;

    /// The rows that are freed when this is closed.
    private final Set<HeldRows> owned = new HashSet<>();

    /// The rows of the last round, for each recursion that is running.
    private final IdentityHashMap<Table, KeptTable> previous = new IdentityHashMap<>();

    /// The recursions that have run to their end, for a query or a round that reads one twice.
    private IdentityHashMap<Table, KeptTable> complete = new IdentityHashMap<>();

    /// `execute` runs a plan that has no recursion left.
    Recursions(Function<LogicalPlan, Result> execute, Supplier<BlockStore> stores) {
        this.stores = stores;
        this.execute = execute;
    }

    LogicalPlan run(LogicalPlan plan) {
        return run(plan, UNLIMITED);
    }

    /// `wanted` is how many rows of `plan` are read at most, which can end a recursion that would go on for ever.
    private LogicalPlan run(LogicalPlan plan, long wanted) {
        LogicalPlan node = Plans.mapSubqueries(plan, this::run);
        return switch (node) {
            case Scan scan
            when scan.table() instanceof RecursiveTable table ->
                new Scan(rowsOf(table, wanted), scan.fields(), scan.output());
            case Scan scan
            when previous.containsKey(scan.table()) ->
                new Scan(previous.get(scan.table()), scan.fields(), scan.output());
            case Limit(var input, long offset, long count)
            when count == Limit.ALL && offset == 0 -> run(input, wanted == UNLIMITED ? count : wanted);
            case Limit limit -> {
                long count = wanted == UNLIMITED ? limit.count() : Math.min(wanted, limit.count());
                long end = count == Limit.ALL ? wanted : count + limit.offset();
                yield Plans.mapInputs(node, input -> run(input, end));
            }
            case Project _, Union _ -> Plans.mapInputs(node, input -> run(input, wanted));
            case Join join
            when join.kind() == JoinKind.LEFT ->
                join.with(run(join.left(), wanted), run(join.right()), join.condition());
            case Join join
            when join.kind() == JoinKind.INNER
                    && join.condition().equals(Literal.TRUE)
                    && Plans.outerColumns(join.right()).isEmpty() -> Plans.mapInputs(node, input -> run(input, wanted));
            default -> Plans.mapInputs(node, input -> run(input, wanted == Limit.ALL ? wanted : UNLIMITED));
        };
    }

    private KeptTable rowsOf(RecursiveTable table, long wanted) {
        KeptTable known = complete.get(table);
        if (known != null) {
            return known;
        }
        HeldRows all = newRows(table);
        long rows = 0;
        HeldRows last = null;
        for (int level = 1; ; level++) {
            long room =
                    wanted == UNLIMITED ? (table.rowLimit() < 0 ? Limit.ALL : table.rowLimit()) - rows : wanted - rows;
            HeldRows round = round(table, level == 1 ? table.anchor() : reseeded(table.step(), level - 2), room, all);
            if (last != null) {
                owned.remove(last);
                last.close();
            }
            last = round;
            if (round.rows(0) == 0) {
                break;
            }
            rows += round.table().estimatedRows();

            if (wanted == UNLIMITED && table.rowLimit() >= 0 && rows >= table.rowLimit()) {
                throw VonkException.execution(
                        "RECURSION_ROW_LIMIT_EXCEEDED",
                        "The recursive CTE `" + table.name() + "` has reached " + table.rowLimit()
                                + " rows. If that is meant, give the query a LIMIT or LIMIT ALL, or raise "
                                + Setting.RECURSION_ROWS.key() + ".",
                        null);
            }
            if (table.levelLimit() >= 0 && level > table.levelLimit()) {
                throw VonkException.execution(
                        "RECURSION_LEVEL_LIMIT_EXCEEDED",
                        "The recursive CTE `" + table.name() + "` has more than " + table.levelLimit()
                                + " levels. If that is meant, write MAX RECURSION LEVEL, or raise "
                                + Setting.RECURSION_LEVELS.key() + ".",
                        null);
            }
            if (wanted != UNLIMITED && rows >= wanted) {
                return all.table();
            }
            previous.put(table.previous(), round.table());
        }
        KeptTable result = all.table();
        complete.put(table, result);
        return result;
    }

    /// The rows of `plan`, which stops once it has given `room` of them. They are added to `all` too.
    private HeldRows round(RecursiveTable table, LogicalPlan plan, long room, HeldRows all) {
        // A recursion inside this one may read its last round, so what is learnt here holds for this round only.
        IdentityHashMap<Table, KeptTable> outside = complete;
        complete = new IdentityHashMap<>(outside);
        LogicalPlan ready = run(plan);
        complete = outside;
        HeldRows round = newRows(table);
        try (Result result = execute.apply(ready)) {
            long rows = 0;
            for (Batch batch; rows < Math.max(1, room) && (batch = result.next()) != null; rows += batch.size()) {
                append(batch, round);
                append(batch, all);
            }
        }
        return round;
    }

    private HeldRows newRows(RecursiveTable table) {
        HeldRows rows = new HeldRows(table.schema(), stores.get());
        rows.ensurePartitions(1);
        owned.add(rows);
        return rows;
    }

    /// Each partition is a task, so small batches share one.
    private static void append(Batch batch, HeldRows rows) {
        int last = rows.partitions() - 1;
        rows.add(rows.rows(last) < PARTITION_ROWS ? last : last + 1, batch);
    }

    /// Leaves it to the query that reads these rows to free them.
    void handOver(List<HeldRows> read) {
        for (HeldRows rows : read) {
            if (owned.remove(rows)) {
                rows.handOver();
            }
        }
    }

    @Override
    public void close() {
        owned.forEach(HeldRows::close);
    }

    /// As in Spark, each round adds one to the seeds of its random functions, or all rounds would draw the same.
    private static LogicalPlan reseeded(LogicalPlan step, int shift) {
        UnaryOperator<Expression> shifted =
                node -> node instanceof Call call && call.traits().isVolatile() ? reseeded(call, shift) : node;
        return Plans.transformUp(
                step, node -> Plans.mapExpressions(node, each -> Expressions.transformUp(each, shifted)));
    }

    /// A call's seed is the last whole number among its constants.
    private static Call reseeded(Call call, int shift) {
        List<Expression> arguments = new ArrayList<>(call.arguments());
        for (int i = arguments.size() - 1; i >= 0; i--) {
            if (arguments.get(i) instanceof Literal(DataType type, Long seed)) {
                arguments.set(i, new Literal(type, seed + shift));
                return call.withArguments(List.copyOf(arguments));
            }
        }
        return call;
    }
}
