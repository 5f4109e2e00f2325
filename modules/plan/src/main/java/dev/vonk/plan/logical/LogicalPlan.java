package dev.vonk.plan.logical;

import dev.vonk.data.type.StructType;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.Partitioning.Sizing;
import dev.vonk.plan.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a query computes, in resolved relational algebra. [Plans] walks and rewrites it.
public sealed interface LogicalPlan {
    List<Column> output();

    default StructType schema() {
        return new StructType(output().stream().map(Column::field).toList());
    }

    /// The only leaf: files, a range and rows in memory are all tables. `output[i]` is the table's field
    /// `fields[i]`.
    record Scan(Table table, List<Integer> fields, List<Column> output) implements LogicalPlan {
        /// All of the table, under new ids.
        public static Scan of(Table table) {
            List<Integer> fields = new ArrayList<>();
            List<Column> output = new ArrayList<>();
            for (var field : table.schema().fields()) {
                fields.add(fields.size());
                output.add(Column.fresh(field.name(), field.type(), field.nullable())
                        .withMetadata(field.metadata()));
            }
            return new Scan(table, List.copyOf(fields), List.copyOf(output));
        }
    }

    record Filter(LogicalPlan input, Expression condition) implements LogicalPlan {
        @Override
        public List<Column> output() {
            return input.output();
        }
    }

    /// No column is assigned twice: `SELECT a, a` gives the second one a new id.
    record Project(LogicalPlan input, List<Assignment> assignments) implements LogicalPlan {
        /// Passes `columns` on as they are.
        public static Project of(LogicalPlan input, List<Column> columns) {
            return new Project(input, columns.stream().map(Assignment::identity).toList());
        }

        @Override
        public List<Column> output() {
            return assignments.stream().map(Assignment::column).toList();
        }
    }

    /// A column keeps its id only where it is passed on unchanged.
    record Assignment(Column column, Expression value) {
        public static Assignment identity(Column column) {
            return new Assignment(column, column);
        }

        public boolean isIdentity() {
            return column.equals(value);
        }
    }

    /// The keys, then the measures. With no keys there is exactly one row, even for no input.
    record Aggregate(LogicalPlan input, List<Column> keys, List<Measure> measures) implements LogicalPlan {
        @Override
        public List<Column> output() {
            return Stream.concat(keys.stream(), measures.stream().map(Measure::column))
                    .toList();
        }
    }

    record Measure(Column column, AggregateCall call) {}

    /// The input's columns, then the measures.
    record Window(LogicalPlan input, List<Expression> partitionBy, List<SortKey> orderBy, List<WindowMeasure> measures)
            implements LogicalPlan {
        @Override
        public List<Column> output() {
            return Stream.concat(input.output().stream(), measures.stream().map(WindowMeasure::column))
                    .toList();
        }

        public Window with(LogicalPlan newInput, List<WindowMeasure> newMeasures) {
            return new Window(newInput, partitionBy, orderBy, newMeasures);
        }
    }

    record WindowMeasure(Column column, WindowCall call) {}

    /// Repeats each row of the input once for each struct in its `rows`, which is an array of structs or a map,
    /// and adds `columns`: the struct's position if `numbered`, then its members.
    ///
    /// @param outer whether a row with no structs is kept all the same, with nulls
    record Generate(LogicalPlan input, Expression rows, boolean numbered, boolean outer, List<Column> columns)
            implements LogicalPlan {
        @Override
        public List<Column> output() {
            return Stream.concat(input.output().stream(), columns.stream()).toList();
        }

        public Generate with(LogicalPlan newInput, Expression newRows) {
            return new Generate(newInput, newRows, numbered, outer, columns);
        }
    }

    /// A typed operation. `code` makes `columns` from the partitions of the input, or from its groups.
    ///
    /// @param rows each row as a struct. With two, each row has one of them and null for the other.
    /// @param orderBy the order within each group
    record UserRows(
            LogicalPlan input,
            BatchCode.Rows code,
            List<Expression> rows,
            @Nullable Expression key,
            List<SortKey> orderBy,
            List<Column> columns)
            implements LogicalPlan {
        @Override
        public List<Column> output() {
            return columns;
        }

        public UserRows with(LogicalPlan newInput, List<Column> newColumns) {
            return new UserRows(newInput, code, rows, key, orderBy, newColumns);
        }
    }

    /// Runs `calls` in a Python worker. Either each adds one of `columns` to the input's, or the one call makes
    /// rows of `columns` alone.
    ///
    /// @param calls a whole argument of one may be the column of an earlier one
    /// @param groupBy the keys of the groups that the calls see one by one, or null if they see partitions
    /// @param orderBy the order within each group
    record Python(
            LogicalPlan input,
            List<PythonCall> calls,
            @Nullable List<Expression> groupBy,
            List<SortKey> orderBy,
            List<Column> columns)
            implements LogicalPlan {
        public boolean keepsInput() {
            return calls.getFirst().addsColumn();
        }

        @Override
        public List<Column> output() {
            return keepsInput()
                    ? Stream.concat(input.output().stream(), columns.stream()).toList()
                    : columns;
        }

        public Python with(LogicalPlan newInput, List<Column> newColumns) {
            return new Python(newInput, calls, groupBy, orderBy, newColumns);
        }
    }

    /// Makes several rows of each: the input's columns, then `added` with the values of each of `variants` in
    /// turn.
    record Expand(LogicalPlan input, List<Column> added, List<List<Expression>> variants) implements LogicalPlan {
        @Override
        public List<Column> output() {
            return Stream.concat(input.output().stream(), added.stream()).toList();
        }
    }

    /// Until the optimizer has removed subqueries, `right` may use the columns of `left`: a lateral join.
    ///
    /// @param mark the column that a MARK join adds
    /// @param nullAware for ANTI and MARK joins that come from IN: the comparison (or AND of comparisons) between
    ///     the value and the subquery's column, which is not part of `condition`. Among the pairs that meet
    ///     `condition`, the mark is true if it is true for one, else null if it is null for one, else false. ANTI
    ///     keeps the false ones.
    record Join(
            JoinKind kind,
            LogicalPlan left,
            LogicalPlan right,
            Expression condition,
            @Nullable Column mark,
            @Nullable Expression nullAware,
            JoinHint hint)
            implements LogicalPlan {
        public Join(
                JoinKind kind,
                LogicalPlan left,
                LogicalPlan right,
                Expression condition,
                @Nullable Column mark,
                @Nullable Expression nullAware) {
            this(kind, left, right, condition, mark, nullAware, JoinHint.NONE);
        }

        public Join(JoinKind kind, LogicalPlan left, LogicalPlan right, Expression condition) {
            this(kind, left, right, condition, null, null);
        }

        public Join with(LogicalPlan newLeft, LogicalPlan newRight, Expression newCondition) {
            return new Join(kind, newLeft, newRight, newCondition, mark, nullAware, hint);
        }

        public Join withKind(JoinKind newKind) {
            return new Join(newKind, left, right, condition, mark, nullAware, hint);
        }

        @Override
        public List<Column> output() {
            List<Column> output = new ArrayList<>();
            left.output().forEach(column -> output.add(kind.padsLeft() ? column.asNullable() : column));
            if (kind.outputsRight()) {
                right.output().forEach(column -> output.add(kind.padsRight() ? column.asNullable() : column));
            }
            if (mark != null) {
                output.add(mark);
            }
            return output;
        }
    }

    /// Asks the nearest join above for a strategy. The optimizer moves it into that join's [JoinHint].
    record Hinted(LogicalPlan input, JoinHint.Strategy strategy) implements LogicalPlan {
        @Override
        public List<Column> output() {
            return input.output();
        }
    }

    /// Unless `global`, each partition is sorted on its own.
    record Sort(LogicalPlan input, List<SortKey> keys, boolean global) implements LogicalPlan {
        @Override
        public List<Column> output() {
            return input.output();
        }
    }

    /// Skips `offset` rows and keeps `count`, which may be [#ALL].
    record Limit(LogicalPlan input, long offset, long count) implements LogicalPlan {
        public static final long ALL = Long.MAX_VALUE;

        /// A sum of counts of rows, which stops at [#ALL].
        public static long plus(long first, long second) {
            return first > ALL - second ? ALL : first + second;
        }

        @Override
        public List<Column> output() {
            return input.output();
        }
    }

    /// UNION ALL. Each input has the output's types, position by position, and the output has ids of its own.
    record Union(List<LogicalPlan> inputs, List<Column> output) implements LogicalPlan {}

    /// How a [Repartition] chooses a row's partition from its keys.
    sealed interface Placement {
        /// By Spark's hash, or evenly if there are no keys.
        record Hash() implements Placement {}

        /// The one key is the partition's number.
        record Direct() implements Placement {}

        /// In order. Each position refers to one of the keys.
        record Range(List<Ordering> order) implements Placement {}
    }

    /// Shuffles into `partitions`.
    record Repartition(LogicalPlan input, int partitions, List<Expression> keys, Placement placement, Sizing sizing)
            implements LogicalPlan {
        public Repartition(LogicalPlan input, int partitions, List<Expression> keys, Placement placement) {
            this(input, partitions, keys, placement, Sizing.EXACT);
        }

        public Repartition(LogicalPlan input, int partitions, List<Expression> keys) {
            this(input, partitions, keys, new Placement.Hash());
        }

        public Repartition with(LogicalPlan newInput, List<Expression> newKeys) {
            return new Repartition(newInput, partitions, newKeys, placement, sizing);
        }

        @Override
        public List<Column> output() {
            return input.output();
        }
    }

    /// Joins neighbouring partitions until there are at most `partitions`.
    record Coalesce(LogicalPlan input, int partitions) implements LogicalPlan {
        @Override
        public List<Column> output() {
            return input.output();
        }
    }
}
